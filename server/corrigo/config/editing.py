"""Changes a configuration file and keeps its comments and layout."""

from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

from corrigo import files
from corrigo.config.project import PYPROJECT_NAME, parse_toml
from corrigo.errors import InputError


def switch_off(path: Path, rule: str) -> None:
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    keys = ("tool", "corrigo") if path.name == PYPROJECT_NAME else ()
    refusal = InputError(f"{path}: cannot edit this file safely; set rules.{rule} = false by hand")

    def switched(document: MutableMapping[str, Any]) -> MutableMapping[str, Any]:
        table = document
        for key in keys:
            table = table[key]
        if "rules" not in table:
            # Our table in a pyproject.toml may be inline or dotted, where no header can follow.
            table["rules"] = tomlkit.inline_table() if keys else {}
        table["rules"][rule] = False
        return document

    def edited(text: str) -> str:
        try:
            expected = switched(parse_toml(text, path))
            result = tomlkit.dumps(switched(tomlkit.parse(text)))
            # Where a table is spread over dotted keys, a new header can capture the keys after it.
            if parse_toml(result, path) != expected:
                raise refusal
        except (KeyError, TypeError, TOMLKitError) as error:
            raise refusal from error
        return result

    files.update_text(path, edited)
