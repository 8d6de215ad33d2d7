"""What the operator of a server chooses. No request can change any of it."""

from dataclasses import dataclass

# An emoji takes 12 bytes when escaped for JSON or a form; the rest is for annotations and word lists.
_BYTES_PER_CHARACTER = 16
_SPARE_BYTES = 100_000


@dataclass(frozen=True, slots=True)
class Options:
    max_characters: int = 250_000
    queue: int = 48
    completion: bool = True
    origins: tuple[str, ...] = ()  # Patterns for the other origins that browsers may call from.
    hosts: tuple[str, ...] = ()  # Patterns for the names that the server answers to, beside localhost.

    @property
    def max_bytes(self) -> int:
        return self.max_characters * _BYTES_PER_CHARACTER + _SPARE_BYTES
