"""The OpenAPI document of the JSON API."""

from importlib.metadata import version
from typing import Any

import msgspec

from corrigo import Rule
from corrigo_web import messages
from corrigo_web.loader import Health
from corrigo_web.options import Options

JSON, JSON_LINES = "application/json", "application/x-ndjson"


def document(options: Options) -> dict[str, Any]:
    components: dict[str, Any] = {}

    def content(kind: object) -> dict[str, Any]:
        (schema,), used = msgspec.json.schema_components([kind], ref_template="#/components/schemas/{name}")
        components.update(used)
        return {JSON: {"schema": schema}}

    def operation(summary: str, reply: object, body: object = None, *refusals: str) -> dict[str, Any]:
        described: dict[str, Any] = {
            "summary": summary,
            "responses": {"200": {"description": "Done.", "content": content(reply)}},
        }
        if body:
            described["requestBody"] = {"required": True, "content": content(body)}
            for status in ("400", "403", "413", "415", *refusals):
                described["responses"][status] = causes[status] | {"content": content(messages.Failure)}
        return described

    causes: dict[str, dict[str, Any]] = {
        "400": {"description": "The request is malformed."},
        "403": {"description": "The origin or the host name is not allowed."},
        "404": {"description": "Completion is turned off."},
        "413": {"description": f"Over {options.max_characters:,} characters or {options.max_bytes:,} bytes."},
        "415": {"description": "The body is not labelled as JSON."},
        "503": {
            "description": "The queue is full, or the model is not loaded.",
            "headers": {"Retry-After": {"description": "Seconds.", "schema": {"type": "integer"}}},
        },
    }
    check = operation("Check a text", messages.Report, messages.CheckRequest, "503")
    check["responses"]["200"]["content"][JSON_LINES] = content(messages.Report)[JSON]
    check["description"] = (
        f"With `Accept: {JSON_LINES}`, a report comes on each line while the check goes on. "
        "The last line is the report whose `checked` equals its `total`, or a Failure."
    )
    complete = operation("Complete a word", messages.Completions, messages.CompleteRequest, "404", "503")
    health = operation("Whether checks can be served", Health)
    health["responses"]["503"] = {"description": "The model is not loaded.", "content": content(Health)}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Corrigo", "version": version("corrigo")},
        "paths": {
            "/api/check": {"post": check},
            "/api/complete": {"post": complete},
            "/api/format": {
                "post": operation("The format for a name", messages.Format, messages.FormatRequest)
            },
            "/api/rules": {"get": operation("Every rule, with an example", list[Rule])},
            "/health": {"get": health},
        },
        "components": {"schemas": components},
    }
