"""A bare client for a language server. A typed one would read diagnostics more slowly than an editor."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from typing import Any

Message = dict[str, Any]

CORRIGO = [str(Path(sys.executable).with_name("corrigo-ls"))]
_PATIENCE = 600  # Seconds.
_OFFERED = {"workspace": {"configuration": True}, "window": {"workDoneProgress": True}}
_ANSWERS = {"workspace/configuration": [{}], "workspace/applyEdit": {"applied": False}}


class Session:
    """It has one document open at a time."""

    def __init__(self, process: "subprocess.Popen[bytes]", folder: Path) -> None:
        assert process.stdin and process.stdout
        self._input, self._output, self._folder = process.stdin, process.stdout, folder
        self.uri, self._version = "", 0
        self.lines: list[str] = []
        self.latest: list[Message] = []  # The diagnostics last read.
        self._numbers = count(1)
        self._inbox: SimpleQueue[Message | None] = SimpleQueue()
        self._writing, self._has_loaded = threading.Lock(), False
        threading.Thread(target=self._read, daemon=True).start()
        answer = self.request("initialize", processId=os.getpid(), rootUri=None, capabilities=_OFFERED)
        sync = answer["capabilities"]["textDocumentSync"]
        self._is_incremental = (sync["change"] if isinstance(sync, dict) else sync) == 2
        self._notify("initialized")

    def request(self, method: str, **params: object) -> Any:
        number = next(self._numbers)
        self._send(id=number, method=method, params=params)
        return self._wait_for(lambda message: message.get("id") == number)["result"]

    def open(self, text: str, language: str) -> None:
        if self.uri:
            self._notify("textDocument/didClose", textDocument={"uri": self.uri})
        self._version, self.lines = next(self._numbers), text.split("\n")
        self.uri = (self._folder / f"text{self._version}").as_uri()
        item = {"uri": self.uri, "languageId": language, "version": self._version, "text": text}
        self._notify("textDocument/didOpen", textDocument=item)

    def edit(self, line: int, start: int, end: int, inserted: str) -> None:
        where = {"start": self.position(line, start), "end": self.position(line, end)}
        self.lines[line] = self.lines[line][:start] + inserted + self.lines[line][end:]
        change = (
            {"range": where, "text": inserted} if self._is_incremental else {"text": "\n".join(self.lines)}
        )
        self._version = next(self._numbers)
        document = {"uri": self.uri, "version": self._version}
        self._notify("textDocument/didChange", textDocument=document, contentChanges=[change])

    def complete(self, line: int) -> Any:
        where = self.position(line, len(self.lines[line]))
        return self.request("textDocument/completion", textDocument={"uri": self.uri}, position=where)

    def position(self, line: int, column: int) -> Message:
        return {"line": line, "character": len(self.lines[line][:column].encode("utf-16-le")) // 2}

    def diagnostics(self, wanted: Callable[[list[Message]], object], seconds: float = _PATIENCE) -> None:
        """Wait for such diagnostics of the present text, or raise `queue.Empty`."""

        def matches(message: Message) -> object:
            is_ours = message.get("method") == "textDocument/publishDiagnostics"
            is_new = is_ours and message["params"].get("version") in (None, self._version)
            return is_new and wanted(self.latest)

        self._wait_for(matches, seconds)

    def finish(self) -> None:
        """Wait for Corrigo's last word on the text, which its command to fix all has to wait for too."""
        if not self._has_loaded:
            self._wait_for(lambda _: self._has_loaded)
        self.request("workspace/executeCommand", command="corrigo.fixAll", arguments=[self.uri])

    def _wait_for(self, matches: Callable[[Message], object], seconds: float = _PATIENCE) -> Message:
        deadline = time.perf_counter() + seconds
        while message := self._inbox.get(timeout=max(deadline - time.perf_counter(), 0)):
            match message:
                case {"method": "textDocument/publishDiagnostics", "params": {"diagnostics": found}}:
                    self.latest = found
                case {"method": "$/progress", "params": {"value": {"kind": "end"}}}:
                    self._has_loaded = True
                case {"method": "window/showMessage", "params": {"message": warning}}:
                    print(warning, file=sys.stderr)
            if matches(message):
                return message
        sys.exit("the language server has ended")

    def _notify(self, method: str, **params: object) -> None:
        self._send(method=method, params=params)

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
                    self._send(id=message["id"], result=_ANSWERS.get(message["method"]))
                else:
                    self._inbox.put(message)
        self._inbox.put(None)


@contextmanager
def launched_session(command: Sequence[str] = CORRIGO, **variables: str) -> Iterator[Session]:
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"XDG_CONFIG_HOME": folder} | variables
        pipe = subprocess.PIPE
        process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment
        )
        try:
            yield Session(process, Path(folder))
        finally:
            process.kill()
            process.wait()
