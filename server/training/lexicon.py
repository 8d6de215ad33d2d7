"""Builds the lexicon from SCOWL, wordfreq, clean prose and the lists in word_lists/.

python -m training.lexicon PROSE_FOLDER [--scowl /usr/share/dict/scowl]
"""

import argparse
import lzma
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA
from wordfreq import get_frequency_dict

from corrigo.english.lexicon import COMMON, LARGE, REGIONS, SOURCE, STANDARD, UNLISTED

_LISTS = Path(__file__).parent / "word_lists"
_LATIN_WORD = re.compile(r"[a-zà-öø-žș-ț]+(?:'[a-z]+)*", re.IGNORECASE)
_MID_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Za-z]{3,}(?=[ ,]|\. )")
_OTHER_LANGUAGES = "ca cs da de es fi fil fr hu id is it lt lv nb nl pl pt ro sh sk sl sv tr vi".split()
_COMMON_ABROAD = 4.0
# The SCOWL lists that each of REGIONS accepts, beside "english" and "special".
_ACCEPTED = (
    {"american", "variant_1"},
    {"british", "british_z", "british_variant_1"},
    {"canadian", "canadian_variant_1"},
    {"australian", "australian_variant_1"},
)
# The ways in which regional spellings differ. Each goes both ways.
_DIFFERENCES = [
    pair.split("/")
    for pair in "our/or is/iz ys/yz re/er red/ered ring/ering ll/l ae/e oe/e ence/ense ise/ice ogue/og "
    "ogue/oge mme/m oul/ol grey/gray scep/skep cos/coz que/ck tyre/tire kerb/curb plough/plow pyj/paj "
    "inium/inum aerop/airp mous/mus jewellery/jewelry storey/story draught/draft gement/gment geing/ging "
    "oeuvre/euver oeuvr/euver sulph/sulf artef/artif eable/able chequer/checker tte/t ss/s pp/p".split()
]
# SCOWL has these as regional, but every region has a use for them.
_NOT_REGIONAL = frozenset(
    "prized prizing manila lilly worshipped worshipping worshipper worshippers dialog dialogs".split()
)

Sizes = dict[str, int]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prose", type=Path, help="a folder of .txt.xz files, a paragraph a line")
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    args = parser.parse_args()
    zipfs, foreign = _zipfs("en", "large"), _foreign_zipfs()
    sizes, accepted = _scowl(args.scowl)
    regional = _regional_spellings(sizes, accepted)
    for word, size in [*_unaccented(sizes, zipfs), *_current_words(zipfs)]:
        sizes[word] = min(size, sizes.get(word, UNLISTED))
    sizes |= _from_prose(args.prose, sizes, zipfs)
    offensive = {form for word in _word_list("offensive") for form in _regular_forms(word)}
    offensive -= set("cocked cocking pricked pricking crippled crippling retarding".split())

    forms = defaultdict(list)
    for word, size in sorted(sizes.items(), key=lambda item: (item[1], not item[0].islower(), item[0])):
        key = word.lower()
        # The largest list is mostly noise, so only what people are seen to write is kept from it.
        if size < 95 or key in zipfs:
            forms[key].append(f"{size}{'' if word == key else '^' if word == key.capitalize() else word}")
    with lzma.open(SOURCE, "wt", encoding="utf-8", newline="\n") as file:
        for key in sorted({*forms, *zipfs, *foreign}):
            frequencies = (round(10 * table[key]) if key in table else "" for table in (zipfs, foreign))
            columns = (" ".join(forms.get(key, ())), regional.get(key, ""), "!" * (key in offensive))
            print(key, *frequencies, *columns, sep="\t", file=file)


def _zipfs(language: str, wordlist: str) -> dict[str, float]:
    frequencies = get_frequency_dict(language, wordlist)
    return {word: math.log10(share) + 9 for word, share in frequencies.items() if _LATIN_WORD.fullmatch(word)}


def _foreign_zipfs() -> dict[str, float]:
    highest: dict[str, float] = {}
    for language in _OTHER_LANGUAGES:
        for word, zipf in _zipfs(language, "small").items():
            if zipf >= highest.get(word, _COMMON_ABROAD):
                highest[word] = zipf
    return highest


