"""Finds brackets and quotation marks that lack their partner. A pair can span sentences."""

import re
from collections.abc import Iterator

from corrigo.finding import Category, Finding, Rule

RULES = [
    Rule(
        "unpaired-bracket",
        Category.PUNCTUATION,
        "A bracket is opened and not closed, or closed and not opened.",
        "The fee (ten euros is due today.",
        "The fee (ten euros) is due today.",
    ),
    Rule(
        "unpaired-quote",
        Category.PUNCTUATION,
        "A quotation is opened and not closed, or closed and not opened.",
        'She called it "a fresh start and smiled.',
        'She called it "a fresh start" and smiled.',
    ),
]
_BRACKET, _QUOTE = RULES
_CONFIDENCE = 0.75
_PARTNERS = {"(": ")", "[": "]", ")": "(", "]": "["}
_PAIRED = re.compile(r'["()\[\]]')
_BRACKETS = re.compile(
    r"""(?P<harmless>
          ["'][()\[\]]["']                                            # a bracket that is talked about
        | [(\[][-+\w.∞]{1,12},\ ?[-+\w.∞]{1,12}[)\]]                  # an interval: [0, 1)
        | [:;=][-'^]?[(\[]+(?![\w"'\ufffc])                           # a sad face
      ) | [()\[\]]""",
    re.VERBOSE,
)
# What a closing bracket may follow when none is open: a face, or a label such as "1)", "b)" or "iv)".
_NEEDS_NO_OPENER = re.compile(r"(?:[:;=][-'^o]?\)*|(?<![\w'])(?:\d{1,2}[a-z]?|[A-Za-z]|[ivx]{1,4})\.?)$")
_SENTENCE_END = re.compile(r"""[.!?]["')\]]*$""")


def unpaired(text: str, following: str = "") -> list[Finding]:
    """`following` is the next paragraph, into which a quotation or a bracket may run on."""
    if not _PAIRED.search(text):
        return []
    findings = [
        *(_finding(_BRACKET, text, offset) for offset in _lone_brackets(text, following)),
        *(_finding(_QUOTE, text, offset) for offset in _lone_quotes(text, following)),
    ]
    return sorted(findings, key=lambda finding: finding.start)


def _finding(rule: Rule, text: str, offset: int) -> Finding:
    mark = text[offset]
    if mark == '"':
        missing = "closing" if _opens_quote(text, offset) else "opening"
        message = f"Quotation marks come in pairs, and this one has no {missing} mark."
    else:
        message = f"Brackets come in pairs, and this '{mark}' has no '{_PARTNERS[mark]}'."
    return Finding(offset, offset + 1, (), rule.id, rule.category, message, _CONFIDENCE)


def _lone_brackets(text: str, following: str) -> Iterator[int]:
    open_at: dict[str, list[int]] = {"(": [], "[": []}
    for match in _BRACKETS.finditer(text):
        mark, offset = match[0], match.start()
        if match["harmless"]:
            continue
        if mark in open_at:
            open_at[mark].append(offset)
        elif open_at[_PARTNERS[mark]]:
            open_at[_PARTNERS[mark]].pop()
        # ".)" at the very end closes an aside of several paragraphs.
        elif not _NEEDS_NO_OPENER.search(text, max(offset - 6, 0), offset) and text[offset - 1 :][:3] != ".)":
            yield offset
    for mark, offsets in open_at.items():
        if not _runs_on(text) and following.count(_PARTNERS[mark]) <= following.count(mark):
            yield from (offset for offset in offsets if offset > 0)


def _lone_quotes(text: str, following: str) -> Iterator[int]:
    # After a digit the mark can mean inches or seconds, so the count proves nothing.
    if text.count('"') % 2 == 0 or re.search(r"""[\d½¼¾]"|''|``|'"'| " """, text):
        return
    open_at: list[int] = []
    for offset in (match.start() for match in re.finditer('"', text)):
        if _opens_quote(text, offset):
            open_at.append(offset)
        elif open_at:
            open_at.pop()
        # After a full stop or a comma, the paragraph's first mark may close a speech from an earlier one.
        elif text[offset - 1] not in ".,!?" or text.find('"') < offset:
            yield offset
            return
    is_continued = _runs_on(text) or following.startswith('"') or following.count('"') % 2 == 1
    if open_at and (len(open_at) > 1 or not (is_continued or open_at[0] == 0)):
        yield open_at[0]


def _opens_quote(text: str, offset: int) -> bool:
    before, after = text[offset - 1 : offset] or " ", text[offset + 1 : offset + 2] or " "
    return before in " ([" or (after.isalnum() and not before.isalnum())


def _runs_on(text: str) -> bool:
    """Whether the paragraph stops in mid-sentence, as one does before a list or a block of code."""
    return not _SENTENCE_END.search(text[-8:])
