"""Where blocking work runs. Each kind has a thread to itself, so that none waits behind another."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from typing import TypeVar, TypeVarTuple

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class Lane(Enum):
    EDITS = "edits"
    SURVEYS = "surveys"
    COMPLETION = "completion"
    FILES = "files"
    LOADING = "loading"

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)

    async def run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Cancelling the caller drops work that has not started."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)
