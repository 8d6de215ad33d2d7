"""Picks out the words of a sentence that need a closer look."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import regex

from corrigo.english.lexicon import COMMON, LARGE, STANDARD, Lexicon
from corrigo.english.spelling.foreign import foreign_words, is_latin
from corrigo.sentence import Kind, Sentence, Token

PREFIXES = frozenset(
    "aero agro anti astro audio auto bi bio co counter cross crypto cyber de demi dis eco electro endo "
    "ethno euro ex extra geo giga hemi hetero hydro hyper hypo immuno infra inter intra iso kilo macro "
    "mega meta micro mid milli mini mis mono multi nano neo neuro non omni ortho out over para peri photo "
    "poly post pre proto pseudo psycho quasi re retro semi socio sub super supra techno tele thermo trans "
    "tri ultra un under uni".split()
)
_POSSESSIVE = re.compile(r"(?<=..)'[sS]$")
_CLITIC = re.compile(r"(?i)(?:'(?:d|ll|ve))+$")
_ROMAN_NUMERAL = re.compile(r"(?i)x{0,3}(?:ix|iv|v?i{0,3})")
_DRAWN_OUT = re.compile(r"(?i)(.)\1{3}|^(?:h[aeo]){2,}h?$|^[aeou]+[hmw]{2,}$|^h+m+$")
_SYMBOL_AFTER = regex.compile(r"[*=^]|[($@\[]\p{Ll}")
# Common by their frequency, but nearly always for want of an apostrophe.
_SELDOM_MEANT = frozenset({"cant", "wont"})
_RAREST_TRUSTED = 4.2


@dataclass(frozen=True, slots=True)
class Site:
    """A word to examine. It leaves out a possessive ending."""

    sentence: Sentence
    index: int  # Of its token.
    word: str

    @property
    def start(self) -> int:
        return self.sentence.tokens[self.index].start

    @property
    def end(self) -> int:
        return self.start + len(self.word)


def sites(sentence: Sentence, lexicon: Lexicon, is_doubtful: Callable[[str], bool]) -> list[Site]:
    found = [
        Site(sentence, index, stem)
        for index, token in enumerate(sentence.tokens)
        if token.kind is Kind.WORD and is_doubtful(token.text)
        if is_doubtful(stem := without_possessive(token.text))
    ]
    foreign = foreign_words(sentence) if found else set()
    return [
        site
        for site in found
        if sentence.tokens[site.index] not in foreign and not _is_word_part(site, lexicon)
    ]


def is_doubtful(word: str, lexicon: Lexicon, is_likely_slip: Callable[[str], bool]) -> bool:
    entry = lexicon.entry(word)
    size = entry.size_as(word)
    if word.lower() in _SELDOM_MEANT:
        return True
    if size <= COMMON and (entry.zipf >= _RAREST_TRUSTED or not entry.forms[0][0].islower()):
        return False
    if size <= LARGE and not ((size > STANDARD and entry.size <= COMMON) or is_likely_slip(word.lower())):
        return False
    if len(word) < 2 or not is_latin(word) or _ROMAN_NUMERAL.fullmatch(word) or _DRAWN_OUT.search(word):
        return False
    host = _CLITIC.sub("", word)
    return host in (word, "i") or not lexicon.knows(host)


def without_possessive(word: str) -> str:
    return _POSSESSIVE.sub("", word)


def opens_sentence(sentence: Sentence, index: int) -> bool:
    """Whether any word might have a capital here."""
    before = sentence.text[: sentence.tokens[index].start]
    return before.endswith((' "', ": ")) or not any(map(str.isalnum, before))


def is_shouted(sentence: Sentence) -> bool:
    words = [token.text for token in sentence.tokens if token.kind is Kind.WORD]
    return len(words) > 1 and sum(map(str.isupper, words)) > 0.7 * len(words)


def broken_words(site: Site, lexicon: Lexicon) -> Iterator[tuple[Token, Token]]:
    """The pairs of tokens, one of them the site's, that are a word with a stray space in it."""
    tokens, entry = site.sentence.tokens, lexicon.entry(site.word)
    for index in (site.index, site.index - 1):
        if not 0 <= index < len(tokens) - 1 or entry.size_as(site.word) <= LARGE:
            continue
        first, second = tokens[index : index + 2]
        joined = first.text + second.text
        if (
            first.kind is second.kind is Kind.WORD
            and site.sentence.text[first.end : second.start] == " "
            and (second.text.islower() or (joined.isupper() and is_shouted(site.sentence)))
            and (first.text.islower() or opens_sentence(site.sentence, index) or is_shouted(site.sentence))
            and lexicon.entry(joined).size_as(joined) <= COMMON
            and lexicon.zipf(joined) >= max(3.0, entry.zipf - 0.5)
        ):
            yield first, second


def _is_word_part(site: Site, lexicon: Lexicon) -> bool:
    """As in "socio-economic", "co-ordinate", "goin'", "'til" and "(un)usual"."""
    text, word = site.sentence.text, site.word.lower()
    before, after = text[: site.start], text[site.end :]
    if word in PREFIXES and after.startswith(("-", ")")):
        return True
    if after.startswith("'") and word.endswith("in") and lexicon.knows(f"{word}g"):
        return True
    if before.endswith(" '") and word in ("til", "em", "tis", "twas", "bout", "cos"):
        return True
    # A symbol that touches the word makes it part of something else: "f*ck", "item(s)", "x=foo".
    if before.endswith(tuple("*)]$@=^")) or _SYMBOL_AFTER.match(after):
        return True
    if not (before.endswith("-") or after.startswith("-")):
        return False
    left, right = regex.search(r"(?r)(?:\p{L}+-)*$", before), regex.match(r"(?:-\p{L}+)*", after)
    whole = f"{left[0] if left else ''}{word}{right[0] if right else ''}"
    return "-" in whole and lexicon.entry(whole.replace("-", "")).size <= LARGE
