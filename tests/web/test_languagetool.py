import json
import shlex
import shutil
import subprocess

import language_tool_python
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corrigo import Category, Finding
from corrigo_web.languagetool.annotation import AnnotatedText, Piece

TEXT = "😀 I recieved the the letter. We met in order to talk."
SPELLING, DOUBLED, WORDY = "MORFOLOGIK_RULE_EN_US", "ENGLISH_WORD_REPEAT_RULE", "WORDY_PHRASE"


def check(client, **form):
    return client.post("/v2/check", data={"language": "en-US", **form})


def cut(text, span):
    return text.encode("utf-16-le")[2 * span["offset"] :][: 2 * span["length"]].decode("utf-16-le")


def test_a_match_has_utf16_offsets_and_every_field(client):
    text = f"This sentence comes first, and is longer than the context.\n{TEXT}"
    answer = check(client, text=text, useragent="test", motherTongue="cs").json
    match = answer["matches"][0]
    assert cut(text, match) == cut(match["context"]["text"], match["context"]) == "recieved"
    assert match["context"]["text"].strip(".") in text.replace("\n", " ")
    assert match["sentence"] == "😀 I recieved the the letter."
    assert match["replacements"][0] == {"value": "received"}
    assert match["type"] == {"typeName": "UnknownWord"}
    rule = match["rule"]
    assert (rule["id"], rule["issueType"], rule["category"]["id"]) == (SPELLING, "misspelling", "TYPOS")
    assert answer["language"]["detectedLanguage"]["code"] == "en-US"
    assert answer["sentenceRanges"] == [[0, 58], [59, 88], [89, 113]]


@pytest.mark.parametrize(
    ("switches", "expected"),
    [
        ({}, [SPELLING, DOUBLED]),
        ({"level": "picky"}, [SPELLING, DOUBLED, WORDY]),
        ({"enabledRules": WORDY}, [SPELLING, DOUBLED, WORDY]),
        ({"disabledRules": f"NOT_OURS,{SPELLING}"}, [DOUBLED]),
        ({"disabledCategories": "TYPOS,MISC", "enabledRules": DOUBLED}, [DOUBLED]),
        ({"enabledOnly": "true", "enabledCategories": "TYPOS"}, [SPELLING]),
        ({"language": "auto", "preferredVariants": "de-DE,en-GB"}, ["MORFOLOGIK_RULE_EN_GB", DOUBLED]),
        ({"mode": "textLevelOnly"}, []),
    ],
)
def test_switches(client, switches, expected):
    assert [match["rule"]["id"] for match in check(client, text=TEXT, **switches).json["matches"]] == expected


def test_the_query_string_wins_and_get_works(client):
    asked = {"text": "I recieved it.", "language": "en-US"}
    assert client.get("/v2/check", query_string=asked).json["matches"]
    assert client.post("/v2/check", query_string=asked, data={"text": "Fine."}).json["matches"]


def test_offsets_count_markup_and_fixes_keep_it(client):
    annotation = [
        {"markup": '<p title="😀">', "interpretAs": "\n\n"},
        {"text": "I recieved the "},
        {"markup": "<b>"},
        {"text": "the letter"},
        {"markup": "</b>"},
        {"text": " that was "},
        {"markup": "<img>", "interpretAs": "beautifull"},
        {"markup": "", "interpretAs": "."},
    ]
    source = "".join(item.get("text", item.get("markup")) for item in annotation)
    matches = check(client, data=json.dumps({"annotation": annotation})).json["matches"]
    assert [(cut(source, match), match["replacements"][0]["value"]) for match in matches] == [
        ("recieved", "received"),
        ("the <b>the", "<b>the"),
    ]


PIECES = st.one_of(
    st.builds(Piece, text=st.text("ab ", max_size=3)),
    st.builds(Piece, markup=st.just("<>")),
    st.builds(Piece, markup=st.just("$"), interpret_as=st.just("XY")),
    st.builds(Piece, markup=st.just("\t\t"), interpret_as=st.just(" ")),
)


