"""The page's own JSON API."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

import msgspec
from flask import Blueprint, Response, request
from werkzeug.exceptions import BadRequest, UnsupportedMediaType

from corrigo import Check, Completion, Finding
from corrigo.formats import format_of
from corrigo_web import failures, openapi
from corrigo_web.messages import (
    CheckRequest,
    CompleteRequest,
    Completions,
    Failure,
    Format,
    FormatRequest,
    Report,
)
from corrigo_web.service import Service
from corrigo_web.utf16 import Utf16

_REPORT_SECONDS = 0.4
_WORK_PER_REPORT = 10  # Gathering a long text's findings takes a while, and must not crowd out its check.

_Message = TypeVar("_Message")
_Span = TypeVar("_Span", Finding, Completion)


def routes(service: Service) -> Blueprint:
    api = Blueprint("api", __name__)
    rules = list(service.rules.values())
    switches = {name for rule in rules for name in (rule.id, rule.category)}

    def read(kind: type[_Message]) -> _Message:
        if not request.is_json:
            raise UnsupportedMediaType("the Content-Type must be application/json")
        try:
            return msgspec.json.decode(service.body(), type=kind)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise BadRequest(str(error)) from None

    @api.post("/check")
    def check() -> Response:
        asked = read(CheckRequest)
        if unknown := {*asked.enabled, *asked.disabled} - switches:
            raise BadRequest(f"unknown rule or category {min(unknown)!r}: see /api/rules")
        steps = service.steps(asked.text, asked.format, asked.settings())
        check = next(steps)  # Every refusal comes here, while it can still set the status.
        if request.accept_mimetypes.best_match([openapi.JSON, openapi.JSON_LINES]) == openapi.JSON_LINES:
            response = Response(_stream(check, steps, asked.converter()), mimetype=openapi.JSON_LINES)
            response.call_on_close(steps.close)
            return response
        for _ in steps:
            pass
        return json_response(_report(check, asked.converter()))

    @api.post("/complete")
    def complete() -> Response:
        asked = read(CompleteRequest)
        converter = asked.converter()
        offset = converter.code_points(asked.offset)
        completions = service.complete(asked.text, offset, asked.format, asked.settings())
        return json_response(Completions(_converted(completions, converter)))

    @api.post("/format")
    def format() -> Response:
        return json_response(Format(format_of(read(FormatRequest).name)))

    @api.get("/rules")
    def list_rules() -> Response:
        return json_response(rules)

    @api.get("/openapi.json")
    def describe() -> Response:
        return json_response(openapi.document(service.options))

    return api


def json_response(message: object) -> Response:
    return Response(msgspec.json.encode(message), mimetype=openapi.JSON)


def _stream(check: Check, steps: Iterator[Check], converter: Utf16) -> Iterator[bytes]:
    """A report now and then, and the complete one last."""
    try:
        due = time.monotonic() + _REPORT_SECONDS
        for _ in steps:
            if not check.done and (start := time.monotonic()) >= due:
                yield _line(_report(check, converter))
                due = start + max(_REPORT_SECONDS, _WORK_PER_REPORT * (time.monotonic() - start))
        yield _line(_report(check, converter))
    except Exception as error:
        yield _line(Failure(str(failures.as_http(error).description)))


def _line(message: object) -> bytes:
    return msgspec.json.encode(message) + b"\n"


def _report(check: Check, converter: Utf16) -> Report:
    return Report(_converted(check.findings(), converter), check.checked, check.total)


def _converted(spans: Iterable[_Span], converter: Utf16) -> list[_Span]:
    return [replace(span, start=converter.units(span.start), end=converter.units(span.end)) for span in spans]
