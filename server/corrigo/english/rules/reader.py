"""Reads a rule file, and says what is wrong with a faulty one."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from corrigo.english.rules.elements import ElementReader, PatternError
from corrigo.english.rules.pattern import Pattern
from corrigo.english.rules.rule import MESSAGE_NAMES, Example, PatternRule, RuleError
from corrigo.english.rules.template import check_template
from corrigo.finding import Category

_ID = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
_EDGE_SPACE = re.compile("^_|_$")
_REQUIRED = ("id", "category", "description", "message", "patterns", "examples")
_DEFAULTS = {"unless": "", "confidence": 0.9, "certain": False, "names": False}
_TYPES: dict[str, tuple[type, ...]] = {"confidence": (float, int), "certain": (bool,), "names": (bool,)}


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise RuleError(path, None, error.strerror) from error
    except (ValueError, RecursionError) as error:
        raise RuleError(path, None, error) from error


def read_rules(path: Path, shared_lists: Mapping[str, str]) -> list[PatternRule]:
    document = read_toml(path)
    lists, tables = document.pop("lists", {}), document.pop("rule", [])
    if document:
        raise RuleError(path, None, f"unknown key {min(document)!r}: a file has [lists] and [[rule]] tables")
    if not isinstance(lists, dict) or not all(isinstance(words, str) for words in lists.values()):
        raise RuleError(path, None, "each of the [lists] must be one string of words")
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise RuleError(path, None, "each rule must start with [[rule]]")
    reader, rules = ElementReader({**shared_lists, **lists}), []
    for number, table in enumerate(tables, 1):
        try:
            rules.append(_rule(path, _DEFAULTS | table, reader))
        except PatternError as error:
            name = table.get("id")
            is_named = isinstance(name, str) and name.isprintable()
            raise RuleError(path, name if is_named else f"number {number}", error) from error
    return rules


def _rule(path: Path, table: dict[str, Any], reader: ElementReader) -> PatternRule:
    _check_values(table)
    patterns = tuple(_pattern(line, reader) for line in _lines(table["patterns"]))
    examples = tuple(map(Example, _lines(table["examples"])))
    if not patterns:
        raise PatternError("it needs a pattern")
    check_template(table["message"], min(len(pattern.elements) for pattern, _ in patterns), MESSAGE_NAMES)
    if not any(example.errors for example in examples):
        raise PatternError("it needs an example with an error, marked {wrong|right}")
    unless = tuple(Pattern(line, reader) for line in _lines(table["unless"]))
    table.update(patterns=patterns, unless=unless, examples=examples, category=Category(table["category"]))
    return PatternRule(path, **table)


def _check_values(table: dict[str, Any]) -> None:
    known = (*_REQUIRED, *_DEFAULTS)
    for key, value in table.items():
        if key not in known:
            raise PatternError(f"unknown key {key!r}: choose from {', '.join(known)}")
        if type(value) not in (types := _TYPES.get(key, (str,))):
            raise PatternError(f"{key!r} must be a {types[0].__name__}, not a {type(value).__name__}")
    if missing := [key for key in _REQUIRED if key not in table]:
        raise PatternError(f"{missing[0]!r} is missing")
    categories = tuple(Category)
    if not _ID.fullmatch(table["id"]) or table["id"] in categories:
        raise PatternError("an id is small letters, digits and hyphens, and not the name of a category")
    if table["category"] not in categories:
        raise PatternError(f"unknown category {table['category']!r}: choose from {', '.join(categories)}")
    if not 0 < table["confidence"] <= 1:
        raise PatternError("'confidence' must be above 0 and at most 1")


def _pattern(line: str, reader: ElementReader) -> tuple[Pattern, tuple[str, ...]]:
    source, _, fixes = line.partition(" -> ")
    pattern = Pattern(source, reader)
    check_template(fixes, len(pattern.elements))
    return pattern, tuple(_EDGE_SPACE.sub(" ", fix.strip()) for fix in fixes.split(" | ") if fix)


def _lines(text: str) -> list[str]:
    return [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("# ")]
