"""Reads one element of a pattern, such as `<VBN>&!been|done?`. docs/rules.md describes the language."""

import math
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

import regex

from corrigo.english import inflection, parts_of_speech
from corrigo.english.articles import indefinite_article
from corrigo.english.rules.scan import CLASSES, Scan
from corrigo.english.tokens import tokenize
from corrigo.sentence import Kind

Test = Callable[[Scan, int], bool]

# The fewest and the most tokens that an element takes, by its last characters.
_COUNTS = {"": (1, 1), "?": (0, 1), "*": (0, 4), "**": (0, 100)}
_REGEX_SECONDS = 0.25
_REPEAT = re.compile(r"(\)?)\{(\d+)")
_MOST_REPEATS = 100_000
_WORDS = re.compile(r"~?[A-Za-z]+(?:'[a-z]+)?(?:\|~?[A-Za-z]+(?:'[a-z]+)?)*")
_PART = re.compile(r"(?P<atom>/(?:\\.|[^/\\])+/(?=[|&]|$)|(?:\\.|[^|&\\])+)(?P<joint>[|&]|$)")
_COUNT = re.compile(r"(?<=[^\\|&!])(?:\?|\*\*?)$")
_EDGES = {"^": ":start", "$": ":end"}
_SOUNDS = {":vowel-sound": "an", ":consonant-sound": "a"}
_COMMON_WORDS = (
    "is that for it i you - with on as was be this are have at by not or from we an but they he my will can "
    'all ( ) " so if there one ~be ~have ~do'
)
# A guess at how many in a thousand tokens have each key.
_FREQUENCIES = {
    **CLASSES,
    **dict.fromkeys(["the", ",", "."], 50),
    **dict.fromkeys(["of", "and", "to", "a", "in"], 25),
    **dict.fromkeys(_COMMON_WORDS.split(), 15),
    **{f"<{tag}?>": 200 for tag in inflection.TAGS},
}
_FREQUENT = frozenset(_FREQUENCIES)


class PatternError(ValueError):
    """A rule is not written as the language requires."""


class Condition(NamedTuple):
    """Holds if the token has one of the keys or passes one of the tests, which cost far more."""

    keys: frozenset[str]
    tests: tuple[Test, ...]
    negated: bool


class Element(NamedTuple):
    conditions: tuple[Condition, ...]
    least: int
    most: int
    rarest_keys: frozenset[str]  # Every match has one of these. Empty if there are no such keys.
    frequency: float  # A guess at how many in a thousand tokens do.
    is_spelt_out: bool  # It names words, as against a list or a class, so a message may quote it.

    def matches(self, scan: Scan, position: int) -> bool:
        for keys, tests, negated in self.conditions:
            holds = not keys.isdisjoint(scan.keys[position])
            if tests and not holds:
                holds = any(test(scan, position) for test in tests)
            if holds == negated:
                return False
        return True


class ElementReader:
    """Knows the word lists of one file, and reads each distinct element once."""

    def __init__(self, lists: Mapping[str, str]) -> None:
        self._lists = lists
        self._elements: dict[str, Element] = {}
        self._list_keys: dict[str, frozenset[str]] = {}

    def read(self, source: str) -> Element:
        if source not in self._elements:
            self._elements[source] = self._element(source)
        return self._elements[source]

    def _element(self, source: str) -> Element:
        if _WORDS.fullmatch(source):
            keys = frozenset(source.split("|"))
            return Element((Condition(keys, (), False),), 1, 1, keys, frequency_of(keys), True)
        count = found[0] if (found := _COUNT.search(source)) else ""
        conditions = sorted(self._conditions(source.removesuffix(count)), key=lambda c: bool(c.tests))
        needed = [c.keys for c in conditions if not c.tests and not c.negated and not count]
        keys = min(needed, key=frequency_of, default=frozenset[str]())
        return Element(tuple(conditions), *_COUNTS[count], keys, frequency_of(keys) or math.inf, False)

    def _conditions(self, source: str) -> list[Condition]:
        conditions, atoms, position, joint = [], [], 0, "&"
        negated = False
        while joint:
            if joint == "&":
                negated = source.startswith("!", position) and source[position + 1 : position + 2] not in "|&"
                position += negated
            part = _PART.match(source, position)
            if not part:
                raise PatternError(f"cannot read {source!r}")
            atoms.append(part["atom"])
            position, joint = part.end(), part["joint"]
            if joint != "|":
                conditions.append(self._condition(atoms, negated))
                atoms = []
        return conditions

    def _condition(self, atoms: list[str], negated: bool) -> Condition:
        keys: set[str] = set()
        tests = []
        for atom in atoms:
            if atom.isalpha():
                keys.add(atom)
            elif atom[0] == "@" and len(atom) > 1:
                keys |= self._list(atom[1:])
            elif test := _test(atom):
                tests.append(test)
            else:
                keys.add(_key(atom))
        return Condition(frozenset(keys), tuple(tests), negated)

    def _list(self, name: str) -> frozenset[str]:
        if name not in self._list_keys:
            if name not in self._lists:
                raise PatternError(f"there is no list named {name!r}")
            words = self._lists[name].split()
            self._list_keys[name] = frozenset(word if word.isalpha() else _key(word) for word in words)
        return self._list_keys[name]


