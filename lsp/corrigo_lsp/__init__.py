"""The language server, `corrigo-ls`.

`server` holds the session and `handlers` takes the protocol's messages. Each open `document` runs a `survey`
of its whole text after an edit, and a long one gets a `preview` of the edited paragraph first.
"""

import argparse
import gc
import logging
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

# Open documents hold their own sentences. A larger cache would only fill with their dead versions.
_CACHED_SENTENCES = 300


def main(arguments: Sequence[str] | None = None) -> None:
    release = version("corrigo")
    parser = argparse.ArgumentParser(prog="corrigo-ls", description="Corrigo's language server, over stdio.")
    parser.add_argument("--version", action="version", version=f"corrigo-ls {release}")
    parser.add_argument("--stdio", action="store_true", help="the only transport; some editors pass this")
    parser.add_argument("--model-dir", type=Path, metavar="DIR", help="take the models from this folder")
    model_dir = parser.parse_args(arguments).model_dir

    # Whatever a library prints, from Python or from C, goes to stderr.
    protocol_output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # pygls logs the messages that it cannot handle, and they hold the user's text.
    logging.disable()
    # The checker has its own threads, and numpy's would spin beside them. It is not imported yet.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The caches hold millions of objects and no cycles, and a full collection would stall an edit.
    gc.set_threshold(50_000, 20, 100)
    # The model gives up the interpreter's lock often, and must get it back from a survey at once.
    sys.setswitchinterval(0.0002)

    from corrigo import Checker
    from corrigo_lsp.handlers import register
    from corrigo_lsp.server import Server

    server = Server(release, Checker(model_dir=model_dir, cached_sentences=_CACHED_SENTENCES))
    register(server)
    server.start_io(stdout=protocol_output)
