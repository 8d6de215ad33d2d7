"""The tokenizer and the embedding table, which all graphs of one model share."""

import json
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from corrigo.models.runtime import Floats


def write_vocabulary(published: Path, embeddings: Floats, target: Path) -> None:
    tokenizer = json.loads((published / "tokenizer.json").read_bytes())
    # Without these, "<mask>" in a user's text is plain text, and a long text is never cut short.
    tokenizer.update(added_tokens=[], post_processor=None, truncation=None, padding=None)
    (target / "tokenizer.json").write_text(json.dumps(tokenizer, separators=(",", ":")), encoding="utf-8")
    (target / "embeddings.f16").write_bytes(embeddings.astype(np.float16).data)


def sample_pieces(published: Path) -> list[int]:
    """A paragraph of varied prose, which shows how large each of a model's channels gets."""
    text = Path(__file__).with_name("sample.txt").read_text(encoding="utf-8").strip()
    tokenizer = Tokenizer.from_file(str(published / "tokenizer.json"))
    pieces: list[int] = tokenizer.encode(text, add_special_tokens=False).ids
    return pieces
