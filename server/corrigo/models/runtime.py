"""What every compiled model needs at run time: a session, and its text as vectors."""

import threading
import weakref
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from corrigo.errors import ModelError

Floats = NDArray[np.float32]

_KEPT_ROWS, _KEPT_WORDS = 3000, 8000


class Session:
    """Runs a graph on the calling thread. Any number of threads may call at once."""

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The graphs are written in their final form.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        # Both would hold on to memory for every length of sentence.
        options.enable_cpu_mem_arena = False
        options.enable_mem_pattern = False
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors have no base class of their own.
            cause = str(error).partition("\n")[0]
            raise ModelError(f"cannot load {path}; delete its folder to rebuild it ({cause})") from error

    def run(self, **inputs: NDArray[Any]) -> list[Floats]:
        outputs: list[Floats] = self._session.run(None, inputs)
        return outputs


class Vocabulary:
    """Text to pieces, and pieces to their embeddings."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.size: int = self._tokenizer.get_vocab_size(with_added_tokens=False)
        # Rows are read as needed: a mapped table would soon be resident as a whole.
        table = folder / "embeddings.f16"
        self._row_bytes = table.stat().st_size // self.size
        self._table, self._lock = table.open("rb", buffering=0), threading.Lock()
        weakref.finalize(self, self._table.close)
        self._row = lru_cache(_KEPT_ROWS)(self._read_row)
        self.pieces = lru_cache(_KEPT_WORDS)(self.split)  # For words, which recur.

    def split(self, text: str) -> tuple[int, ...]:
        """No text gives a special piece. A word's leading space belongs to its first piece."""
        # The tokenizer refuses lone surrogates.
        return tuple(self._tokenizer.encode(text.encode(errors="replace").decode()).ids)

    def text(self, piece_ids: Sequence[int]) -> str:
        text: str = self._tokenizer.decode(piece_ids)
        return text

    def embed(self, piece_ids: Sequence[int]) -> Floats:
        """Shape [1, pieces, width]."""
        rows = np.frombuffer(b"".join(map(self._row, piece_ids)), np.float16)
        return rows.astype(np.float32).reshape(1, len(piece_ids), -1)

    def _read_row(self, piece: int) -> bytes:
        with self._lock:
            self._table.seek(int(piece) * self._row_bytes)
            return self._table.read(self._row_bytes)


load_vocabulary = cache(Vocabulary)