@given(st.lists(PIECES, max_size=8), st.text("ab XY", max_size=4), st.data())
def test_a_fix_of_the_source_reads_as_the_fix_of_the_prose(pieces, replacement, data):
    text = AnnotatedText([*pieces, Piece(text="a")])
    start = data.draw(st.integers(0, len(text.prose) - 1))
    end = data.draw(st.integers(start + 1, len(text.prose)))
    located = text.locate(Finding(start, end, (replacement,), "rule", Category.GRAMMAR, "", 1))
    if located is None:
        assert {"X", "Y"} & set(text.prose[start:end])
        return
    fixed = text.source[: located.start] + located.replacements[0] + text.source[located.end :]
    assert [fixed.count(markup) for markup in ("<>", "$")] == [text.source.count(m) for m in ("<>", "$")]
    read = fixed.replace("<>", "").replace("$", "XY").replace("\t\t", " ")
    assert read == text.prose[:start] + replacement + text.prose[end:]


@pytest.mark.parametrize(
    ("form", "status", "cause"),
    [
        ("text=a", 400, "'language'"),
        ("language=en", 400, "'text' and 'data'"),
        ("language=en&text=a&data={}", 400, "'text' and 'data'"),
        ("language=de-DE&text=a", 400, "'de-DE'"),
        ("language=en&text=%FF", 400, "UTF-8"),
        ("language=en&text=a&preferredVariants=en-GB", 400, "language=auto"),
        ("language=en&text=a&enabledOnly=true", 400, "enabledOnly"),
        ("language=en&text=a&enabledOnly=yes&enabledRules=A&disabledRules=B", 400, "enabledOnly"),
        ("language=en&text=a&disabled=A", 400, "disabledRules"),
        ("language=en&data={", 400, "malformed"),
        ("language=en&data={}", 400, "'annotation'"),
        ('language=en&data={"annotation":[{}]}', 400, "annotation[0]"),
        ('language=en&data={"annotation":[{"text":"a","interpretAs":"b"}]}', 400, "interpretAs"),
        pytest.param("language=en&text=" + "%C3%A9" * 250_001, 413, "250,000", id="too long"),
    ],
)
def test_errors_are_plain_text(client, form, status, cause):
    reply = client.post("/v2/check", data=form, content_type="application/x-www-form-urlencoded")
    assert (reply.status_code, reply.mimetype) == (status, "text/plain")
    assert reply.text.startswith("Error: ")
    assert cause in reply.text


def test_the_other_paths(client):
    assert {"name": "English (US)", "code": "en", "longCode": "en-US"} in client.get("/v2/languages").json
    assert client.get("/v2/maxtextlength").text == "250000"
    assert check(client, text="").json["matches"] == []
    assert client.get("/v2/healthcheck").text == "OK"
    missing = client.get("/v2/words")
    assert (missing.status_code, missing.text[:7]) == (404, "Error: ")


def test_language_tool_python(server):
    with language_tool_python.LanguageTool("en-US", remote_server=server) as tool:
        assert tool.correct("😀 I recieved the the letter.") == "😀 I received the letter."
        tool.disable_spellchecking()
        assert [match.rule_id for match in tool.check(TEXT)] == [DOUBLED]


@pytest.mark.ltex
def test_ltex_plus(server, tmp_path):
    if not (ltex := shutil.which("ltex-cli-plus")):
        pytest.skip("ltex-cli-plus is not on PATH")
    settings, paper = tmp_path / "settings.json", tmp_path / "paper.tex"
    settings.write_text(json.dumps({"ltex.language": "en-US", "ltex.languageToolHttpServerUri": server}))
    paper.write_text("We know that $x$ is \\emph{small}.\nI \\textbf{recieved} the letter from \\cite{a}.\n")
    # Through a shell, since conda-forge's launcher has no #! line.
    command = shlex.join([ltex, "--client-configuration", str(settings), str(paper)])
    output = subprocess.run(command, shell=True, capture_output=True, text=True, timeout=300).stdout
    (finding,) = (line for line in output.splitlines() if "paper.tex" in line)
    assert "paper.tex:2:11:" in finding
    assert "looks misspelt" in finding  # Corrigo's wording, not that of the LanguageTool inside LTeX+.
    assert "received" in output
