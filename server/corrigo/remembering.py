"""A cache for the parts of a document that an edit leaves alone."""

from collections.abc import Callable
from threading import Lock
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache, cached

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def remembering(
    function: Callable[Arguments, Result], budget: int, weigh: Callable[[Result], int]
) -> Callable[Arguments, Result]:
    """It remembers its latest results up to a total weight, and any other for as long as that is in use."""
    latest = cached(LRUCache(budget, weigh), lock=Lock())(function)
    return cached(WeakValueDictionary(), lock=Lock())(latest)
