"""Model-written, model-labelled inputs, each modelled on a public bug report against another checker."""

import json
from pathlib import Path

import pytest

from corrigo import Settings, apply_fixes
from corrigo.formats import format_of

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(checker, case):
    settings = Settings(dialect=case["dialect"])
    findings = checker.check(case["text"], format=format_of(case["filename"]), settings=settings)
    if case["text"] == case["fixed"]:
        assert findings == []
    assert apply_fixes(case["text"], findings) == case["fixed"]
