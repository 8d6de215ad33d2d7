"""Times `corrigo check` as a whole process, with the model already downloaded and compiled.

    python -m benchmarks.command_line CORPUS.jsonl [--runs N] [--files N]

The corpus has lines of {"text"}. A 500-word file should take at most 1.5 s without the results cache.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

_PAGE_WORDS = 500
_SMALL_FILE_WORDS = 50


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--runs", type=int, default=5, help="the median of this many is shown")
    parser.add_argument("--files", type=int, default=1000, help="the size of the tree")
    args = parser.parse_args()
    texts = cycle(json.loads(line)["text"] for line in args.corpus.read_text("utf-8").splitlines())
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        os.environ["XDG_CONFIG_HOME"] = str(folder / "no-configuration")
        page, tree = folder / "page.txt", folder / "tree"
        page.write_text(_prose(texts, _PAGE_WORDS), "utf-8")
        for number in range(args.files):
            path = tree / str(number // 25) / f"{number}.md"
            path.parent.mkdir(parents=True, exist_ok=True)
            # The comment keeps an earlier run's results out of this one.
            path.write_text(f"<!-- {folder.name} -->\n\n{_prose(texts, _SMALL_FILE_WORDS)}", "utf-8")
        _run(str(page))
        print("| Input | Words | Results cache | Wall, s | CPU, s | Peak MB |\n|---|---|---|---|---|---|")
        _row("One file", page, "off", args.runs)
        _row("One file", page, "warm", args.runs)
        _row(f"{args.files:,} files", tree, "cold", 1)
        _row(f"{args.files:,} files", tree, "warm", args.runs)


def _prose(texts: Iterator[str], words: int) -> str:
    paragraphs = []
    while words > 0:
        paragraphs.append(next(texts))
        words -= len(paragraphs[-1].split())
    return "\n\n".join(paragraphs) + "\n"


def _row(name: str, path: Path, cache: str, runs: int) -> None:
    words = sum(len(file.read_text("utf-8").split()) for file in list(path.rglob("*.md")) or [path])
    options = ["--no-cache"] if cache == "off" else []
    wall, cpu, memory = map(
        statistics.median, zip(*(_run(*options, str(path)) for _ in range(runs)), strict=True)
    )
    print(f"| {name} | {words:,} | {cache} | {wall:.2f} | {cpu:.2f} | {memory:.0f} |", flush=True)


def _run(*arguments: str) -> tuple[float, float, float]:
    start = time.perf_counter()
    command = [sys.executable, "-m", "corrigo", "check", "--output", "json", *arguments]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"corrigo exited with {process.returncode}")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6


if __name__ == "__main__":
    main()
