"""Scores the speller's ranking with the position given, with and without each source of candidates.

    python -m benchmarks.spelling FCE.jsonl [--limit N] [--ablate] [--unaided CORPUS.jsonl ... --out FOLDER]

A non-word is one that Hunspell's en_US and en_GB both reject. `--unaided` saves the whole checker's findings
of the spelling category, for a scorer.
"""

import argparse
import json
import time
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from hunspell import Hunspell

from benchmarks.corpus import Case, read_cases, references
from corrigo import Category, Checker
from corrigo.english.lexicon import load_lexicon
from corrigo.english.sentences import split
from corrigo.english.spelling import Speller
from corrigo.english.spelling.candidates import Source
from corrigo.english.spelling.screening import Site, without_possessive
from corrigo.models.masked_lm import MaskedLM
from corrigo.models.store import ModelStore
from corrigo.normalise import normalise
from corrigo.sentence import Kind


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path, help="lines of {text, start, end, correction}")
    parser.add_argument("--hunspell", default="/usr/share/hunspell", help="the folder of its dictionaries")
    parser.add_argument("--limit", type=int, help="use only the first N cases of each corpus")
    parser.add_argument("--ablate", action="store_true", help="also leave out each source of candidates")
    parser.add_argument("--unaided", type=Path, nargs="+", default=[])
    parser.add_argument("--out", type=Path, default=Path())
    args = parser.parse_args()

    started = time.process_time()
    speller = Speller()
    print(f"The speller loads in {time.process_time() - started:.3f} s of processor time.\n")
    lm = MaskedLM(ModelStore())
    rankers = {"Everything": (speller, lm), "Without context": (speller, None)}
    if args.ablate:
        rankers |= {f"Without {s.name}".capitalize(): (Speller(Source.ALL & ~s), lm) for s in Source.ALL}
        rankers["Only distance"] = (Speller(Source.DISTANCE), lm)
    dictionaries = [Hunspell(name, hunspell_data_dir=args.hunspell) for name in ("en_US", "en_GB")]
    _rank(read_cases(args.corpus)[: args.limit], rankers, dictionaries)
    for path in args.unaided:
        _save_findings(read_cases(path)[: args.limit], args.out / f"{path.stem}.spelling.jsonl")


def _rank(
    cases: list[Case], rankers: dict[str, tuple[Speller, MaskedLM | None]], dictionaries: list[Hunspell]
) -> None:
    non_words = 0
    counts: dict[str, Counter[str]] = {name: Counter() for name in rankers}
    # All the rankers take a case in turn, so that they share the model's passes over it.
    for case in cases:
        typed = case["text"][case["start"] : case["end"]]
        is_non_word = not any(dictionary.spell(typed) for dictionary in dictionaries)
        non_words += is_non_word
        for name, (speller, lm) in rankers.items():
            right = [_is_right(fixed, case) for fixed in _fixed_texts(case, speller, lm)]
            counts[name].update(
                all=any(right[:1]), first=is_non_word and any(right[:1]), five=is_non_word and any(right)
            )
    print(f"| Ranker | {non_words} non-words: right first | among five | All {len(cases)}: right first |")
    print("|---|---|---|---|")
    for name, count in counts.items():
        shares = (count["first"] / non_words, count["five"] / non_words, count["all"] / len(cases))
        print(f"| {name} |", " | ".join(f"{100 * share:.1f}" for share in shares), "|")


def _fixed_texts(case: Case, speller: Speller, lm: MaskedLM | None) -> list[str]:
    """The text with each fix made. Of a hyphenated word, the part fixed is the rarest."""
    text = normalise(case["text"]).text
    start, end = (len(normalise(case["text"][: case[edge]]).text) for edge in ("start", "end"))
    paragraph = split(text)
    sites = [
        (offset, Site(sentence, index, without_possessive(token.text)))
        for sentence, offset in zip(paragraph.sentences, paragraph.offsets, strict=True)
        for index, token in enumerate(sentence.tokens)
        if token.kind is Kind.WORD and offset + token.start < end and start < offset + token.end
    ]
    if not sites:
        return []
    offset, site = min(sites, key=lambda found: load_lexicon().zipf(found[1].word))
    return [text[: offset + site.start] + fix + text[offset + site.end :] for fix in speller.fixes(site, lm)]


def _is_right(fixed: str, case: Case) -> bool:
    """An extra capital is forgiven, since the corpus mends only the spelling."""
    wanted = normalise(references(case)[0]).text
    return len(fixed) == len(wanted) and all(a in (b, b.upper()) for a, b in zip(fixed, wanted, strict=True))


def _save_findings(cases: list[Case], path: Path) -> None:
    found = Checker().check_all(case["text"] for case in cases)
    with path.open("w", encoding="utf-8") as file:
        for case, findings in zip(cases, found, strict=True):
            spelling = [asdict(finding) for finding in findings if finding.category is Category.SPELLING]
            print(json.dumps({"id": case["id"], "findings": spelling}), file=file)


if __name__ == "__main__":
    main()
