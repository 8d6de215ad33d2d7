"""The product's only use of the network."""

import logging
from pathlib import Path
from typing import Any

from huggingface_hub import constants, hf_hub_download
from tqdm import tqdm

from corrigo.errors import ModelError
from corrigo.models import Progress
from corrigo.models.store import Source


def download(source: Source, progress: Progress) -> Path:
    """The model's folder in the hub's own cache. Files that are there already cost no request."""

    class Reporter(tqdm):  # type: ignore[type-arg]
        def __init__(self, **options: Any) -> None:
            super().__init__(total=options.get("total"), initial=options.get("initial", 0), disable=True)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            progress(f"Downloading {source.name}", int(self.n), self.total and int(self.total))

    # The library logs each retry to the terminal.
    logger = logging.getLogger("huggingface_hub")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        paths = [
            hf_hub_download(
                source.repository, name, revision=source.revision, token=False, tqdm_class=Reporter
            )
            for name in source.files
        ]
    except Exception as error:  # The library lets its HTTP and storage clients' own errors through.
        raise ModelError(f"cannot download the model {source.name}: {_remedy(error, source)}") from error
    finally:
        logger.setLevel(level)
    return Path(paths[0]).parent


def _remedy(error: Exception, source: Source) -> str:
    if isinstance(error, OSError) and error.strerror:
        return (
            f"{error.strerror} in {constants.HF_HUB_CACHE}; set HF_HOME to a writable folder with 1 GB free"
        )
    return f"no usable answer from {constants.ENDPOINT}. Connect and try again, or {source.advice}"
