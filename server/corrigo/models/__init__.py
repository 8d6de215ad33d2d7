"""Pretrained transformers in int8 on ONNX Runtime.

`store` fetches and caches, `compiler` turns published weights into graphs once, and `encoder`,
`masked_lm` and `causal_lm` run them. Every run holds one text and no padding, so no result
depends on what else is being checked. `on_device` runs the first two in torch instead.
"""

import os
from collections.abc import Callable

# Both libraries report usage to their makers by default, and read these switches as they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

# Called with what is being done, how much of it is done, and the total if that is known.
Progress = Callable[[str, int, int | None], None]


def workers(device: str | None) -> int:
    """How many threads should call the models. On a device, their calls make up a batch."""
    # The spare one keeps a core busy while another waits for the interpreter's lock.
    return 64 if device else min((os.cpu_count() or 1) + 1, 8)
