"""Reads the parameters of `/v2/check`. Those that mean nothing to Corrigo are accepted and ignored."""

from collections.abc import Iterable, Mapping

import msgspec
from werkzeug.exceptions import BadRequest

from corrigo import Category, Rule, Settings
from corrigo_web.languagetool.annotation import Piece
from corrigo_web.languagetool.names import KINDS, LANGUAGES, Language, rule_id

Parameters = Mapping[str, str]

_BY_CODE = {language.code.lower(): language for language in LANGUAGES}
_VERSION_1_NAMES = {
    "enabled": "enabledRules",
    "disabled": "disabledRules",
    "preferredvariants": "preferredVariants",
    "autodetect": "language=auto",
}


class _Data(msgspec.Struct):
    text: str | None = None
    annotation: list[Piece] | None = None


def pieces(asked: Parameters) -> list[Piece]:
    if ("text" in asked) == ("data" in asked):
        raise BadRequest("send exactly one of 'text' and 'data', as a URL-encoded form")
    if "text" in asked:
        return [Piece(text=asked["text"])]
    try:
        data = msgspec.json.decode(asked["data"], type=_Data)
    except msgspec.DecodeError as error:
        raise BadRequest(f"'data' is malformed: {error}") from None
    if (data.text is None) == (data.annotation is None):
        raise BadRequest("'data' must hold exactly one of 'text' and 'annotation'")
    return [Piece(text=data.text)] if data.annotation is None else data.annotation


def language(asked: Parameters) -> Language:
    for old, new in _VERSION_1_NAMES.items():
        if old in asked:
            raise BadRequest(f"'{old}' belongs to version 1 of the API: use '{new}'")
    if "language" not in asked:
        raise BadRequest("'language' is missing from the URL-encoded form: send 'en-US', say, or 'auto'")
    code = asked["language"].lower()
    if code == "auto":
        preferred = (variant.lower() for variant in _listed(asked, "preferredVariants"))
        code = next((variant for variant in preferred if variant in _BY_CODE), "en")
    elif "preferredVariants" in asked and "multilingual" not in asked:
        raise BadRequest("'preferredVariants' needs 'language=auto'")
    if code not in _BY_CODE:
        choices = ", ".join(language.code for language in LANGUAGES)
        raise BadRequest(f"unknown language {asked['language'][:40]!r}: choose from auto, {choices}")
    return _BY_CODE[code]


def settings(asked: Parameters, language: Language, rules: Iterable[Rule]) -> Settings:
    """Ids that are unknown here are ignored, since clients send those of LanguageTool's own rules."""
    rules_on, rules_off, kinds_on, kinds_off = (
        set(_listed(asked, name))
        for name in ("enabledRules", "disabledRules", "enabledCategories", "disabledCategories")
    )
    only = asked.get("enabledOnly") in ("true", "yes")
    if only and (rules_off or kinds_off):
        raise BadRequest("'enabledOnly' cannot go with 'disabledRules' or 'disabledCategories'")
    if only and not (rules_on or kinds_on):
        raise BadRequest("'enabledOnly' needs 'enabledRules' or 'enabledCategories'")

    def is_on(rule: Rule) -> bool:
        for name, on, off in (
            (rule_id(rule, language), rules_on, rules_off),
            (KINDS[rule.category].id, kinds_on, kinds_off),
        ):
            if name in on or name in off:
                return name not in off
        return not only and (rule.category is not Category.STYLE or asked.get("level") == "picky")

    return Settings(
        dialect=language.dialect,
        enabled=frozenset(rule.id for rule in rules if is_on(rule)),
        disabled=frozenset(Category),
    )


def _listed(asked: Parameters, name: str) -> list[str]:
    return asked.get(name, "").replace(",", " ").split()
