"""Turns any exception into an answer that names the cause, and keeps users' text out of the log."""

import logging
import traceback

from flask import Response, jsonify, request
from werkzeug.exceptions import BadRequest, HTTPException, InternalServerError

from corrigo.errors import InputError
from corrigo_web import languagetool

_log = logging.getLogger(__name__)


def respond(exception: Exception) -> Response:
    error = as_http(exception)
    if request.path.startswith(f"{languagetool.PREFIX}/"):
        response = Response(f"Error: {error.description}", mimetype="text/plain")
    else:
        response = jsonify(error=error.description)
    response.status_code = error.code or 500
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response


def as_http(exception: Exception) -> HTTPException:
    if isinstance(exception, HTTPException):
        return exception
    if isinstance(exception, InputError):
        return BadRequest(str(exception))
    # The exception's message may quote the text, so only its type and its frames are logged.
    frames = "".join(traceback.format_tb(exception.__traceback__))
    _log.error("a request failed with %s\n%s", type(exception).__name__, frames)
    return InternalServerError("the server failed; its log says where")
