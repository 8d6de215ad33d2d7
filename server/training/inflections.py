"""Builds the table of word forms from LemmInflect's, which comes from the SPECIALIST Lexicon, and SCOWL.

python -m training.inflections [--scowl /usr/share/dict/scowl]
"""

import argparse
import csv
import gzip
from collections import defaultdict
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from wordfreq import zipf_frequency

from corrigo.english.inflection import NEVER_OFFERED
from corrigo.english.table import write_table

_CLASSES = {"noun": "N", "verb": "V", "adj": "J", "adv": "R"}
_RAREST = 1.5  # Zipf frequency.
_SAME_IN_PLURAL = frozenset(
    "sheep deer moose swine bison salmon trout cod offspring cattle police personnel clergy data".split()
)
_NO_PLURAL = frozenset(
    "advice information furniture luggage baggage equipment homework housework knowledge research evidence "
    "feedback software hardware money music traffic weather scenery machinery garbage rubbish progress "
    "jewellery jewelry clothing pollution transportation stuff fun luck health happiness tourism nature "
    "electricity safety education importance entertainment employment unemployment transport".split()
)
# Where the source lacks a word, or leads with a form that few would write.
_CORRECTIONS = {
    ("be", "V"): "was/were?,been,being,is,are/am",
    ("bear", "V"): "bore,borne/born,bearing,bears,bear",
    ("prove", "V"): "proved,proved/proven,proving,proves,prove",
    ("lie", "V"): "lay/lied,lain/lied,lying,lies,lie",
    ("person", "N"): "people/persons",
    ("fish", "N"): "fish/fishes",
    ("travel", "N"): "travels",
    ("go", "N"): "goes",
    ("leave", "N"): "",
    ("people", "N"): "peoples?",
    ("far", "J"): "further/farther,furthest/farthest",
    ("little", "J"): "less/littler,least/littlest",
    ("numb", "J"): ",",
    ("many", "J"): "more,most",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    paradigms = dict(_source()) | {key: forms.split(",") for key, forms in _CORRECTIONS.items()}
    paradigms |= dict(_missing(paradigms, parser.parse_args().scowl))
    rows: dict[str, list[tuple[float, str]]] = defaultdict(list)
    for (lemma, word_class), columns in paradigms.items():
        forms = {form.rstrip(NEVER_OFFERED) for column in columns for form in column.split("/") if form}
        if max(zipf_frequency(form, "en") for form in (lemma, *forms)) < _RAREST:
            continue
        # The -ing form tells how common a verb is: "saw" is a form of "see" before it is one of "saw".
        likelihood = zipf_frequency(columns[2].split("/")[0] if word_class == "V" else lemma, "en")
        own = "".join(f",{column}" for column in columns).replace(lemma, "~")
        # Likewise "people" is a plural, and "better" a comparative, before either is a lemma.
        rows[lemma].append((likelihood - (0 if word_class == "V" else 2), word_class + own))
        for form in forms - {lemma}:
            rows[form].append((likelihood, word_class + lemma))
    write_table(
        "inflections",
        {word: " ".join(entry for _, entry in sorted(row, reverse=True)) for word, row in rows.items()},
    )


def _source() -> Iterator[tuple[tuple[str, str], list[str]]]:
    # Read as a file, because importing the library imports spaCy.
    path = distribution("lemminflect").locate_file("lemminflect/resources/infl_lu.csv.gz")
    with gzip.open(str(path), "rt", encoding="utf-8") as file:
        for lemma, name, *columns in csv.reader(file):
            if name in _CLASSES and lemma.isalpha() and lemma.islower() and len(lemma) > 1:
                yield (lemma, _CLASSES[name]), _columns(lemma, name, columns)


def _variants(column: str) -> str:
    """In the source's order, except that a far rarer form goes last: "quit" before "quitted"."""
    counts = {form: zipf_frequency(form, "en") for form in column.split("/") if form.isalpha()}
    return "/".join(sorted(counts, key=lambda form: counts[form] < max(counts.values()) - 1))


def _missing(
    paradigms: dict[tuple[str, str], list[str]], scowl: Path
) -> Iterator[tuple[tuple[str, str], list[str]]]:
    """The source is medical and lacks words such as "blog". A word list shows their regular forms."""
    lists = [path for path in scowl.glob("english-words.*") if int(path.suffix[1:]) <= 60]
    words = {word for path in lists for word in path.read_text("utf-8").split() if word.isalpha()}
    known = {lemma for lemma, _ in paradigms} | {
        form.rstrip(NEVER_OFFERED) for row in paradigms.values() for cell in row for form in cell.split("/")
    }
    missing = words - known
    for word in sorted(missing):
        # The commonest of the missing words are pronouns and the like: "her", "hers".
        if len(word) < 3 or f"{word}s" not in missing or zipf_frequency(word, "en") > 5.3:
            continue
        yield (word, "N"), [f"{word}s"]
        for stem in (word.removesuffix("e"), word + word[-1]):
            if {f"{stem}ed", f"{stem}ing"} <= words:
                yield (word, "V"), [f"{stem}ed", f"{stem}ed", f"{stem}ing", f"{word}s", word]


def _columns(lemma: str, word_class: str, columns: list[str]) -> list[str]:
    match word_class:
        case "noun":
            return [_plurals(lemma, columns[0].split("/"))]
        case "verb":
            past, participle, *rest = map(_variants, columns)
            # The source leaves out a participle that is a past form: "walked", and "learned" beside "learnt".
            is_past = set(filter(None, participle.split("/"))) <= set(past.split("/"))
            return [past, past if is_past else participle, *rest, lemma]
        case "adj":
            return [_variants(column) for column in columns]
    return []


def _plurals(lemma: str, listed: list[str]) -> str:
    """The source lists the lemma among the plurals to say that the noun can be uncountable."""
    plurals = [form for form in listed if form.isalpha() and form != lemma]
    if lemma in _SAME_IN_PLURAL or (listed[0] == lemma and lemma.endswith(("s", "craft", "fish", "people"))):
        return "/".join([lemma, *plurals])
    if lemma in _NO_PLURAL:
        return "/".join(form + NEVER_OFFERED for form in plurals or [f"{lemma}s"])
    return "/".join(plurals)


if __name__ == "__main__":
    main()
