"""Runs a build in a process of its own, so that a long-lived server keeps none of its memory."""

import os
import pickle
import subprocess
import sys
from contextlib import redirect_stdout
from pkgutil import resolve_name

from corrigo.errors import ModelError


def run_apart(task: str, function: str, *arguments: object) -> None:
    """Call "module:function". An OSError comes back as it is, and any other failure as a ModelError.

    multiprocessing would fork a process that has threads, or else run the user's script again.
    """
    # With -P, a module in the folder being checked cannot stand in for a library.
    child = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps((function, arguments)),
        capture_output=True,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
    )
    if child.returncode == 0:
        return
    failure = pickle.loads(child.stdout) if child.stdout else f"its process ended with {child.returncode}"
    raise failure if isinstance(failure, OSError) else ModelError(f"cannot {task} ({failure})")


def _main() -> None:
    function, arguments = pickle.load(sys.stdin.buffer)
    try:
        with redirect_stdout(sys.stderr):
            resolve_name(function)(*arguments)
    except Exception as error:  # Each library has its own errors for a file that it cannot read.
        cause = f"{type(error).__name__}: {error}".splitlines()[0]
        pickle.dump(error if isinstance(error, OSError) else cause, sys.stdout.buffer)
        sys.exit(1)


if __name__ == "__main__":
    _main()
