"""Trains the part-of-speech tagger, and prints its accuracy on every twentieth sentence, held out.

python -m training.parts_of_speech CORPUS

CORPUS is UD English EWT as xz-compressed JSON lines, each a list of [word, Penn tag] pairs.
"""

import argparse
import json
import lzma
import random
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from nltk.tag.perceptron import AveragedPerceptron

from corrigo.english import parts_of_speech
from corrigo.english.table import write_table
from corrigo.english.tokens import tokenize
from corrigo.sentence import Kind, Token

Tagged = tuple[list[Token], list[str]]

_CLITICS = frozenset("n't 's 'm 're 've 'll 'd".split())
_PASSES = 4
_LEAST_WEIGHT = 0.7  # Smaller weights are most of the table and change few tags.
_SCALE = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus = read_corpus(parser.parse_args().corpus)
    training = [sentence for number, sentence in enumerate(corpus) if number % 20]
    usual = _usual_tags(training)
    rows = {f"usual {word}": tags for word, tags in usual.items()}
    for feature, weights in _train(training, usual).items():
        if kept := [f"{tag} {round(w * _SCALE)}" for tag, w in weights.items() if abs(w) >= _LEAST_WEIGHT]:
            rows[feature] = " ".join(kept)
    write_table("parts_of_speech", rows)
    hits = [
        parts_of_speech.tag(tokens, i) == tag for tokens, tags in corpus[::20] for i, tag in enumerate(tags)
    ]
    print(f"{len(rows):,} rows; accuracy {sum(hits) / len(hits):.1%} on {len(hits):,} held-out tokens")


def read_corpus(path: Path) -> list[Tagged]:
    """With contractions joined, as Corrigo's tokens have them. The tokens have no offsets."""
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return [_joined(json.loads(line.replace("’", "'"))) for line in lines]


def _joined(pairs: list[list[str]]) -> Tagged:
    words: list[str] = []
    tags: list[str] = []
    for word, tag in pairs:
        if words and word.lower() in _CLITICS:
            words[-1] += word
            tags[-1] = "POS" if tag == "POS" else tags[-1]
        else:
            words.append(word)
            tags.append(tag if tag in parts_of_speech.TAGS else "PUNCT" if _is_mark(word) else "X")
    return [_token(word) for word in words], tags


def _is_mark(word: str) -> bool:
    return _token(word).kind is Kind.MARK


@cache
def _token(word: str) -> Token:
    return Token(word, 0, 0, tokenize(word)[0].kind)


def _usual_tags(corpus: list[Tagged]) -> dict[str, str]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for tokens, tags in corpus:
        for token, tag in zip(tokens, tags, strict=True):
            counts[parts_of_speech.form(token)][tag] += 1
    # Rare words are left out, so that the perceptron learns what to do with words that it has not seen.
    return {
        word: "/".join(tag for tag, count in tags.most_common(2) if count > tags.total() / 6)
        for word, tags in counts.items()
        if tags.total() >= 6
    }


def _train(corpus: list[Tagged], usual: dict[str, str]) -> dict[str, dict[str, float]]:
    model = AveragedPerceptron()
    model.classes = set(parts_of_speech.TAGS)
    positions = [(tokens, i, tag) for tokens, tags in corpus for i, tag in enumerate(tags)]
    shuffler = random.Random(0)
    for _ in range(_PASSES):
        shuffler.shuffle(positions)
        for tokens, index, tag in positions:
            features = dict.fromkeys(parts_of_speech.features(tokens, index, lambda w: usual.get(w, "")), 1)
            model.update(tag, model.predict(features)[0], features)
    model.average_weights()
    return dict(model.weights)


if __name__ == "__main__":
    main()
