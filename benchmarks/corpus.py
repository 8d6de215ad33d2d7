"""Reads evaluation sets.

A line is {"id", "text", "references": [corrected text, ...]}, or for one misspelling a text
{"id", "text", "start", "end", "correction"}.
"""

import json
from pathlib import Path
from typing import Any

Case = dict[str, Any]


def read_cases(path: Path) -> list[Case]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def references(case: Case) -> list[str]:
    text = case["text"]
    corrected: list[str] = case.get("references") or [
        text[: case["start"]] + case["correction"] + text[case["end"] :]
    ]
    return corrected


def word_count(cases: list[Case]) -> int:
    return sum(len(case["text"].split()) for case in cases)
