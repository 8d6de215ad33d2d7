"""The classic statistical check: flag a word whose part-of-speech trigram is rare in a tagged corpus.

    python -m benchmarks.pos_baseline TAGGED.jsonl.xz learner.jsonl web.jsonl [--findings FILE ...]

It offers no fix, so it is scored on detection alone: a flag is right if a reference changes that word or one
next to it. With a checker's findings on each corpus, as `benchmarks.accuracy` saves them, it also shows
whether a rare trigram makes a finding likelier to be right.
"""

import argparse
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from nltk import FreqDist, trigrams

from benchmarks.corpus import Case, read_cases, references
from benchmarks.errant_score import Score
from corrigo.english import parts_of_speech
from corrigo.english.sentences import split
from corrigo.english.tokens import tokenize
from corrigo.normalise import normalise
from training.parts_of_speech import read_corpus

_MOST_COUNTS = (0, 2, 10)
_RARE = 2


class Word(NamedTuple):
    start: int  # In the source.
    end: int
    seen: int  # How often the tagged corpus has the trigram round this word.
    changed: bool
    near_change: bool


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tagged", type=Path, help="lines of [word, Penn tag] pairs")
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument(
        "--findings", type=Path, nargs="+", default=[], help="a file for each corpus, in order"
    )
    options = parser.parse_args()
    counts = FreqDist(trigram for _, tags in read_corpus(options.tagged) for trigram in _trigrams(tags))
    for number, path in enumerate(options.corpora):
        words = {case["id"]: _words(case, counts) for case in read_cases(path)}
        print(f"\n## {path.stem}\n")
        _report_detection(list(words.values()))
        if options.findings:
            _report_signal(words, read_cases(options.findings[number]))


def _trigrams(tags: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    yield from trigrams(["<s>", *tags, "</s>"])


def _words(case: Case, counts: FreqDist) -> list[Word]:
    block = normalise(case["text"])
    paragraph = split(block.text)
    texts = [token.text for sentence in paragraph.sentences for token in sentence.tokens]
    changed = {index for reference in references(case) for index in _changed(texts, reference)}
    words: list[Word] = []
    for sentence, offset in zip(paragraph.sentences, paragraph.offsets, strict=True):
        tags = [parts_of_speech.tag(sentence.tokens, i) for i in range(len(sentence.tokens))]
        for token, trigram in zip(sentence.tokens, _trigrams(tags), strict=True):
            start, end = (
                block.character(offset + token.start).start,
                block.character(offset + token.end - 1).end,
            )
            is_near = not changed.isdisjoint(range(len(words) - 1, len(words) + 2))
            words.append(Word(start, end, counts[trigram], len(words) in changed, is_near))
    return words


def _changed(texts: list[str], reference: str) -> Iterator[int]:
    """An insertion counts against the word after it."""
    new = [token.text for token in tokenize(normalise(reference).text)]
    for operation, first, end, _, _ in SequenceMatcher(None, texts, new, autojunk=False).get_opcodes():
        if operation != "equal":
            yield from range(first, max(end, first + 1))


def _report_detection(texts: list[list[Word]]) -> None:
    words = [word for text in texts for word in text]
    chance = sum(word.near_change for word in words) / len(words)
    print(f"A flag at random is right {chance:.1%} of the time.\n")
    print("| Trigram seen at most | Per 1,000 tokens | Precision | Recall | F0.5 |\n|---|---|---|---|---|")
    for most in _MOST_COUNTS:
        flags = [word for word in words if word.seen <= most]
        right = sum(word.near_change for word in flags)
        missed = sum(
            word.changed and all(other.seen > most for other in text[max(index - 1, 0) : index + 2])
            for text in texts
            for index, word in enumerate(text)
        )
        score = Score(right, len(flags) - right, missed)
        rate = 1000 * len(flags) / len(words)
        print(f"| {most} | {rate:.1f} | {score.precision:.1f} | {score.recall:.1f} | {score.f_half:.1f} |")


def _report_signal(words: dict[str, list[Word]], found: list[Case]) -> None:
    outcomes: dict[bool, list[bool]] = {True: [], False: []}
    for line in found:
        for finding in line["findings"]:
            under = [w for w in words[line["id"]] if w.start < finding["end"] and finding["start"] < w.end]
            outcomes[any(w.seen <= _RARE for w in under)].append(any(w.near_change for w in under))
    print()
    for is_rare, hits in outcomes.items():
        kind, share = "rare" if is_rare else "common", 100 * sum(hits) / max(len(hits), 1)
        print(f"{len(hits)} findings on a {kind} trigram: {share:.1f}% are at an error")


if __name__ == "__main__":
    main()
