"""Pretrained transformers in int8 on ONNX Runtime.

`store` fetches and caches, `compiler` turns published weights into graphs once, and `encoder`,
`masked_lm` and `causal_lm` run them. Every run holds one text and no padding, so no result
depends on what else is being checked.
"""

from collections.abc import Callable

# Called with what is being done, how much of it is done, and the total if that is known.
Progress = Callable[[str, int, int | None], None]
