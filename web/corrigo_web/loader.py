"""Loads a model in the background and tells how far it has come."""

import logging
import time
from collections.abc import Callable
from threading import Event, Lock, Thread
from typing import Literal

from msgspec import Struct
from werkzeug.exceptions import ServiceUnavailable

from corrigo import CorrigoError

_RETRY_SECONDS = 30
_log = logging.getLogger(__name__)


class Health(Struct, frozen=True):
    """`detail` says what is being loaded, or why that failed; `progress` runs from 0 to 1, where known."""

    status: Literal["ready", "loading", "failed"]
    detail: str = ""
    progress: float | None = None


class Loader:
    def __init__(self, load: Callable[[Callable[[str, int, int | None], None]], None]) -> None:
        self.health = Health("loading", "Loading the model")
        self._load = load
        self._started, self._tried = Lock(), Event()

    def start(self) -> None:
        """Only the first call counts."""
        if self._started.acquire(blocking=False):
            Thread(target=self._load_until_ready, name="corrigo-loader", daemon=True).start()

    def require(self, patience: float) -> None:
        """Wait up to `patience` seconds for the model, then refuse the request."""
        self.start()
        self._tried.wait(patience)
        match self.health:
            case Health("loading"):
                raise ServiceUnavailable("the model is still loading", retry_after=2)
            case Health("failed", detail):
                raise ServiceUnavailable(detail, retry_after=_RETRY_SECONDS)

    def _load_until_ready(self) -> None:
        # A server may well start before the network is up.
        while not self._try_loading():
            time.sleep(_RETRY_SECONDS)

    def _try_loading(self) -> bool:
        try:
            self._load(self._report)
            self.health = Health("ready")
        except Exception as error:
            _log.error("%s", error, exc_info=not isinstance(error, CorrigoError))
            self.health = Health("failed", str(error))
        self._tried.set()
        return self.health.status == "ready"

    def _report(self, task: str, done: int, total: int | None) -> None:
        self.health = Health("loading", task, done / total if total else None)
