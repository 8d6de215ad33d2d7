"""Times the language server as an editor sees it, beside LTeX+, with the models downloaded and compiled.

    python -m benchmarks.language_server CORPUS.jsonl... [--ltex PREFIX] [--soak 10000]

The Markdown files are made of the corpora's sentences, repeated if there are too few. An edit puts a
misspelling into a sentence, and its wait ends when the client has read diagnostics that underline it.
Every file gets the same edits, with the same pauses, once its first check is over.
"""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count, cycle, islice
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

import psutil

from benchmarks.corpus import read_cases

Message = dict[str, Any]

_MISSPELLINGS = "definately tommorow recieve seperate neccessary occured beleive untill".split()
_BETWEEN_WORDS = re.compile(r"(?<=[a-z]{3} )(?=[a-z]{3})")
_SENTENCES_A_PARAGRAPH = 4
_PARAGRAPHS_A_SECTION = 8
_BETWEEN_KEYS, _GIVE_UP = 0.12, 10.0  # Seconds.
_BETWEEN_EDITS = (0.15, 1.0)  # So that some edits meet the work that the one before left.


class Session:
    """A bare client with one document. A typed one would read diagnostics more slowly than an editor."""

    def __init__(self, process: subprocess.Popen[bytes], uri: str, lines: list[str]) -> None:
        assert process.stdin and process.stdout
        self._process, self._input, self._output = psutil.Process(process.pid), process.stdin, process.stdout
        self._uri, self.lines = uri, list(lines)
        self._numbers = count(1)
        self._inbox: SimpleQueue[Message] = SimpleQueue()
        self._writing = threading.Lock()
        threading.Thread(target=self._read, daemon=True).start()
        offered = {"workspace": {"configuration": True}}
        answer = self.request(
            "initialize", {"processId": os.getpid(), "rootUri": None, "capabilities": offered}
        )
        sync = answer["capabilities"]["textDocumentSync"]
        self._is_incremental = (sync["change"] if isinstance(sync, dict) else sync) == 2
        self._send(method="initialized", params={})
        item = {"uri": uri, "languageId": "markdown", "version": 0, "text": "\n".join(lines)}
        self._send(method="textDocument/didOpen", params={"textDocument": item})

    def request(self, method: str, params: Message) -> Any:
        number = next(self._numbers)
        self._send(id=number, method=method, params=params)
        return self._wait_for(lambda message: message.get("id") == number, 300)["result"]

    def edit(self, line: int, start: int, end: int, inserted: str) -> None:
        where = {"start": self.position(line, start), "end": self.position(line, end)}
        self.lines[line] = self.lines[line][:start] + inserted + self.lines[line][end:]
        change = (
            {"range": where, "text": inserted} if self._is_incremental else {"text": "\n".join(self.lines)}
        )
        document = {"uri": self._uri, "version": next(self._numbers)}
        self._send(
            method="textDocument/didChange", params={"textDocument": document, "contentChanges": [change]}
        )

    def complete(self, line: int) -> Any:
        where = self.position(line, len(self.lines[line]))
        return self.request(
            "textDocument/completion", {"textDocument": {"uri": self._uri}, "position": where}
        )

    def position(self, line: int, column: int) -> Message:
        return {"line": line, "character": len(self.lines[line][:column].encode("utf-16-le")) // 2}

    def diagnostics(self, wanted: Callable[[list[Message]], object], seconds: float) -> list[Message]:
        def matches(message: Message) -> object:
            is_ours = message.get("method") == "textDocument/publishDiagnostics"
            return is_ours and wanted(message["params"]["diagnostics"])

        found: list[Message] = self._wait_for(matches, seconds)["params"]["diagnostics"]
        return found

    def settle(self) -> None:
        """Wait until the server has no work left."""
        while self._process.cpu_percent(interval=1.0) > 1.5:
            pass

    def megabytes(self) -> float:
        return sum(each.memory_info().rss for each in (self._process, *self._process.children(True))) / 1e6

    def _wait_for(self, matches: Callable[[Message], object], seconds: float) -> Message:
        deadline = time.perf_counter() + seconds
        while not matches(message := self._inbox.get(timeout=max(deadline - time.perf_counter(), 0))):
            pass
        return message

    def _send(self, **fields: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", **fields}).encode()
        with self._writing:
            self._input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            self._input.flush()

    def _read(self) -> None:
        length = 0
        for header in self._output:
            if header.startswith(b"Content-Length:"):
                length = int(header.split(b":")[1])
            elif header == b"\r\n":
                message = json.loads(self._output.read(length))
                if "method" in message and "id" in message:
                    is_settings = message["method"] == "workspace/configuration"
                    self._send(id=message["id"], result=[{}] if is_settings else None)
                else:
                    self._inbox.put(message)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--ltex", type=Path, help="where conda-forge's ltex-ls is installed")
    parser.add_argument("--words", type=int, default=10_000, help="the long file has ten times as many")
    parser.add_argument("--edits", type=int, default=15)
    parser.add_argument("--soak", type=int, default=0, metavar="N", help="also watch the memory over N edits")
    options = parser.parse_args()
    sentences = [" ".join(case["text"].split()) for path in options.corpora for case in read_cases(path)]
    short, long = (_markdown(sentences, words) for words in (options.words, 10 * options.words))
    prose = [number for number, line in enumerate(short) if _BETWEEN_WORDS.search(line)]
    edited = random.Random(0).sample(prose, options.edits)
    corrigo = [str(Path(sys.executable).with_name("corrigo-ls"))]

    print("| Server | Words | Diagnostics | First underline, s | Edit, median ms | Worst | Resident MB |")
    print("|---|---|---|---|---|---|---|")
    if options.ltex:
        with _measured(
            "LTeX+", [str(options.ltex / "libexec/ltex-ls/bin/ltex-ls-plus")], short, edited, options.ltex
        ):
            pass
    with _measured("Corrigo", corrigo, long, edited):
        pass
    with _measured("Corrigo", corrigo, short, edited) as session:
        waits = _completion_waits(session, sentences[-1 - options.edits // 4 :])
        print(
            f"\nCompletion: median {statistics.median(waits):.0f} ms over {len(waits)} keystrokes, ", end=""
        )
        print(f"worst {max(waits):.0f} ms; {session.megabytes():.0f} MB resident with its model")
        if options.soak:
            print("Resident MB over the edits:", *(f"{mb:.0f}" for mb in _soak(session, prose, options.soak)))


def _markdown(sentences: Sequence[str], words: int) -> list[str]:
    source, lines = cycle(sentences), list[str]()
    for number in count():
        if number % _PARAGRAPHS_A_SECTION == 0:
            lines += [f"## Section {number // _PARAGRAPHS_A_SECTION + 1}", ""]
        lines += [" ".join(islice(source, _SENTENCES_A_PARAGRAPH)), ""]
        if (words := words - len(lines[-2].split())) <= 0:
            break
    return [*lines, ""]


@contextmanager
def _measured(
    name: str, command: list[str], lines: list[str], edited: list[int], java: Path | None = None
) -> Iterator[Session]:
    """Print a server's row, and leave it running."""
    with tempfile.TemporaryDirectory() as folder:
        environment = (
            os.environ | {"XDG_CONFIG_HOME": folder} | ({"JAVACMD": f"{java}/bin/java"} if java else {})
        )
        started = time.perf_counter()
        pipe = subprocess.PIPE
        process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment
        )
        try:
            session = Session(process, Path(folder, "text.md").as_uri(), lines)
            session.diagnostics(len, 600)
            first = time.perf_counter() - started
            session.settle()
            results = [_edit(session, line, word) for line, word in zip(edited, cycle(_MISSPELLINGS))]
            waits = [wait for wait, _ in results]
            print(
                f"| {name} | {sum(len(line.split()) for line in lines):,} | {max(n for _, n in results):,} "
                f"| {first:.2f} | {statistics.median(waits):.0f} | {max(waits):.0f} "
                f"| {session.megabytes():.0f} |",
                flush=True,
            )
            yield session
        finally:
            process.kill()
            process.wait()


def _edit(session: Session, line: int, word: str) -> tuple[float, int]:
    """The wait in milliseconds, and the number of diagnostics. A missed word counts as the longest wait."""
    gaps = [gap.start() for gap in _BETWEEN_WORDS.finditer(session.lines[line])]
    column = gaps[len(gaps) // 2]
    where = session.position(line, column)
    started = time.perf_counter()
    session.edit(line, column, column, f"{word} ")
    try:
        found = session.diagnostics(lambda found: any(d["range"]["start"] == where for d in found), _GIVE_UP)
    except Empty:
        found = []
    wait = time.perf_counter() - started
    time.sleep(random.Random(line).uniform(*_BETWEEN_EDITS))
    return 1000 * wait, len(found)


def _completion_waits(session: Session, sentences: Sequence[str]) -> list[float]:
    """Type a last paragraph, and ask for words after each of a word's first three letters."""
    line, waits = len(session.lines) - 1, []

    def type_on(text: str) -> None:
        session.edit(line, len(session.lines[line]), len(session.lines[line]), text)

    type_on("Th")
    deadline = time.perf_counter() + 300
    while not session.complete(line)["items"]:
        if time.perf_counter() > deadline:
            sys.exit("the completion model did not load")
        time.sleep(0.5)
    type_on("en: ")
    session.settle()
    for word in " ".join(sentences).split()[:40]:
        letters = word[:3] if word.isalpha() else ""
        for letter in letters:
            started = time.perf_counter()
            type_on(letter)
            session.complete(line)
            waits.append(1000 * (time.perf_counter() - started))
            time.sleep(_BETWEEN_KEYS)
        type_on(f"{word[len(letters) :]} ")
        time.sleep(_BETWEEN_KEYS)
    return waits


def _soak(session: Session, prose: list[int], edits: int) -> Iterator[float]:
    """Each edit makes a sentence that the server has not seen. Yields the memory after each tenth of them."""
    chance = random.Random(1)
    for number in range(1, edits + 1):
        line = chance.choice(prose)
        column = chance.randrange(len(session.lines[line]))
        session.edit(line, column, column + 1, chance.choice("abcdefghijklmnopqrstuvwxyz "))
        session.diagnostics(lambda _: True, _GIVE_UP)
        if number % max(edits // 10, 1) == 0:
            yield session.megabytes()


if __name__ == "__main__":
    main()
