"""Gives a word its Penn part-of-speech tag, with an averaged perceptron.

The perceptron reads the two words on each side but not their tags, so a rule pays only for the words that it
asks about. A contraction has the tag of its first part, and a possessive such as "Anna's" has POS.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

from corrigo.english.inflection import tags_of
from corrigo.english.table import look_up
from corrigo.sentence import Kind, Token

TAGS = frozenset(
    "CC CD DT EX FW IN JJ JJR JJS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP TO UH VB VBD VBG VBN VBP "
    "VBZ WDT WP WP$ WRB PUNCT X".split()
)


def tag(tokens: Sequence[Token], index: int) -> str:
    scores: dict[str, int] = {}
    for feature in features(tokens, index, _usual_tags):
        for name, weight in _weights(feature):
            scores[name] = scores.get(name, 0) + weight
    return max(scores, key=scores.__getitem__)


def features(tokens: Sequence[Token], index: int, usual_tags: Callable[[str], str]) -> list[str]:
    """`usual_tags` gives a word's commonest tags in the training corpus, or "" if it is rare there."""
    window = [form(tokens[i]) if 0 <= i < len(tokens) else "<edge>" for i in range(index - 2, index + 3)]
    far_left, left, word, right, far_right = window
    a, b, own, c, d = (usual_tags(w) or _possible_tags(w) for w in window)
    shapes = [_shape(tokens[i].text) if 0 <= i < len(tokens) else "" for i in range(index - 1, index + 2)]
    if shapes[1] == "X" and "x" not in shapes:
        shapes = ["x", "x", "x"]  # A sentence in capitals.
    return [
        "bias",
        f"w {word}",
        f"s {word[-3:]}",
        f"e {word[-2:]}",
        f"c {'/'.join(shapes)}",
        f"d {shapes[1]} {index == 0} {_possible_tags(word)}",
        f"t {own}",
        f"l {left}",
        f"r {right}",
        f"ll {far_left}",
        f"rr {far_right}",
        f"b {b}",
        f"n {c}",
        f"ab {a} {b}",
        f"cd {c} {d}",
        f"at {a} {own}",
        f"bt {b} {own}",
        f"tc {own} {c}",
        f"lt {left} {own}",
        f"wc {word} {c}",
    ]


def form(token: Token) -> str:
    return f"<{token.kind.name}>" if token.kind in (Kind.NUMBER, Kind.OPAQUE) else token.text.lower()


def _shape(text: str) -> str:
    if text.isupper() and len(text) > 1:
        return "X"
    return "Xx" if text[0].isupper() else "x" if text[0].islower() else "."


@lru_cache(5000)
def _possible_tags(word: str) -> str:
    return "?" + "/".join(sorted(tags_of(word)))


@lru_cache(5000)
def _usual_tags(word: str) -> str:
    return look_up("parts_of_speech", f"usual {word}")


@lru_cache(15_000)
def _weights(feature: str) -> tuple[tuple[str, int], ...]:
    fields = look_up("parts_of_speech", feature).split()
    return tuple(zip(fields[::2], map(int, fields[1::2]), strict=True))
