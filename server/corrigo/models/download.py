"""The product's only use of the network."""

import hashlib
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from huggingface_hub import (
    constants,
    get_hf_file_metadata,
    hf_hub_download,
    hf_hub_url,
    try_to_load_from_cache,
)
from tqdm import tqdm

from corrigo.errors import ModelError
from corrigo.models import Progress
from corrigo.models.store import Source


def download(source: Source, progress: Progress) -> Path:
    """The model's folder in the hub's own cache. Intact files that are there already cost no request."""
    for again in (False, True):
        try:
            with _quiet():
                paths = [_fetch(source, name, progress, again) for name in source.files]
            if _digest(paths) == source.sha256:
                return paths[0].parent
        except Exception as error:  # The library lets its HTTP and storage clients' own errors through.
            raise ModelError(f"cannot download the model {source.name}: {_remedy(error, source)}") from error
    raise ModelError(f"the model {source.name} arrived damaged from {constants.ENDPOINT}: {source.advice}")


def _fetch(source: Source, name: str, progress: Progress, again: bool) -> Path:
    furthest = 0

    class Reporter(tqdm):  # type: ignore[type-arg]
        def __init__(self, **options: Any) -> None:
            super().__init__(total=options.get("total"), initial=options.get("initial", 0), disable=True)

        def update(self, n: float | None = 1) -> None:
            # The library may keep two bars for a file: bytes received and bytes written.
            nonlocal furthest
            self.n += n or 0
            if self.n > furthest:
                furthest = int(self.n)
                progress(f"Downloading {source.name}", furthest, int(self.total) if self.total else None)

    known = try_to_load_from_cache(source.repository, name, revision=source.revision)
    if isinstance(known, str) and not again:
        return Path(known)
    # With no network this fails at once, whereas the download would retry for half a minute.
    etag = get_hf_file_metadata(
        hf_hub_url(source.repository, name, revision=source.revision), token=False
    ).etag
    path = hf_hub_download(
        source.repository,
        name,
        revision=source.revision,
        force_download=again,
        token=False,
        tqdm_class=Reporter,
    )
    # The library never resumes or removes what a killed download leaves. The file is whole, so none is live.
    for part in Path(path).parents[2].glob("blobs/*.incomplete"):
        if part.name.startswith(f"{etag}."):
            part.unlink(missing_ok=True)
    return Path(path)


@contextmanager
def _quiet() -> Iterator[None]:
    """The library writes retries and advice to the terminal, which belongs to the front end."""
    logger = logging.getLogger("huggingface_hub")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", module="huggingface_hub")
    try:
        yield
    finally:
        logger.setLevel(level)


def _digest(paths: list[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()


def _remedy(error: Exception, source: Source) -> str:
    if isinstance(error, OSError) and error.strerror:
        return (
            f"{error.strerror} in {constants.HF_HUB_CACHE}; set HF_HOME to a writable folder with 1 GB free"
        )
    return f"no usable answer from {constants.ENDPOINT}. Connect and try again, or {source.advice}"
