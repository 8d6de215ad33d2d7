"""The JSON API's requests and replies. They are validated, and the OpenAPI document made, from these."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from corrigo import Completion, Finding, Settings
from corrigo.dictionary import parse_words
from corrigo.formats import FORMATS
from corrigo.settings import DIALECTS, SENSITIVITIES
from corrigo_web.utf16 import Utf16


def _one_of(choices: tuple[str, ...]) -> Meta:
    """Only for the document: the engine's own refusal lists the choices."""
    return Meta(extra_json_schema={"enum": list(choices)})


Names = Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=20_000)]


class CheckRequest(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A text, and what its writer wants from a check."""

    text: str
    format: Annotated[str, _one_of(FORMATS)] = "text"
    dialect: Annotated[str, _one_of(DIALECTS)] = "en"
    sensitivity: Annotated[str, _one_of(SENSITIVITIES)] = "normal"
    words: Annotated[Names, Meta(description="The writer's own dictionary.")] = ()
    enabled: Annotated[Names, Meta(description="Rule ids and category names to turn on.")] = ()
    disabled: Annotated[Names, Meta(description="Rule ids and category names to turn off.")] = ()
    offsets: Annotated[
        Literal["code-points", "utf-16"],
        Meta(description="What the request's and the reply's offsets count."),
    ] = "code-points"

    def settings(self) -> Settings:
        return Settings(
            dialect=self.dialect,
            sensitivity=self.sensitivity,
            words=parse_words("\n".join(self.words)),
            enabled=frozenset(self.enabled),
            disabled=frozenset(self.disabled),
        )

    def converter(self) -> Utf16:
        """The two counts agree on an empty text."""
        return Utf16(self.text if self.offsets == "utf-16" else "")


class CompleteRequest(CheckRequest, frozen=True, kw_only=True):
    """A text with the cursor at `offset`."""

    offset: Annotated[int, Meta(ge=0)]


class FormatRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """The name of a file of the client's. The server looks only at the name."""

    name: Annotated[str, Meta(max_length=1000)]


class Report(Struct, frozen=True):
    """The findings, in order, of the `checked` sentences out of `total`."""

    findings: list[Finding]
    checked: int
    total: int


class Completions(Struct, frozen=True):
    """Best first."""

    completions: list[Completion]


class Format(Struct, frozen=True):
    """Null if the name stands for no known format."""

    format: str | None


class Failure(Struct, frozen=True):
    """One line that names the cause."""

    error: str
