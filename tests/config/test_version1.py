"""Files written for the first release, which every later one must read whole."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from corrigo import Settings

WORDS = {"Zorblat", "Nakamoto", *"frobnicate Kubeflux C# O'Zorb co-frob Ho Chi Minh naïve".split()}


@pytest.fixture(params=["corrigo.toml", "pyproject.toml", "saved on Windows"])
def folder(request, project):
    shutil.copytree(Path(__file__).parent / "version1", project, dirs_exist_ok=True)
    if request.param == "pyproject.toml":
        text = (project / "corrigo.toml").read_text().replace("\n[[", "\n[[tool.corrigo.")
        text = text.replace("[rules]", "[tool.corrigo.rules]").replace(
            "[severity]", "[tool.corrigo.severity]"
        )
        (project / "pyproject.toml").write_text(f"[tool.corrigo]\n{text}")
        (project / "corrigo.toml").unlink()
    elif request.param == "saved on Windows":
        for path in project.iterdir():
            path.write_text(path.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    return project


def test_every_key_and_word_is_read(resolver, folder):
    settings = Settings(
        "en-GB", WORDS, {"style"}, {"typography", "house-name"}, "high", [folder / "house-rules.toml"]
    )
    severities = {"default": "hint", "spelling": "error", "grammar": "warning", "house-name": "information"}
    top = resolver.resolve(folder / "a.md")
    assert (top.problems, top.settings, top.severities, top.completion) == ((), settings, severities, False)

    us = resolver.resolve(folder / "us/a.md")
    assert us.settings == replace(
        settings,
        dialect="en-US",
        sensitivity="low",
        words=WORDS | {"Quuxify"},
        enabled={"style", "house-name"},
        disabled={"typography"},
    )
    assert (us.severities, us.completion) == (severities | {"default": "warning"}, True)

    names = ["vendor/a.md", "a.generated.md", "keep.generated.md"]
    assert [resolver.resolve(folder / name).excluded for name in names] == [True, True, False]
