"""Lets diagnostics out as ready-made JSON.

Every edit sends all of a document's diagnostics again. lsprotocol would take longer to write a thousand of
them than the model takes over the edited sentence, so each is written once and kept.
"""

import json
from typing import Any

from lsprotocol import types
from pygls.protocol import LanguageServerProtocol


class Json(str):
    """A value that is already written."""


def json_object(**fields: object) -> Json:
    members = (f'"{name}":{v if isinstance(v, Json) else json.dumps(v)}' for name, v in fields.items())
    return Json(f"{{{','.join(members)}}}")


class Protocol(LanguageServerProtocol):
    def send_json(self, **fields: object) -> None:
        body = json_object(jsonrpc=self.VERSION, **fields).encode()
        if self.writer:
            self.writer.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def _execute_handler(self, msg_id: str | int, *arguments: Any, **options: Any) -> None:
        """pygls keeps the future of every notification and command for ever, as it sends them no reply."""
        super()._execute_handler(msg_id, *arguments, **options)
        if future := self._request_futures.get(msg_id):
            future.add_done_callback(lambda _: self._request_futures.pop(msg_id, None))

    def _send_response(
        self, msg_id: str | int, result: object = None, error: types.ResponseError | None = None
    ) -> None:
        if isinstance(result, Json):
            self.send_json(id=msg_id, result=result)
        else:
            super()._send_response(msg_id, result, error)
