"""Where the published models come from, and their compiled forms in the user's cache."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from corrigo.errors import ModelError
from corrigo.models import Progress
from corrigo.models.cache import cache_dir, cached

__all__ = ["DISTILROBERTA", "SMOLLM", "ModelStore", "Source", "cache_dir", "cached"]

# Raise this whenever the compiler's output changes.
_COMPILER_VERSION = 5


@dataclass(frozen=True, slots=True)
class Source:
    """A model on the Hugging Face hub, at a pinned revision."""

    repository: str
    revision: str
    sha256: str  # Of the files, one after another.
    files = ("config.json", "tokenizer.json", "model.safetensors")

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]

    @property
    def advice(self) -> str:
        return (
            f"run `hf download {self.repository} {' '.join(self.files)} --revision {self.revision} "
            f"--local-dir DIR/{self.name}` where there is a network, and set CORRIGO_MODEL_DIR to DIR"
        )


DISTILROBERTA = Source(
    "distilbert/distilroberta-base",
    "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b",
    "19e7cce65a95bb274c8797ba3add49b3d2db87169d84e37e7b19f28090704f11",
)
SMOLLM = Source(
    "HuggingFaceTB/SmolLM2-135M",
    "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    "4c0a0e53b284748d351a310b126eb211ec07b6b2db55fb46fdc3adbe8ecdf388",
)


class ModelStore:
    """With a `model_dir`, models come only from there and the network is never used."""

    def __init__(
        self, model_dir: Path | None = None, progress: Progress | None = None, device: str | None = None
    ) -> None:
        chosen = model_dir or os.environ.get("CORRIGO_MODEL_DIR")
        self._model_dir = Path(chosen).expanduser() if chosen else None
        self.progress, self.device = progress, device

    def published(self, source: Source) -> Path:
        """The folder with the model's files as published, downloaded if need be."""
        if self._model_dir:
            return _local_folder(self._model_dir, source)

        from corrigo.models.download import download

        return download(source, self._report)

    def compiled(self, source: Source, part: str, compiler: str, *options: object) -> Path:
        """A cached part of a model.

        `compiler` is a "module:function" that gets the published folder, the folder to fill and the options.
        """

        def build(target: Path) -> None:
            from corrigo.models.apart import run_apart

            published = self.published(source)
            task = f"Compiling {source.name}"
            self._report(task, 0, None)
            run_apart(f"compile {source.name} from {published}", compiler, published, target, *options)
            self._report(task, 1, 1)

        digest = hashlib.sha256(repr((_COMPILER_VERSION, self._identity(source))).encode())
        for option in options:
            digest.update(option.read_bytes() if isinstance(option, Path) else repr(option).encode())
        return cached(f"{source.name}-{part}-{digest.hexdigest()[:16]}", build)

    def _identity(self, source: Source) -> object:
        if not self._model_dir:
            return source.revision
        paths = [self.published(source).resolve() / name for name in source.files]
        return [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in paths]

    def _report(self, task: str, done: int, total: int | None) -> None:
        if self.progress:
            self.progress(task, done, total)


def _local_folder(model_dir: Path, source: Source) -> Path:
    # Checking needs just one model, so its files may also lie in the folder itself.
    folders = [model_dir / source.name, *([model_dir] if source is DISTILROBERTA else [])]
    for folder in folders:
        if all(os.access(folder / name, os.R_OK) for name in source.files):
            return folder
    raise ModelError(f"the model folder {model_dir} has no readable copy of {source.name}: {source.advice}")
