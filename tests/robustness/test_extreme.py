"""Extreme inputs are checked to their end in every format, by a process with capped memory and CPU time."""

import json
import resource
import subprocess
import sys

import pytest

from corrigo import Checker, formats
from corrigo.cli import main
from corrigo.formats.names import CODE_FORMATS

TYPO = "tommorow"
MOST_BYTES, MOST_SECONDS = 3 << 30, 240
NESTING = {
    "markdown": ("> ", ""),
    "html": ("<div><b>", "</b></div>"),
    "latex": (r"\footnote{\emph{", "}}"),
    "typst": ("#f[#emph[", "]]"),
    "rst": ("- ", ""),
    "asciidoc": ("footnote:[*", "*]"),
    "org": ("[fn::/", "/]"),
}
# A clause of eleven words, so that the cuts in a long sentence fall at ever other places.
CLAUSE = f"and then we will walk to the old harbour again {TYPO} "
SHAPES = {
    "a megabyte without a space": "x" * 1_000_000,
    "a sentence of 10,000 words": CLAUSE * 910,
    "only punctuation": ".,;!?-)'" * 500,
    "lone surrogates": "a \ud800 b\udfff " * 500,
    "NUL bytes": "a \0 b\0 " * 500,
    "right-to-left text": "\u202bשלום עולם\u202c مرحبا \u202eabc " * 200,
    "escape codes": "\x1b[31mred\x1b[0m \x1b]0;title\x07 \x9b2J " * 200,
    "combining marks": "e" + "\u0301" * 5000,
}


def paragraph(text, format):
    if format not in CODE_FORMATS:
        return f"<p>{text}" if format == "html" else text
    if format in ("lua", "haskell", "sql"):
        return f"-- {text}"
    if format in "python ruby perl r julia elixir shell powershell toml yaml cmake".split():
        return f"# {text}"
    return {"css": f"/* {text} */", "php": f"<?php\n// {text}\n?>"}.get(format, f"// {text}")


def sources(format):
    """Each shape, and after it a paragraph with an error."""
    opener, closer = NESTING.get(format, ("([{", "}])"))
    for shape, text in (SHAPES | {"deep nesting": f"{opener * 3000}word{closer * 3000}"}).items():
        parts = [f"We saw {text}" if shape != "deep nesting" else text, f"I will see you {TYPO}."]
        yield shape, "\n\n".join(paragraph(part, format) for part in parts)


def report():
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    checker, missed = Checker(), {}
    for format in formats.FORMATS:
        for shape, source in sources(format):
            found = [source[each.start : each.end] for each in checker.check(source, format=format)]
            missed.setdefault(shape, {})[format] = source.count(TYPO) - found.count(TYPO)
    json.dump(missed, sys.stdout)


@pytest.fixture(scope="module")
def missed(checker):
    checker.load()  # Compiling the model is not to count against the caps.
    return json.loads(subprocess.run([sys.executable, __file__], stdout=subprocess.PIPE, check=True).stdout)


@pytest.mark.parametrize("shape", [*SHAPES, "deep nesting"])
def test_every_planted_error_is_found(missed, shape):
    assert missed[shape] == dict.fromkeys(formats.FORMATS, 0)


@pytest.mark.parametrize("output", ["text", "json", "github", "sarif"])
def test_escape_codes_stay_inert_in_a_report(checker, tmp_path, monkeypatch, capsys, output):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("corrigo.cli.survey.Checker", lambda model_dir: checker)
    monkeypatch.setattr("corrigo.files.cache_dir", lambda: tmp_path / "cache")
    codes = "\x1b[2J\x1b]0;a\x07\x9b\u202e"
    (tmp_path / f"{codes}.md").write_text(f"I will see {codes} you {TYPO} at the\x1b[1m the end.", "utf-8")
    (tmp_path / "corrigo.toml").write_text(f"{json.dumps(codes)} = 1", "utf-8")
    main(["check", "--output", output, str(tmp_path)])
    (tmp_path / "corrigo.toml").unlink()
    main(["check", "--output", output, str(tmp_path)])
    printed = "".join(capsys.readouterr())
    assert "unknown key" in printed and "tomorrow" in printed
    assert printed.replace("\n", "").isprintable()


if __name__ == "__main__":
    report()
