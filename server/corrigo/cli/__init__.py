"""The `corrigo` command."""

import atexit
import gc
import io
import os
import sys
import traceback
from collections.abc import Sequence

from corrigo.cli import accept, check, fix, rules
from corrigo.cli.arguments import parse_arguments
from corrigo.cli.terminal import Exit, complain
from corrigo.errors import CorrigoError

_COMMANDS = {"check": check.run, "fix": fix.run, "accept": accept.run, "rules": rules.run}


def main(arguments: Sequence[str] | None = None) -> int:
    # The checker has its own threads, and numpy's would spin beside them. It is not imported yet.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Collecting the model's objects on the way out takes a tenth of a second.
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    options = parse_arguments(arguments)
    try:
        status = _COMMANDS[options.command](options)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        # Drafts are cleared away by now. A normal exit would wait for the checker's threads.
        os._exit(Exit.INTERRUPTED)
    except BrokenPipeError:
        _drop_output()
        return Exit.PIPE_CLOSED
    except CorrigoError as error:
        complain(str(error))
    except OSError as error:
        complain(str(error))
        _drop_output()
    except Exception:
        # Left to Python, a crash would exit with 1, which means "findings".
        traceback.print_exc()
    return Exit.ERROR


def _drop_output() -> None:
    """Python flushes once more on its way out, and would complain of the same fault."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
