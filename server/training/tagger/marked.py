"""Text with its errors marked, and the files that hold it."""

import json
import lzma
import re
import zlib
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from corrigo.english.tokens import tokenize
from corrigo.normalise import normalise
from corrigo.prose import OPAQUE

WRITTEN = Path(__file__).parents[1] / "written"
_MARK = re.compile(r"\{([^{}|]*)\|([^{}|]*)\}")
_LONGEST_HUMAN_TEXT = 160  # The longer ones are revisions that leave most errors in place.
_CODE = re.compile(r"`[^`]+`")


class Segment(NamedTuple):
    wrong: str
    right: str


Marked = list[Segment]


def wrong_text(marked: Marked) -> str:
    return "".join(segment.wrong for segment in marked)


def right_text(marked: Marked) -> str:
    return "".join(segment.right for segment in marked)


def parse(line: str) -> Marked:
    """Read "He {go|goes} home." Text in backticks is code."""
    parts = _MARK.split(normalise(_CODE.sub(OPAQUE, line)).text)
    marked = [Segment(parts[0], parts[0])]
    for wrong, right, same in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        marked += [Segment(wrong, right), Segment(same, same)]
    return marked


def is_held_out(text: str) -> bool:
    """One text in twelve is never trained on, and serves for validation and calibration."""
    return zlib.crc32(text.encode()) % 12 == 0


def written(held_out: bool) -> list[Marked]:
    lines = [line for path in sorted(WRITTEN.glob("*.txt")) for line in path.read_text("utf-8").splitlines()]
    parsed = (parse(line) for line in lines if line and is_held_out(line) == held_out)
    return [marked for marked in parsed if not re.search("[{}|]", wrong_text(marked))]


def human(data: Path, held_out: bool) -> list[Marked]:
    pairs = map(json.loads, (data / "human-errors.jsonl").read_text("utf-8").splitlines())
    return [
        _compare(_tidy(pair["text"]), _tidy(pair["corrected"]))
        for pair in pairs
        if is_held_out(pair["text"]) == held_out and len(pair["text"]) <= _LONGEST_HUMAN_TEXT
    ]


def prose(data: Path, held_out: bool) -> Iterator[tuple[str, list[str]]]:
    """Each source's name with its clean paragraphs."""
    for path in sorted((data / "prose").glob("*.txt.xz")):
        lines = lzma.decompress(path.read_bytes()).decode().splitlines()
        yield path.name.removesuffix(".txt.xz"), [line for line in lines if is_held_out(line) == held_out]


def _tidy(text: str) -> str:
    """IteraTeR leaves a space where an edit met punctuation."""
    return re.sub(r" +(?=[,.;:?!)]|'s\b| )", "", normalise(text).text).strip()


def _compare(wrong: str, right: str) -> Marked:
    old, new = _with_spaces(wrong), _with_spaces(right)
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [Segment("".join(old[a:b]), "".join(new[c:d])) for _, a, b, c, d in blocks]


def _with_spaces(text: str) -> list[str]:
    ends = [0, *(token.end for token in tokenize(text))]
    return [text[start:end] for start, end in pairwise(ends)]
