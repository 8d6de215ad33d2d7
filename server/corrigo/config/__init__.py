"""One configuration for the editor and the command line. Start at `Resolver`."""

from corrigo.config.configuration import Configuration
from corrigo.config.options import KEYS, Severity
from corrigo.config.project import WATCHED_NAMES, Scope
from corrigo.config.resolver import Resolver

__all__ = ["KEYS", "WATCHED_NAMES", "Configuration", "Resolver", "Scope", "Severity"]
