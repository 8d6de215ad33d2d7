"""Word completion by simulated typing, beside a frequency and a trigram baseline.

    python -m benchmarks.completion CORPUS.jsonl... --prose FOLDER [--words N]

A typist enters evenly spaced texts of each corpus, corrected, and looks at three suggestions before
each letter. Taking one costs a key; so does every space and mark. Savings are the keys spared, as a
part of all keys. "top three" is how often a word of five letters or more is on offer after two.
The trigram model is counted on the prose, a folder of .txt.xz files with a paragraph a line.
"""

import argparse
import lzma
import re
import statistics
import time
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from heapq import nlargest
from pathlib import Path

from benchmarks.corpus import read_cases, references
from corrigo import Checker
from corrigo.english.completion import typed_prefix
from corrigo.english.inflection import match_case
from corrigo.english.lexicon import load_lexicon

_SHOWN = 3
_WORD = re.compile(r"[A-Za-z]+(?:'[a-z]+)?")
_TOKEN = re.compile(rf"{_WORD.pattern}|\S")
_BACKOFF = 0.4

Suggest = Callable[[str], list[str]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--prose", type=Path, required=True)
    parser.add_argument("--words", type=int, default=600, help="how many to type from each corpus")
    parser.add_argument("--prose-characters", type=int, default=10**7, help="the most to count in each file")
    options = parser.parse_args()

    samples = {path.stem: _sample(path, options.words) for path in options.corpora}
    prose = (_paragraphs(path, options.prose_characters) for path in sorted(options.prose.glob("*.txt.xz")))
    baselines = Baselines(
        (line for lines in prose for line in lines), [t for s in samples.values() for t in s]
    )
    checker = Checker()
    checker.complete("", 0)
    systems: dict[str, Suggest] = {
        "frequency": baselines.by_frequency,
        "trigram": baselines.by_trigram,
        "corrigo": lambda before: [completion.text for completion in checker.complete(before, len(before))],
    }
    print("corpus     system     words  savings %  top three %  median ms  95th ms")
    for corpus, texts in samples.items():
        for name, suggest in systems.items():
            print(f"{corpus:10} {name:10} {_type(texts, suggest)}")


class Baselines:
    def __init__(self, prose: Iterable[str], typed: list[str]) -> None:
        """Only the histories that occur in the `typed` texts are counted, to save memory."""
        lexicon = load_lexicon()
        self._frequency = {word: 10 ** (lexicon.zipf(word) - 9) for word in lexicon.words()}
        self._words = sorted(self._frequency, key=str.lower)
        self._commonest = cache(self._commonest_with)
        self._followers: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        wanted = {history for text in typed for history, _ in _ngrams(text)}
        for line in prose:
            for history, word in _ngrams(line):
                if history in wanted:
                    self._followers[history][word] += 1

    def by_frequency(self, before: str) -> list[str]:
        typed = typed_prefix(before)
        return _best(self._commonest(typed.lower()), typed)

    def by_trigram(self, before: str) -> list[str]:
        """Stupid backoff (Brants et al. 2007)."""
        typed = typed_prefix(before)
        tokens = _tokens(before.removesuffix(typed))
        scores = {word: _BACKOFF**2 * rate for word, rate in self._commonest(typed.lower()).items()}
        for length, weight in (1, _BACKOFF), (2, 1.0):
            followers = self._followers[tuple(map(str.lower, tokens[-length:]))]
            total = followers.total()
            for word, count in followers.items():
                if word[0].isalpha() and word.lower().startswith(typed.lower()):
                    scores[word] = weight * count / total
        return _best(scores, typed)

    def _commonest_with(self, prefix: str) -> dict[str, float]:
        start, end = (bisect_left(self._words, key, key=str.lower) for key in (prefix, f"{prefix}\uffff"))
        return {
            w: self._frequency[w] for w in nlargest(10, self._words[start:end], self._frequency.__getitem__)
        }


def _type(texts: list[str], suggest: Suggest) -> str:
    spared, waits, long_words = 0, [], []
    words = [(text, word) for text in texts for word in _WORD.finditer(text)]
    for text, word in words:
        # Taking a suggestion for the last letter would spare nothing.
        for cursor in range(word.start(), word.end() - 1):
            began = time.perf_counter()
            found = word[0] in suggest(text[:cursor])[:_SHOWN]
            waits.append(1000 * (time.perf_counter() - began))
            if found:
                spared += word.end() - cursor - 1
                break
        if len(word[0]) >= 5:
            long_words.append(word[0] in suggest(text[: word.start() + 2])[:_SHOWN])
    savings, top_three = spared / sum(map(len, texts)), statistics.mean(long_words)
    median, slow = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
    return f"{len(words):5} {100 * savings:10.1f} {100 * top_three:12.1f} {median:10.1f} {slow:8.1f}"


def _sample(corpus: Path, words: int) -> list[str]:
    texts = [references(case)[0] for case in read_cases(corpus)]
    return texts[:: max(1, sum(len(text.split()) for text in texts) // words)]


def _paragraphs(path: Path, characters: int) -> list[str]:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return file.read(characters).replace("’", "'").splitlines()


def _tokens(text: str) -> list[str]:
    return ["", "", *_TOKEN.findall(text)]


def _ngrams(text: str) -> Iterable[tuple[tuple[str, ...], str]]:
    """Each token with the one before it, and with the two before it."""
    tokens, lowered = _tokens(text), _tokens(text.lower())
    for first, second, token in zip(lowered, lowered[1:], tokens[2:], strict=False):
        yield (second,), token
        yield (first, second), token


def _best(scores: dict[str, float], typed: str) -> list[str]:
    ranked = (match_case(word, typed) for word in nlargest(10, scores, scores.__getitem__))
    return [word for word in dict.fromkeys(ranked) if word != typed]


if __name__ == "__main__":
    main()
