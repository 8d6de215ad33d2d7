"""Times every interface beside LanguageTool and Harper, and every format at two sizes.

    python -m benchmarks.speed CORPUS... [--ltex PREFIX] [--harper]

Each row is a new process with no results cached and the model compiled. Start-up lasts until it has checked
200 words of other text, and the wall and CPU times start there; those of the command line cover its whole
process. Memory is the sampled peak of resident memory. Child processes count, and the client does not.
The servers get a tree one file at a time, and the peers get plain text one paragraph at a time. Java is
still warming up on small inputs, so the book is the fair measure of LanguageTool's speed.

A format's ratio is the time for a chapter over the mean time for its ten tenths, each half of the comparison
in a new process, so that both have the same text.
"""

import argparse
import os
import statistics
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from benchmarks import interfaces
from benchmarks.interfaces import Documents, Interface
from benchmarks.meter import Meter
from benchmarks.texts import CORPORA_HELP, PAGE_WORDS, Prose, words_in
from corrigo.formats.names import CODE_FORMATS, FORMATS

_INTERFACES: dict[str, Interface] = {
    "python": interfaces.python,
    "cli": interfaces.command_line,
    "lsp": interfaces.language_server,
    "http": interfaces.http,
}
# How many documents, and the words in each.
_INPUTS = {"sentence": (1, 1), "page": (1, PAGE_WORDS), "book": (1, 100_000), "tree": (1000, 50)}
_CHAPTER_WORDS = 10_000
_WARM_UP_WORDS = 200
# All code goes through one reader.
_READERS = [format for format in FORMATS if format not in CODE_FORMATS or format in ("python", "rust")]


class Result(NamedTuple):
    findings: float
    start_up: float
    wall: float
    cpu: float
    peak_megabytes: float


class Bench:
    def __init__(self, corpora: Sequence[Path], scale: float, runs: int) -> None:
        self._prose, self._scale, self._runs = Prose(corpora), scale, runs
        self._warm_up = next(self._prose.pieces(_WARM_UP_WORDS))

    def documents(self, count: int, words: int) -> Documents:
        if count > 1:
            count = max(round(count * self._scale), 1)
        elif words > PAGE_WORDS:
            words = round(words * self._scale)
        return list(islice(self._prose.pieces(words, start=words_in(self._warm_up)), count))

    def measure(self, interface: Interface, format: str, *calls: Documents) -> list[Result]:
        """The medians for the calls, made in turn. The command line has a second result, from its cache."""
        runs = [list(self._run(interface, format, calls)) for _ in range(self._runs)]
        return [
            Result(*map(statistics.median, zip(*results, strict=True))) for results in zip(*runs, strict=True)
        ]

    def _run(self, interface: Interface, format: str, calls: Sequence[Documents]) -> Iterator[Result]:
        if interface is interfaces.command_line:
            with interface() as prepare:
                jobs = [prepare(documents, format) for documents in calls]
                for _cache in ("cold", "warm"):
                    with Meter() as meter:
                        yield Result(sum(job() for job in jobs), 0, *meter.lap())
            return
        with Meter() as meter, interface() as prepare:
            prepare([self._warm_up], format)()
            start_up = meter.lap().wall
            jobs = [prepare(documents, format) for documents in calls]
            meter.lap()
            yield Result(sum(job() for job in jobs), start_up, *meter.lap())


def main() -> None:
    options = _parser().parse_args()
    # An installed package has its bytecode, whereas a checkout gets it from its first runs.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    bench = Bench(options.corpora, options.scale, options.runs)
    ours = {name: _INTERFACES[name] for name in options.interfaces}
    for interface in {interfaces.python, *ours.values()}:  # This also compiles the model, if need be.
        with interface() as prepare:
            prepare(bench.documents(1, 1), "markdown")()
    others: dict[str, Interface] = {}
    if options.ltex:
        others["LanguageTool"] = partial(interfaces.languagetool, options.ltex)
    if options.harper:
        others["Harper"] = interfaces.harper
    formats = FORMATS if options.formats == ["all"] else options.formats
    crossed = formats if options.full else ["markdown"]
    rows = [*product(crossed, ours.items()), *product(["text"], others.items())]
    if options.inputs:
        _compare_interfaces(bench, options.inputs, rows)
    if formats:
        _compare_formats(bench, formats)


def _compare_interfaces(
    bench: Bench, inputs: Sequence[str], rows: Sequence[tuple[str, tuple[str, Interface]]]
) -> None:
    _heading("Input|Words|Format|Checker|Findings|Start-up, s|Wall, s|CPU, s|Peak MB|Words a second")
    for input in inputs:
        documents = bench.documents(*_INPUTS[input])
        words = sum(map(words_in, documents))
        for format, (name, interface) in rows:
            results = bench.measure(interface, format, documents)
            for label, result in zip((name, f"{name}, cached"), results, strict=False):
                start_up = f"{result.start_up:.2f}" if result.start_up else "included"
                found, speed = f"{result.findings:,.0f}", f"{words / result.wall:,.0f}"
                _row(input, f"{words:,}", format, label, found, start_up, *_costs(result), speed)


def _compare_formats(bench: Bench, formats: Sequence[str]) -> None:
    page, [chapter] = bench.documents(*_INPUTS["page"]), bench.documents(1, _CHAPTER_WORDS)
    tenths = [[chapter[part * len(chapter) // 10 : (part + 1) * len(chapter) // 10]] for part in range(10)]
    size = f"{words_in(chapter):,} words"
    _heading(f"Format|Page: wall, s|CPU, s|Peak MB|{size}: wall, s|CPU, s|Peak MB|Ratio: wall|CPU")
    for format in formats:
        measure = partial(bench.measure, interfaces.python, format)
        [small], [whole], [parts] = measure(page), measure([chapter]), measure(*tenths)
        ratios = (f"{10 * whole.wall / parts.wall:.1f}", f"{10 * whole.cpu / parts.cpu:.1f}")
        _row(format, *_costs(small), *_costs(whole), *ratios)


def _costs(result: Result) -> tuple[str, ...]:
    return f"{result.wall:.3f}", f"{result.cpu:.2f}", f"{result.peak_megabytes:,.0f}"


def _heading(titles: str) -> None:
    print()
    _row(*titles.split("|"))
    print("|---" * (titles.count("|") + 1) + "|")


def _row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("corpora", type=Path, nargs="+", metavar="CORPUS", help=CORPORA_HELP)
    add("--ltex", type=Path, help="where conda-forge's ltex-ls is installed, to run LanguageTool")
    add("--harper", action="store_true", help="run Harper, through harper-py")
    add("--interfaces", nargs="*", choices=_INTERFACES, default=list(_INTERFACES))
    add("--inputs", nargs="*", choices=_INPUTS, default=list(_INPUTS), help="none skips the first table")
    add(
        "--formats",
        nargs="*",
        choices=[*FORMATS, "all"],
        default=_READERS,
        metavar="FORMAT",
        help="or `all`; by default the markup formats and two of code; none skips the second table",
    )
    add("--full", action="store_true", help="give the first table each of the formats, not only Markdown")
    add("--scale", type=float, default=1, help="multiplies the book, the chapter and the number of files")
    add("--runs", type=int, default=1, help="the median of this many is shown")
    return parser


if __name__ == "__main__":
    main()
