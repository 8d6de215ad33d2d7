"""Splits normalised English text into tokens."""

import re

import regex

from corrigo.prose import OPAQUE
from corrigo.sentence import Kind, Token

# Never words in their own right, so the full stop is theirs even before a capital.
TITLES = frozenset(
    "mr mrs ms mx dr prof st mt sgt capt lt gov sen messrs vs cf viz eq eqs pp vol ch ph e.g i.e".split()
)
_ABBREVIATIONS = TITLES | frozenset(
    "etc al approx appx ca resp incl excl esp misc dept univ assn inc ltd co corp bros jr sr esq ave blvd rd "
    "oz lb lbs ft yd sq tsp tbsp pt qt hr hrs mins secs wk yr yrs jan feb apr jun jul aug sep sept oct nov "
    "dec tue tues thu thur thurs fri spp sp subsp ibid eds edn ph.d eg ie tel ext govt avg est aka".split()
)
# Words that are abbreviations only before a number or a name.
_BEFORE_NUMBER = "no nos fig figs sec art ref refs min max mar p chap para op ver rev".split()
_BEFORE_NAME = "Gen Col Rep Rev Hon Fr".split()
_SHORTENED = _ABBREVIATIONS.union(_BEFORE_NUMBER, map(str.lower, _BEFORE_NAME))
# "home.Then" lacks a space, while "fmt.Println" and "example.in" are names.
_SENTENCE_OPENERS = (
    "A After All Also Although An And Another As At Because Before But By Even Every Finally First Firstly "
    "For From He Her Here His How However I If In It Its Many Maybe Moreover Most My Nowadays Now On One Our "
    "People Secondly She Since So Some Sometimes That The Their Then There Therefore These They This Those "
    "To Today We What When While Why With You Your and because but he however i she the there they"
).split()

_ALNUM = r"[\p{L}\p{M}\p{N}_]"
_WORD = r"[\p{L}\p{M}]++(?:'[\p{L}\p{M}]++)*+"
_URL_BODY = r"""(?:[^\s<>"()\[\]]|\([^\s<>"()]{0,99}\))+(?<![.,;:!?'])"""
_TOKEN = regex.compile(
    rf"""
      (?P<OPAQUE>
          (?:[a-zA-Z][a-zA-Z0-9+]{{1,15}}://|www\.|mailto:|doi:){_URL_BODY}
        | [\w.+-]{{1,64}}@\w[\w-]*+(?:\.\w[\w-]*+)*+
        | (?<![\w/])(?:~?\.{{0,2}}/|[A-Za-z]:\\|\\)\.?\w(?:{_URL_BODY})?
        | [\w-]{{1,64}}(?:\.[\w-]{{1,64}}){{1,6}}/[a-zA-Z~]{_URL_BODY}
        | [\w-]{{1,64}}(?:[/\\][\w-]{{1,64}}){{1,16}}\.[a-z]\w*+
        | (?<!\S)--?[a-zA-Z][\w-]*+(?:={_URL_BODY})?(?<=--.{{1,64}}|-\w)
        | (?<![\w.!?,)"'])[@\#$%.][a-zA-Z_]\w*+
        | (?:{_ALNUM}{{0,64}}{OPAQUE})++{_ALNUM}*+(?:'s\b)?
      )
    | (?P<ABBREVIATION>
          (?:(?i:\L<abbreviations>)\.|(?:\p{{L}}\.){{2,8}}|[A-HJ-Z]\.(?=\ [A-Z]|\ [a-z]))(?!\w)
        | (?i:\L<before_number>)\.(?=\ ?[\d{OPAQUE}]) | \L<before_name>\.(?=\ [A-Z]) | v\.(?=\ )
        | (?:Mr|Mrs|Ms|Dr|St)\.
      )
    | (?P<NUMBER>\d++(?:[.,:/]\d++)*+(?:'?s|st|nd|rd|th)?(?!{_ALNUM}))
    | (?P<WORD>{_WORD}(?!{_ALNUM}|\(\)|::\w|\.(?!\L<openers>\b(?![.(]\w|\())\w))
    | (?P<OPAQUE>{_ALNUM}++(?:(?:\.(?!\L<openers>\b)|::|'){_ALNUM}++)*+(?:\(\))?)
    | (?P<MARK>\.{{2,}}|-{{2,}}|[!?]+|(?!\s)\X)
    """,
    regex.VERBOSE,
    abbreviations=_ABBREVIATIONS,
    before_number=_BEFORE_NUMBER,
    before_name=_BEFORE_NAME,
    openers=_SENTENCE_OPENERS,
)
_CAMEL_CASE = regex.compile(r"\p{Ll}\p{Lu}")
# Most text is plain words between spaces, perhaps with a mark after them, and needs no other pattern.
_CHUNK = re.compile(r"([A-Za-z][a-z]{0,30}+)([,;:.?]?)(?!\S)|\S+")
_LONGEST_CHUNK = 200  # So much without a space is data, not prose.
_LONGEST_WORD = 64


def tokenize(text: str) -> list[Token]:
    tokens = []
    for chunk in _CHUNK.finditer(text):
        start, end = chunk.span()
        word, mark = chunk.groups()
        if word and not (mark == "." and _may_be_abbreviation(word)):
            tokens.append(Token(word, start, start + len(word), Kind.WORD))
            if mark:
                tokens.append(Token(mark, end - 1, end, Kind.MARK))
        elif end - start > _LONGEST_CHUNK:
            tokens.append(Token(chunk[0], start, end, Kind.OPAQUE))
        else:
            for match in _TOKEN.finditer(text, start, concurrent=False):
                tokens.append(Token(match[0], *match.span(), _kind(match)))
                if match.end() >= end:
                    break
    return tokens


def _may_be_abbreviation(word: str) -> bool:
    return len(word) == 1 or word.lower() in _SHORTENED


def _kind(match: regex.Match[str]) -> Kind:
    kind = Kind[str(match.lastgroup)]
    if kind is Kind.WORD and (
        len(match[0]) > _LONGEST_WORD or _CAMEL_CASE.search(match[0], concurrent=False)
    ):
        return Kind.OPAQUE
    return kind