def frequency_of(keys: frozenset[str]) -> float:
    return len(keys) / 4 + sum(map(_FREQUENCIES.__getitem__, keys & _FREQUENT))


def _key(atom: str) -> str:
    if len(atom) == 1:
        return _EDGES.get(atom, atom)
    if atom[0] == ":" and atom not in CLASSES:
        raise PatternError(f"unknown class {atom!r}: choose from {', '.join([*CLASSES, *_SOUNDS])}")
    if atom[0] == "<" and atom[1:-2] not in inflection.TAGS:
        raise PatternError(f"unknown form {atom!r}: choose from {', '.join(sorted(inflection.TAGS))}")
    if atom[0] in ":<~" or atom.replace("'", "", 1).isalnum():
        return atom
    text = re.sub(r"\\(.)", r"\1", atom)
    if len(parts := tokenize(text)) > 1:
        raise PatternError(f"{text!r} is several tokens: write {' '.join(part.text for part in parts)!r}")
    return text


def _test(atom: str) -> Test | None:
    if atom in _SOUNDS:
        return lambda scan, position: _article(scan, position) == _SOUNDS[atom]
    if len(atom) > 2 and atom[0] == atom[-1] == "/":
        return _regex_test(atom[1:-1])
    if atom[0] == "<" and atom[-1] == ">" and atom[-2] != "?":
        name = atom[1:-1]
        tags = {
            t for t in parts_of_speech.TAGS if t == name or (name[-1:] == "*" and t.startswith(name[:-1]))
        }
        if not tags:
            raise PatternError(f"unknown tag {atom!r}: choose from {', '.join(sorted(parts_of_speech.TAGS))}")
        return lambda scan, position: scan.tag(position) in tags
    return None


def _article(scan: Scan, position: int) -> str | None:
    token = scan.tokens[position]
    # Of the opaque tokens, only those such as "MP3" and "8GB" are read aloud as they are written.
    is_audible = token.kind is not Kind.OPAQUE or (token.text.isalnum() and token.text.isupper())
    return indefinite_article(token.text) if is_audible else None


def _regex_test(source: str) -> Test:
    # Compiling writes each counted repeat out, and those of groups can multiply.
    counts = [(bool(group), float(count) or 1) for group, count in _REPEAT.findall(source)]
    of_groups = math.prod(count for is_group, count in counts if is_group)
    if of_groups * max((count for is_group, count in counts if not is_group), default=1) > _MOST_REPEATS:
        raise PatternError(f"the regular expression /{source}/ repeats too often")
    try:
        compiled = regex.compile(source)
    except Exception as error:  # Not only regex.error: flags that clash raise KeyError or ValueError.
        raise PatternError(f"bad regular expression /{source}/: {error}") from error

    @lru_cache(64)
    def is_match(text: str) -> bool:
        try:
            return bool(text and compiled.fullmatch(text, timeout=_REGEX_SECONDS, concurrent=False))
        except TimeoutError as error:
            raise PatternError(f"the regular expression /{source}/ is too slow") from error

    return lambda scan, position: is_match(scan.tokens[position].text)
