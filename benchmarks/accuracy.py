"""Scores Corrigo and its peers with ERRANT, by error type, and times them in the same run.

    python -m benchmarks.accuracy learner.jsonl web.jsonl --out results --ltex PREFIX --harper

Writes each checker's findings and a precision-recall plot to the output folder.
"""

import argparse
import json
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks import peers
from benchmarks.corpus import Case, read_cases, word_count
from benchmarks.errant_score import Score, Scorer
from corrigo import Checker, Finding, Settings, apply_fixes

CheckAll = Callable[[list[str]], list[list[Finding]]]

_WARM_UP = "This are a sentense to warm up with."
_LEAST_CONFIDENCES = (0.0, 0.5, 0.7, 0.8, 0.9)
_TYPES_SHOWN = 14


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument(
        "--ltex", type=Path, help="where conda-forge's ltex-ls is installed, to run LanguageTool"
    )
    parser.add_argument("--harper", action="store_true", help="run Harper, through harper-py")
    parser.add_argument(
        "--speed-only", action="store_true", help="time and save the findings, but do not score"
    )
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)

    checker, scorer = Checker(), Scorer()
    figure = Figure(figsize=(4 * len(options.corpora), 3.6), layout="constrained")
    with ExitStack() as stack:
        others = (
            {"LanguageTool": stack.enter_context(peers.languagetool(options.ltex))} if options.ltex else {}
        )
        others |= {"Harper": peers.harper()} if options.harper else {}
        checkers: dict[str, CheckAll] = {"Corrigo": checker.check_all}
        checkers |= {name: _each(peer) for name, peer in others.items()}
        for number, path in enumerate(options.corpora, 1):
            cases = read_cases(path)
            print(f"\n## {path.stem}\n")
            found = {
                name: _run(name, check, cases, options.out / path.stem) for name, check in checkers.items()
            }
            if not options.speed_only:
                scores = {
                    name: scorer.by_type(cases, _fixed(cases, findings)) for name, findings in found.items()
                }
                print(*_table(scores), sep="\n")
                _plot(
                    figure,
                    (len(options.corpora), number),
                    path.stem,
                    scores,
                    list(_curve(checker, scorer, cases)),
                )
    if not options.speed_only:
        figure.savefig(options.out / "precision-recall.png", dpi=110)


def _each(peer: peers.Peer) -> CheckAll:
    return lambda texts: [peer(text) for text in texts]


def _run(name: str, check: CheckAll, cases: list[Case], stem: Path) -> list[list[Finding]]:
    texts = [case["text"] for case in cases]
    check([_WARM_UP])
    began = time.perf_counter()
    found = check(texts)
    print(f"{name}: {word_count(cases) / (time.perf_counter() - began):,.0f} words a second", flush=True)
    if name != "Corrigo":
        found = [peers.errors_only(text, findings) for text, findings in zip(texts, found, strict=True)]
    with Path(f"{stem}.{name.lower()}.jsonl").open("w", encoding="utf-8") as file:
        for case, findings in zip(cases, found, strict=True):
            print(json.dumps({"id": case["id"], "findings": list(map(asdict, findings))}), file=file)
    return found


def _fixed(cases: list[Case], found: list[list[Finding]]) -> list[str]:
    return [apply_fixes(case["text"], findings) for case, findings in zip(cases, found, strict=True)]


def _curve(checker: Checker, scorer: Scorer, cases: list[Case]) -> Iterator[Score]:
    found = checker.check_all([case["text"] for case in cases], settings=Settings(sensitivity="high"))
    for least in _LEAST_CONFIDENCES:
        kept = [[finding for finding in findings if finding.confidence >= least] for findings in found]
        yield scorer.by_type(cases, _fixed(cases, kept))["ALL"]


def _table(scores: dict[str, dict[str, Score]]) -> Iterator[str]:
    ours = scores["Corrigo"]
    yield "\n| Type | Errors | " + " | ".join(f"{name} P / R / F0.5" for name in scores) + " |"
    yield "|---" * (2 + len(scores)) + "|"
    for kind in sorted(ours, key=lambda kind: -ours[kind].right - ours[kind].missed)[: _TYPES_SHOWN + 1]:
        row = [by_type.get(kind, Score(0, 0, 0)) for by_type in scores.values()]
        cells = " | ".join(f"{s.precision:.1f} / {s.recall:.1f} / {s.f_half:.1f}" for s in row)
        yield f"| {kind} | {ours[kind].right + ours[kind].missed} | {cells} |"


def _plot(
    figure: Figure,
    place: tuple[int, int],
    title: str,
    scores: dict[str, dict[str, Score]],
    curve: list[Score],
) -> None:
    axes = figure.add_subplot(
        1, *place, title=title, xlabel="Recall, %", ylabel="Precision, %", ylim=(0, 100)
    )
    axes.plot(
        [score.recall for score in curve],
        [score.precision for score in curve],
        label="Corrigo, by confidence",
    )
    for (name, by_type), marker in zip(scores.items(), "os^", strict=False):
        axes.scatter(by_type["ALL"].recall, by_type["ALL"].precision, marker=marker, label=name)
    axes.set_xlim(left=0)
    axes.grid(alpha=0.3)
    axes.legend(fontsize="small")


if __name__ == "__main__":
    main()
