"""Each way to have texts checked, started afresh and behind one signature."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from pathlib import Path

from benchmarks import peers
from benchmarks.lsp_harness import launched_session
from benchmarks.texts import written
from benchmarks.web_harness import connect, launched_server, post_check
from corrigo.document import MAX_CHARACTERS

Documents = list[list[str]]  # The paragraphs of each.
Job = Callable[[], int]  # Checks some documents and counts the findings.
# Turns documents and their format into a job, so that writing them out is not timed.
Prepare = Callable[[Documents, str], Job]
Interface = Callable[[], AbstractContextManager[Prepare]]

_FILES_A_FOLDER = 25


@contextmanager
def python() -> Iterator[Prepare]:
    with _worker("corrigo") as ask:
        yield lambda documents, format: partial(ask, _sources(documents, format), format)


@contextmanager
def command_line() -> Iterator[Prepare]:
    """A job is a whole process. Only a job that is done again finds its results in the cache."""
    with tempfile.TemporaryDirectory() as home:

        def prepare(documents: Documents, format: str) -> Job:
            folder = Path(tempfile.mkdtemp(dir=home))
            # The settings are in the cache's key, so a word of its own keeps other runs' results out.
            (folder / "corrigo-words.txt").write_text(os.urandom(8).hex())
            for number, source in enumerate(_sources(documents, format)):
                path = folder / str(number // _FILES_A_FOLDER) / f"{number}.txt"
                path.parent.mkdir(exist_ok=True)
                path.write_text(source, "utf-8")
            return partial(check, folder, format)

        def check(folder: Path, format: str) -> int:
            command = [sys.executable, "-m", "corrigo", "check", "--output", "json", "--format", format, "."]
            environment = os.environ | {"XDG_CONFIG_HOME": home}
            run = subprocess.run(command, stdout=subprocess.PIPE, cwd=folder, env=environment)
            if run.returncode not in (0, 1):
                sys.exit(f"corrigo exited with {run.returncode}")
            return len(json.loads(run.stdout))

        yield prepare


@contextmanager
def language_server() -> Iterator[Prepare]:
    with launched_session() as session:

        def check(source: str, format: str) -> int:
            session.open(source, format)
            session.finish()
            return len(session.latest)

        yield partial(_one_by_one, check)


@contextmanager
def http() -> Iterator[Prepare]:
    with launched_server("--max-characters", str(MAX_CHARACTERS)) as url, closing(connect(url)) as connection:

        def check(source: str, format: str) -> int:
            return len(json.load(post_check(connection, text=source, format=format))["findings"])

        yield partial(_one_by_one, check)


@contextmanager
def languagetool(ltex: Path) -> Iterator[Prepare]:
    with peers.languagetool(ltex) as peer:
        yield lambda documents, _: lambda: sum(len(peer(text)) for text in _paragraphs(documents))


@contextmanager
def harper() -> Iterator[Prepare]:
    with _worker("harper") as ask:
        yield lambda documents, _: partial(ask, _paragraphs(documents), "text")


@contextmanager
def _worker(library: str) -> Iterator[Callable[[list[str], str], int]]:
    command = [sys.executable, "-m", "benchmarks.worker", library]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as worker:

        def ask(texts: list[str], format: str) -> int:
            assert worker.stdout
            print(json.dumps([texts, format]), file=worker.stdin, flush=True)
            return int(worker.stdout.readline())

        yield ask


def _one_by_one(check: Callable[[str, str], int], documents: Documents, format: str) -> Job:
    sources = _sources(documents, format)
    return lambda: sum(check(source, format) for source in sources)


def _sources(documents: Documents, format: str) -> list[str]:
    return [written(paragraphs, format) for paragraphs in documents]


def _paragraphs(documents: Documents) -> list[str]:
    return [paragraph for paragraphs in documents for paragraph in paragraphs]
