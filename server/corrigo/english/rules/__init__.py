"""Pattern rules, read from TOML files. Start with docs/rules.md, then `book.RuleBook.check`."""

from functools import cache, lru_cache
from pathlib import Path

from corrigo.english.rules.book import RuleBook, run_examples
from corrigo.english.rules.reader import read_rules, read_toml
from corrigo.english.rules.rule import PatternRule, RuleError
from corrigo.files import Stamp, stamp

__all__ = ["RuleBook", "builtin_rules", "load_rule_book"]

_FOLDER = Path(__file__).parent


def load_rule_book(rule_files: tuple[Path, ...] = ()) -> RuleBook:
    """The built-in rules and those of the user's files: the same object until one of the files changes."""
    versions = [(path, _version(path)) for path in rule_files]
    return _load(tuple({path.resolve(): (path, version) for path, version in versions}.values()))


@cache
def builtin_rules() -> list[PatternRule]:
    return [rule for path in sorted(_FOLDER.glob("builtin/*.toml")) for rule in read_rules(path, _lists())]


@lru_cache(16)
def _load(files: tuple[tuple[Path, Stamp], ...]) -> RuleBook:
    own = [rule for path, _ in files for rule in read_rules(path, _lists())]
    for rule in own:
        run_examples(rule)
    return RuleBook([*builtin_rules(), *own])


@cache
def _lists() -> dict[str, str]:
    return read_toml(_FOLDER / "lists.toml")


def _version(path: Path) -> Stamp:
    if version := stamp(path):
        return version
    raise RuleError(path, None, "no such file")