def _scowl(folder: Path) -> tuple[Sizes, list[set[str]]]:
    """Each word's size, and the words that each region accepts."""
    sizes: Sizes = {}
    accepted: list[set[str]] = [set() for _ in REGIONS]
    for path in sorted(folder.iterdir()):
        spelling, size = path.name.split("-")[0], int(path.suffix[1:])
        words = [word for word in path.read_text("utf-8").split() if _LATIN_WORD.fullmatch(word)]
        if "contractions" not in path.name and size > 10:
            words = [word for word in words if not word.endswith("'s")]
        if spelling.endswith(("_2", "_3")) or "hacker" in path.name:
            size = max(size, LARGE if spelling.endswith("_2") else 80)  # Seldom used, or jokes.
        for word in words:
            sizes[word] = min(size, sizes.get(word, UNLISTED))
        for lists, region in zip(_ACCEPTED, accepted, strict=True):
            if size <= STANDARD and spelling in {"english", "special", *lists}:
                region.update(words)
    return sizes, accepted


def _regional_spellings(sizes: Sizes, accepted: list[set[str]]) -> dict[str, str]:
    """Each word that only some regions accept, with its spelling in each; "=" where that is the same."""
    rows = {}
    everywhere = set.intersection(*accepted)
    for word in set.union(*accepted) - everywhere - _NOT_REGIONAL:
        once = set(_respellings(word))
        twice = {second for first in once for second in _respellings(first)}
        spellings = []
        for region in accepted:
            others = set() if word in region else once & region or twice & region
            # A spelling that is regional itself is likelier the same word than one that all regions have.
            ranked = sorted((other in everywhere, sizes[other], other) for other in others)
            spellings.append(ranked[0][2] if ranked else "=")
        if word.islower() and set(spellings) != {"="}:
            rows[word] = " ".join(spellings)
    return rows


def _respellings(word: str) -> Iterator[str]:
    for pair in _DIFFERENCES:
        for old, new in (pair, pair[::-1]):
            for match in re.finditer(old, word):
                yield word[: match.start()] + new + word[match.end() :]


def _unaccented(sizes: Sizes, zipfs: dict[str, float]) -> Iterator[tuple[str, int]]:
    """English allows "cafe" beside "café"."""
    for word, size in sizes.items():
        plain = unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode()
        if plain != word and plain.lower() in zipfs:
            yield plain, size


def _current_words(zipfs: dict[str, float]) -> Iterator[tuple[str, int]]:
    for word in _word_list("current"):
        yield word, STANDARD
        if word.islower():
            yield from ((form, STANDARD) for form in _regular_forms(word) if form in zipfs)
            if not word.endswith(("s", "y", "x", "ch", "sh", "ed", "ing", "able", "ware", "data")):
                yield f"{word}s", STANDARD


def _from_prose(folder: Path, sizes: Sizes, zipfs: dict[str, float]) -> Sizes:
    """Words that several writers use, and that are not one slip away from a far commoner word."""
    writers: Counter[str] = Counter()
    counts: Counter[str] = Counter()
    for path in sorted(folder.glob("*.txt.xz")):
        words = Counter(_MID_SENTENCE.findall(lzma.decompress(path.read_bytes()).decode()))
        counts += words
        writers.update(words.keys())
    common = [word for word, size in sizes.items() if size <= COMMON and zipfs.get(word.lower(), 0) > 3]
    found = {}
    for word, count in writers.items():
        if count < 3 or min(sizes.get(word, UNLISTED), sizes.get(word.lower(), UNLISTED)) <= STANDARD:
            continue
        if max(counts[form] for form in (word.lower(), word.title(), word.upper())) > 3 * counts[word]:
            continue
        near = process.extract(word, common, scorer=OSA.distance, score_cutoff=1, limit=None)
        is_near = any(zipfs[other.lower()] > zipfs.get(word.lower(), 1) + 1.5 for other, *_ in near)
        if not is_near or not word.islower():
            found[word] = STANDARD
    return found


def _word_list(name: str) -> list[str]:
    return re.sub(r"#.*", "", (_LISTS / f"{name}.txt").read_text("utf-8")).split()


def _regular_forms(word: str) -> set[str]:
    """More than exist: whoever calls keeps the ones that are attested."""
    if re.search("[^aeiou]y$", word):
        return {word, f"{word[:-1]}ies", f"{word[:-1]}ied", f"{word}ing"}
    stem = word + word[-1] if re.fullmatch("[^aeiou]+[aeiou][^aeiouwxy]", word) else word.removesuffix("e")
    plural = f"{word}es" if word.endswith(("s", "x", "ch", "sh", "gro")) else f"{word}s"
    return {word, plural, f"{stem}ed", f"{stem}ing"}


if __name__ == "__main__":
    main()
