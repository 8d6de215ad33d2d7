"""A spelling and grammar checker that runs on the writer's own machine."""

from corrigo.checker import Check, Checker
from corrigo.errors import CorrigoError
from corrigo.finding import Category, Completion, Finding, Rule, apply_fixes
from corrigo.settings import Settings

__all__ = [
    "Category",
    "Check",
    "Checker",
    "Completion",
    "CorrigoError",
    "Finding",
    "Rule",
    "Settings",
    "apply_fixes",
]
