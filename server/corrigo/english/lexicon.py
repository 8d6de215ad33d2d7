"""The words of English: how they are written, how common they are, and in which dialects."""

import lzma
from collections.abc import Iterable
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from corrigo.english.disk_table import DiskTable, MappedTable
from corrigo.models.apart import run_apart
from corrigo.models.store import cached
from corrigo.settings import DIALECTS

SOURCE = Path(__file__).parent / "data" / "lexicon.tsv.xz"
REGIONS = DIALECTS[1:]
_VERSION = 2  # Raise this whenever the compiled files change.

# Sizes are SCOWL's: that of the smallest dictionary that lists the word.
COMMON = 50
STANDARD = 60  # What spelling checkers usually accept.
LARGE = 70
UNLISTED = 100


class Entry(NamedTuple):
    """What is known of a string of letters, whatever its case. Frequencies are on the Zipf scale."""

    zipf: float = 0.0  # In English as people write it, so names and misspellings have one too.
    foreign_zipf: float = 0.0  # In the other language that uses it most, if it is common there.
    forms: tuple[tuple[str, int], ...] = ()  # Each listed way to capitalise it with its size, smallest first.
    regional: tuple[str, ...] = ()  # If some region spells it otherwise, its spelling in each of REGIONS.
    offensive: bool = False

    @property
    def size(self) -> int:
        return self.forms[0][1] if self.forms else UNLISTED

    @property
    def is_offered(self) -> bool:
        """Whether a writer is at all likely to have meant it."""
        if not self.forms:
            return False
        form = self.forms[0][0]
        if self.size <= STANDARD:
            return self.zipf > 0 or form.islower()
        if self.size <= LARGE:
            return self.zipf >= 1.3
        # The largest lists have names, and old spellings that today are only typed by mistake.
        return self.zipf >= 2.5 and not form.islower()

    def size_as(self, word: str) -> int:
        """The size of the smallest dictionary that allows these capitals."""
        for form, size in self.forms:
            if word == form or word.isupper() or word == form[0].upper() + form[1:]:
                return size
        return UNLISTED


_UNKNOWN = Entry()


class Lexicon:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # A fifth of the rows serve nearly every look-up.
        self._usual, self._rare = MappedTable(folder / "usual"), DiskTable(folder / "rare")
        self.entry = lru_cache(10_000)(self._entry)

    def knows(self, word: str, dialect: str = "en") -> bool:
        """Whether `word`, with these capitals, is a dictionary word or the possessive of one."""
        word = word[:-2] if word[-2:] in ("'s", "'S") and not self.entry(word).forms else word
        return self.entry(word).size_as(word) <= LARGE and self.spelling_in(word, dialect) == word.lower()

    def is_standard(self, word: str) -> bool:
        """Whether the usual dictionaries list it, in any case. Quick to refuse a string that is no word."""
        return bool(self._usual.get(word.lower())) and self.entry(word).size <= STANDARD

    def zipf(self, word: str) -> float:
        """log10 of its occurrences in a billion words; 0 if it was never seen."""
        return self.entry(word).zipf

    def is_offensive(self, word: str) -> bool:
        return self.entry(word.removesuffix("'s")).offensive

    def spelling_in(self, word: str, dialect: str) -> str:
        """How `dialect` spells the word, in lower case."""
        regional = self.entry(word).regional
        return regional[REGIONS.index(dialect)] if regional and dialect in REGIONS else word.lower()

    def words(self) -> Iterable[str]:
        """The words worth offering, in their usual case, commonest first. Offensive ones are among them."""
        return (self.folder / "words").read_text("utf-8").split()

    def _entry(self, word: str) -> Entry:
        key = word.lower()
        row = self._usual.get(key) or self._rare.get(key)
        return _parse(key, row) if row else _UNKNOWN


@cache
def load_lexicon() -> Lexicon:
    build = partial(run_apart, "compile the lexicon", f"{__name__}:_compile")
    return Lexicon(cached(f"lexicon-{_VERSION}-{crc32(SOURCE.read_bytes()):08x}", build))


def _parse(key: str, row: str) -> Entry:
    """A form is its size, then nothing for the key itself, "^" for the key with a capital, or its text."""
    zipf, foreign_zipf, forms, regional, offensive = row.split("\t")
    return Entry(
        int(zipf or 0) / 10,
        int(foreign_zipf or 0) / 10,
        tuple([(form[2:].replace("^", key.capitalize()) or key, int(form[:2])) for form in forms.split()]),
        tuple(regional.replace("=", key).split()) if regional else (),
        bool(offensive),
    )


def _compile(folder: Path) -> None:
    with lzma.open(SOURCE, "rt", encoding="utf-8") as lines:
        rows = dict(line.rstrip("\n").split("\t", 1) for line in lines)
    entries = ((key, _parse(key, row)) for key, row in rows.items())
    usual = {key: entry for key, entry in entries if entry.size <= STANDARD or entry.is_offered}
    DiskTable.write(folder / "usual", {key: rows.pop(key) for key in usual})
    DiskTable.write(folder / "rare", rows)
    offered = sorted((-entry.zipf, entry.forms[0][0]) for entry in usual.values() if entry.is_offered)
    (folder / "words").write_text("\n".join(word for _, word in offered), "utf-8")
