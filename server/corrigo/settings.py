"""What one user or project wants from a check."""

from dataclasses import dataclass
from pathlib import Path

from corrigo.errors import InputError
from corrigo.finding import Category

DIALECTS = ("en", "en-US", "en-GB", "en-CA", "en-AU")
SENSITIVITIES = ("low", "normal", "high")


@dataclass(frozen=True, slots=True)
class Settings:
    """`enabled` and `disabled` hold rule ids and category names; a rule's own switch wins."""

    dialect: str = "en"
    words: frozenset[str] = frozenset()
    enabled: frozenset[str] = frozenset()
    disabled: frozenset[str] = frozenset()
    sensitivity: str = "normal"
    rule_files: tuple[Path, ...] = ()

    def __post_init__(self) -> None:
        if self.dialect not in DIALECTS:
            raise InputError(f"unknown dialect {self.dialect!r}: choose from {', '.join(DIALECTS)}")
        if self.sensitivity not in SENSITIVITIES:
            raise InputError(
                f"unknown sensitivity {self.sensitivity!r}: choose from {', '.join(SENSITIVITIES)}"
            )
        # Settings are cache keys, and callers pass lists and sets.
        for name in ("words", "enabled", "disabled"):
            object.__setattr__(self, name, frozenset(getattr(self, name)))
        object.__setattr__(self, "rule_files", tuple(map(Path, self.rule_files)))

    def allows(self, rule: str, category: Category) -> bool:
        for name in (rule, category):
            if name in self.disabled:
                return False
            if name in self.enabled:
                return True
        return category is not Category.STYLE
