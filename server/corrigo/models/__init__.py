"""Pretrained transformers in int8 on ONNX Runtime.

`store` fetches and caches, `compiler` turns published weights into graphs once, and `encoder`,
`masked_lm` and `causal_lm` run them. Every run holds one text and no padding, so no result
depends on what else is being checked.
"""

import os
from collections.abc import Callable

# Both libraries report usage to their makers by default, and read these switches as they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

# Called with what is being done, how much of it is done, and the total if that is known.
Progress = Callable[[str, int, int | None], None]
