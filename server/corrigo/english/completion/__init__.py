"""Word completion. Start at `Completer.complete`."""

from corrigo.english.completion.completer import Completer
from corrigo.english.completion.cursor import typed_prefix

__all__ = ["Completer", "typed_prefix"]
