"""What the editor says about a document's surroundings: its folder, and its settings."""

import asyncio
from collections.abc import Mapping
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from lsprotocol import types
from pygls import uris
from pygls.exceptions import JsonRpcException

from corrigo.config import KEYS

if TYPE_CHECKING:
    from corrigo_lsp.server import Server

_SECTION = "corrigo"
_PATIENCE = 1.0  # Seconds to wait for settings. A later answer takes effect with the next refresh.

EditorTable = dict[str, object]


def path_of(uri: str) -> Path | None:
    path = uris.to_fs_path(uri)
    # Neovim calls a buffer with no name "file://".
    return Path(path) if path and Path(path).name else None


class EditorSettings:
    """Pulled settings win over pushed ones, and those over the initialization options."""

    def __init__(self, server: "Server") -> None:
        self._server = server
        self._initial: EditorTable = {}
        self._pushed: EditorTable = {}
        self._pulled: dict[str, tuple[asyncio.Task[EditorTable], float]] = {}

    def initialize(self, options: object) -> None:
        self._initial = _ours(options)

    def change(self, pushed: object) -> None:
        self._pushed = _ours(pushed, is_shared=True)
        self._pulled.clear()

    def forget(self, uri: str) -> None:
        self._pulled.pop(uri, None)

    async def of(self, uri: str) -> EditorTable:
        if not self._server.client_has("workspace.configuration"):
            return self._initial | self._pushed
        if uri not in self._pulled:
            self._pulled[uri] = asyncio.create_task(self._ask(uri)), monotonic() + _PATIENCE
        asking, deadline = self._pulled[uri]
        if not asking.done():
            await asyncio.wait([asking], timeout=deadline - monotonic())
        return self._initial | self._pushed | (asking.result() if asking.done() else {})

    async def _ask(self, uri: str) -> EditorTable:
        item = types.ConfigurationItem(scope_uri=uri, section=_SECTION)
        try:
            answers = await self._server.workspace_configuration_async(types.ConfigurationParams([item]))
        except JsonRpcException:
            return {}
        return _ours(answers[0]) if answers else {}


def _ours(value: object, *, is_shared: bool = False) -> EditorTable:
    """They come under our section's name or bare. A shared table may hold other servers' settings too."""
    if not isinstance(value, Mapping):
        return {}
    if _SECTION in value:
        return _ours(value[_SECTION])
    # Lua's empty table can arrive as a list or as an object.
    given = {key: setting for key, setting in value.items() if setting not in (None, [], {})}
    return {key: setting for key, setting in given.items() if key in KEYS or not is_shared}
