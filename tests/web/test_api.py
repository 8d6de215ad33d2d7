import json
from dataclasses import asdict

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openapi_spec_validator import validate

from corrigo_web.options import Options
from corrigo_web.utf16 import Utf16

TEXT = "😀 I recieved the the letter.\r\nIt was 🎉 beautifull."


def underlined(client, text, **options):
    reply = client.post("/api/check", json={"text": text, **options})
    return [text[finding["start"] : finding["end"]] for finding in reply.json["findings"]]


def test_findings_are_the_engines(client, checker):
    expected = json.loads(json.dumps([asdict(finding) for finding in checker.check(TEXT)]))
    assert len(expected) >= 3
    assert client.post("/api/check", json={"text": TEXT}).json["findings"] == expected


def test_a_stream_ends_with_the_plain_answer_and_can_count_utf16(client):
    asked = {"text": TEXT, "offsets": "utf-16"}
    with client.post("/api/check", json=asked, headers={"Accept": "application/x-ndjson"}) as stream:
        last = json.loads(stream.text.splitlines()[-1])
    assert last == client.post("/api/check", json=asked).json
    assert last["checked"] == last["total"] == 2
    assert (last["findings"][0]["start"], last["findings"][0]["end"]) == (5, 13)


@given(st.text("a😀é\n", max_size=12))
def test_offsets_convert_both_ways(text):
    converter = Utf16(text)
    for offset in range(len(text) + 1):
        units = len(text[:offset].encode("utf-16-le")) // 2
        assert (converter.units(offset), converter.code_points(units)) == (units, offset)


def test_settings_belong_to_one_request(client):
    text = "I recieved the `recieved` colour chart."
    assert underlined(client, text, format="markdown", dialect="en-US") == ["recieved", "colour"]
    assert underlined(client, text, format="markdown", words=["recieved"]) == []
    assert underlined(client, text, format="markdown", disabled=["spelling"]) == []
    assert underlined(client, text, format="markdown") == ["recieved"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "truncated"),
        (b"{text}", "malformed"),
        (b"[]", "Expected `object`"),
        (b"{}", "`text`"),
        (b'{"text": 1}', "$.text"),
        (b'{"text": "\xff"}', "UTF-8"),
        (b'{"text": "\\ud83d and more"}', "surrogate"),
        (b'{"text": "a", "dialect": "fr"}', "unknown dialect"),
        (b'{"text": "a", "format": "../doc"}', "unknown format"),
        (b'{"text": "a", "words": [1]}', "$.words[0]"),
        (b'{"text": "a", "disabled": ["speling"]}', "'speling'"),
        (b'{"text": "a", "rule_files": ["rules.toml"]}', "unknown field `rule_files`"),
    ],
)
def test_malformed_input_gets_a_400_with_the_cause(client, body, cause):
    reply = client.post("/api/check", data=body, content_type="application/json")
    assert reply.status_code == 400
    assert cause in reply.json["error"]


def test_the_size_limit(client):
    limit = Options().max_characters
    assert limit >= 200_000
    assert client.post("/api/check", json={"text": " " * limit}).json["findings"] == []
    for length in (limit + 1, Options().max_bytes):
        reply = client.post("/api/check", json={"text": " " * length})
        assert reply.status_code == 413
        assert f"{limit:,}" in reply.json["error"]


def test_openapi_describes_the_routes_and_their_answers(client):
    document = client.get("/api/openapi.json").json
    validate(document)
    routes = {rule.rule for rule in client.application.url_map.iter_rules() if rule.rule.startswith("/api/")}
    assert set(document["paths"]) == routes - {"/api/openapi.json"} | {"/health"}
    for reply in (
        client.post("/api/check", json={"text": TEXT}),
        client.post("/api/check", json={}),
        client.post("/api/check", data="text"),
        client.post("/api/format", json={"name": "notes.md"}),
        client.get("/api/rules"),
        client.get("/health"),
    ):
        described = document["paths"][reply.request.path][reply.request.method.lower()]
        schema = described["responses"][str(reply.status_code)]["content"]["application/json"]["schema"]
        jsonschema.validate(reply.json, schema | {"components": document["components"]})


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "127.0.0.1:8081", "Origin": "http://127.0.0.1:8081"}, 200),
        ({"Host": "[::1]:8081"}, 200),
        ({"Origin": "https://proxy.example", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "rebound.example", "Origin": "http://rebound.example"}, 403),
        ({"Origin": "https://stranger.example"}, 403),
        ({"Origin": "https://friend.example.stranger.example"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_other_sites_are_refused(client, headers, status):
    for reply in (
        client.post("/api/check", json={"text": "Hello."}, headers=headers),
        client.post("/v2/check", data={"text": "Hello.", "language": "en"}, headers=headers),
    ):
        assert reply.status_code == status
        assert reply.access_control_allow_origin is None


@pytest.mark.parametrize("origin", ["https://friend.example", "moz-extension://1234"])
def test_configured_origins_may_call_and_read_errors(client, origin):
    headers = {"Origin": origin, "Sec-Fetch-Site": "cross-site"}
    preflight = client.options("/api/check", headers=headers)
    assert (preflight.status_code, preflight.access_control_allow_origin) == (200, origin)
    assert "Content-Type" in preflight.access_control_allow_headers
    refusal = client.post("/v2/check", headers=headers)
    assert (refusal.status_code, refusal.access_control_allow_origin) == (400, origin)


def test_the_page_has_a_strict_policy_and_may_be_linked_to(client):
    reply = client.get("/", headers={"Sec-Fetch-Site": "cross-site"})
    assert reply.status_code == 200
    assert reply.content_security_policy.default_src == "'none'"
    assert "unsafe" not in reply.headers["Content-Security-Policy"]
