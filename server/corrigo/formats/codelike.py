"""Tells code from prose where nothing marks it: commented-out code, and examples in pasted text."""

import re
from collections.abc import Sequence
from functools import lru_cache

import regex

from corrigo.formats.builder import ends_sentence
from corrigo.formats.layout import Line

_NAME = r"[\w$@.:>*&\[\]'\"-]++"
_CODE = re.compile(
    rf"""
      (?:>>>|\$\ |\#!|\#\[|\#(?:include|define|if|endif|pragma)|[\])}}]|\{{(?!@)|<[/?!]|@[\w.]++\(|In\ \[\d)
    | (?:(?:let|var|const|val|export|local|static|final|auto|mut)\ ){{0,3}}(?:{_NAME}\ (?=[\w*&]++\ =))?
      {_NAME}(?:,\ ?{_NAME}){{0,5}}(?::\ [\w\[\]|.]++)?\ *+(?:[-+*/|&:?]?=(?!=)|<-)
    | (?:(?:await|new|return|yield|raise|throw|assert|del|print|defer|go)\ )?[\w$.:>!-]++\((?:.*[,(]|.*\);?)?$
    | (?:(?:async|pub|public|private|static)\ ){{0,3}}
      (?:def|fn|func|fun|function|class|struct)\ [\w.]++(?:[(<]|:$)
    | (?:import\ [\w.]++(?:\ as\ \w++|(?:,\ [\w.]++)++)?;?$|from\ [\w.]++\ import\ |import\ .*\ from\ ['"])
    | (?:if|elif|while|for|with|except|switch)\b(?=.*:$)
      (?:.*(?:[=!<>]=|[(\[_<>]|\w\.\w)|\ \w++(?:\ in\ \w++)?:$)
    | (?:end\ )?namespace\b\ ?\S*+$|[@\\][{{}}]|\|.*\|$
    | (?:else|try|finally|except):|(?:pass|break|continue|return|end|fi|done|then|do|else);?$
    | (?:return|raise|throw|assert|yield|echo|print|puts|use|using|package|require)[ ]
      (?:\S++$|["'$\[({{]|\S++\ [=!<>+*]=?\ )
    | (?:sudo|pip3?|npm|npx|apt|apt-get|cargo|curl|wget|mkdir|chmod|cd|rm|cp|mv|ls|docker|python3?)[ ]
      (?!.*\w\.$)
    | (?:SELECT|INSERT|UPDATE|DELETE|CREATE|DROP|ALTER)\ .*\b(?:FROM|INTO|SET|TABLE|INDEX)\b
    | ["'][^"']*+["']\ ?(?::|,$)|<\w[^>]*+>.*>$
    | .*(?:[{{\[\\]|\);|=>)$
    """,
    re.VERBOSE,
)
_WORD = regex.compile(
    r"""["'“‘(\[*_]{0,3}(?:\p{L}++(?:['’/-]\p{L}++)*+|(?:\p{L}\.){2,4})["'’”)\]*_.,;:!?]{0,4}"""
)
_QUOTED = re.compile(
    r"`+[^`]++`+|\{@[^{}]*+\}|https?://\S++|<(c|code)>[^<]*+</\1>|<(?:see|paramref) [^<>]*+>"
)
# The tags of Javadoc and of C#'s comments.
INLINE_TAG = r"</?(?:b|i|em|strong|a(?:\s[^<>]*+)?)>"
BLOCK_TAG = r"</?(?:p|br|li|ul|ol|h\d|para|summary|remarks|returns|value|(?:type)?param|exception)\b[^<>]*+>"
_TAG = re.compile(f"{INLINE_TAG}|{BLOCK_TAG}")
_SYMBOL = re.compile(r"[=(){}\[\]<>|&*_$\\/+;^~#]")
_STRING = re.compile(r"""[=(] ?.?["']""")
_LONGEST_LOOK = 300  # Characters of a line; the rest would not change the verdict.
_FEWEST_WORDS_IN_SENTENCE = 5


@lru_cache(64)  # A line is judged with its paragraph and then alone.
def is_code(line: str) -> bool:
    line = _QUOTED.sub("x", _TAG.sub("", line[:_LONGEST_LOOK]))
    chunks = line.split()
    words = in_a_row = longest = symbols = 0
    for chunk in chunks:
        if chunk.isalpha() or _WORD.fullmatch(chunk):
            words, in_a_row = words + 1, in_a_row + 1
            longest = max(longest, in_a_row)
        else:
            symbols, in_a_row = symbols + bool(_SYMBOL.search(chunk)), 0
    if _CODE.match(line):
        # A wrapped sentence can begin like a statement, but a statement's words are in its strings.
        return longest < _FEWEST_WORDS_IN_SENTENCE or not line[0].isalpha() or bool(_STRING.search(line))
    if line.endswith(";") and not line[0].isupper() and longest < _FEWEST_WORDS_IN_SENTENCE - 1:
        return True
    return symbols > words and symbols > 1 and longest < _FEWEST_WORDS_IN_SENTENCE - 2


def is_example(lines: Sequence[Line]) -> bool:
    """Whether lines that are set off by indentation are code rather than a quotation."""
    is_sentence = lines[0].text[:1].isupper() or ends_sentence(lines[-1].text)
    return not is_sentence or 2 * sum(is_code(line.text) for line in lines) >= len(lines)
