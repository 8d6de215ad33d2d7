"""What the layers of options add up to for one file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from corrigo.config.options import ALL_RULES, Options, Severity
from corrigo.finding import Finding
from corrigo.settings import Settings


@dataclass(frozen=True)
class Configuration:
    settings: Settings = field(default_factory=Settings)
    severities: Mapping[str, Severity] = field(default_factory=dict, hash=False)
    completion: bool = True
    excluded: bool = False
    root: Path | None = None  # The project's folder, if there is a project.
    sources: tuple[Path, ...] = ()  # The configuration files, dictionaries and rule files that were read.
    problems: tuple[str, ...] = ()  # One line for each key or file that had to be left out.

    def severity(self, finding: Finding) -> Severity:
        names = (finding.rule, finding.category, ALL_RULES)
        return next(
            (self.severities[name] for name in names if name in self.severities), Severity.INFORMATION
        )


def merge(layers: Sequence[Options], words: frozenset[str], rule_files: tuple[Path, ...]) -> Configuration:
    """Later layers win. Words add up, and switches and severities are replaced name by name."""
    default = Configuration()
    dialect, sensitivity = default.settings.dialect, default.settings.sensitivity
    completion = default.completion
    switches: dict[str, bool] = {}
    severities: dict[str, Severity] = {}
    for layer in layers:
        dialect = layer.dialect or dialect
        sensitivity = layer.sensitivity or sensitivity
        completion = completion if layer.completion is None else layer.completion
        words |= layer.words
        switches |= layer.rules
        severities |= layer.severity
    settings = Settings(
        dialect=dialect,
        words=words,
        enabled=frozenset(name for name, on in switches.items() if on),
        disabled=frozenset(name for name, on in switches.items() if not on),
        sensitivity=sensitivity,
        rule_files=rule_files,
    )
    return Configuration(settings, severities, completion)
