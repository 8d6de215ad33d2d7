"""Shares one checker fairly among requests.

Each request hands the checker's workers a few sentences and waits for them before it hands over more. The
workers serve in order of arrival, so requests take turns and a short text passes a long one.
"""

from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from threading import Semaphore

from flask import request
from werkzeug.exceptions import BadRequest, NotFound, RequestEntityTooLarge, ServiceUnavailable

from corrigo import Check, Checker, Completion, Settings
from corrigo_web.loader import Loader
from corrigo_web.options import Options

_LONG_TEXT = 20_000  # Characters. Long texts may fill only a quarter of the queue.
_LOADING_PATIENCE = 5.0  # Seconds; enough for a model that is already compiled.


class Service:
    def __init__(self, checker: Checker, options: Options) -> None:
        self.checker, self.options = checker, options
        self.rules = {rule.id: rule for rule in checker.rules(Settings())}
        self.model, self._completion_model = Loader(checker.load), Loader(checker.load_completion)
        self._places = Semaphore(options.queue)
        self._long_places = Semaphore(max(options.queue // 4, 1))

    def check(self, text: str, format: str, settings: Settings) -> Check:
        *_, check = self.steps(text, format, settings)
        return check

    def steps(self, text: str, format: str, settings: Settings) -> Generator[Check, None, None]:
        """The check when it begins and after each step. It holds a place in the queue until it is closed."""
        has_left = request.environ.get("waitress.client_disconnected", lambda: False)
        with self._place_for(text):
            check = self.checker.begin(text, format=format, settings=settings)
            self.model.require(_LOADING_PATIENCE)
            yield check
            while not check.done:
                if has_left():
                    raise BadRequest("the client closed the connection")
                check.step()
                yield check

    def complete(self, text: str, offset: int, format: str, settings: Settings) -> list[Completion]:
        if not self.options.completion:
            raise NotFound("word completion is turned off on this server")
        with self._place_for(text):
            self._completion_model.require(patience=0)  # A late suggestion is of no use.
            return self.checker.complete(text, offset, format=format, settings=settings)

    def body(self) -> bytes:
        try:
            return request.get_data(cache=False)
        except RequestEntityTooLarge:
            raise RequestEntityTooLarge(
                f"the request is over {self.options.max_bytes:,} bytes; "
                f"the limit for a text is {self.options.max_characters:,} characters"
            ) from None

    def limit(self, characters: int) -> None:
        if characters > self.options.max_characters:
            raise RequestEntityTooLarge(
                f"the text has {characters:,} characters and the limit is {self.options.max_characters:,}"
            )

    @contextmanager
    def _place_for(self, text: str) -> Iterator[None]:
        self.limit(len(text))
        with ExitStack() as taken:
            for places in (self._long_places, self._places) if len(text) > _LONG_TEXT else (self._places,):
                if not places.acquire(blocking=False):
                    raise ServiceUnavailable("the server is busy; try again in a moment", retry_after=1)
                taken.callback(places.release)
            yield
