"""Drives `Document` with edits of the test's choosing in place of the detectors' findings."""

import re

from corrigo import Category, Finding, Settings, apply_fixes, formats
from corrigo.document import Document, caching_splitter
from corrigo.english.language import English
from corrigo.prose import OPAQUE

SPLIT = caching_splitter(100_000)


class Proposer(English):
    def __init__(self, propose):
        self.propose = propose

    def judge(self, paragraphs, analyses, settings):
        return [list(self.propose(index, paragraph.text)) for index, paragraph in enumerate(paragraphs)]


def finding(start, end, *replacements, rule="test-rule", category=Category.GRAMMAR):
    return Finding(start, end, replacements, rule, category, "", 1.0, certain=True)


def proposed(source, format, propose):
    return Document(source, format, Proposer(propose), SPLIT).findings({}, Settings())


def replacing(source, format, old, *new, **details):
    """The findings that replace each `old` in the prose. In both, "@" is an opaque word."""
    pattern = re.compile(re.escape(old.replace("@", OPAQUE)))
    fixes = [fix.replace("@", OPAQUE) for fix in new]
    return proposed(
        source,
        format,
        lambda _, text: (finding(*m.span(), *fixes, **details) for m in pattern.finditer(text)),
    )


def fixed(source, format, old, new):
    return apply_fixes(source, replacing(source, format, old, new))


def prose(source, format):
    """Each block's text, with "@" for an opaque word and "~" before a fragment."""
    return ["~" * block.fragment + block.text.replace(OPAQUE, "@") for block in formats.read(source, format)]


def document(source, format):
    return Document(source, format, Proposer(None), SPLIT)
