"""Comments that turn checking off."""

import pytest

from tests.formats.support import document, prose, replacing

COMMENTS = {
    "text": "{}",
    "markdown": "<!-- {} -->",
    "html": "<!-- {} -->",
    "latex": "% {}",
    "rst": ".. {}",
    "typst": "/* {} */",
    "asciidoc": "// {}",
    "org": "# {}",
    "git-commit": "# {}",
    "python": "# {}",
    "java": "/* {} */",
}


def flagged(source, format):
    """The numbers of the "wrong" words that are still reported."""
    return "".join(source[found.end + 1] for found in replacing(source, format, "wrong", "right"))


def written(format, *parts):
    """Each part is a directive, or the number of a paragraph with an error."""
    paragraph = (COMMENTS[format] if format in ("python", "java") else "{}").format("It is wrong {} times.")
    return "\n\n".join(
        paragraph.format(part) if isinstance(part, int) else COMMENTS[format].format(f"corrigo: {part}")
        for part in parts
    )


@pytest.mark.parametrize("format", COMMENTS)
@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ((1, "disable", 2, "enable", 3), "13"),
        ((1, "disable-next-line", 2, 3), "13"),
        ((1, "disable-file", 2), ""),
        ((1, "disable-file other-rule, test-rule", 2), ""),
        ((1, "disable spelling", 2, "disable grammar -- a quotation", 3), "12"),
        (("disable", 1, "enable test-rule", 2), "2"),
        (("disable test-rule", 1, "enable", 2), "2"),
    ],
)
def test_directives(format, parts, expected):
    source = written(format, *parts)
    assert flagged(source, format) == flagged(source.replace("\n", "\r\n"), format) == expected
    assert "corrigo" not in " ".join(prose(source, format))


@pytest.mark.parametrize(
    ("format", "source"),
    [
        ("markdown", "It is wrong 1 <!-- corrigo: disable-line -->\nand wrong 2."),
        ("markdown", "It is wrong 1 {/* corrigo: disable-line */}\nand wrong 2."),
        ("latex", "It is wrong 1 % corrigo: disable-line\nand wrong 2."),
        ("python", "a = 1  # It is wrong 1  # corrigo: disable-line\nb = 2  # It is wrong 2"),
    ],
)
def test_disable_line(format, source):
    assert flagged(source, format) == "2"


@pytest.mark.parametrize(
    ("format", "source"),
    [
        ("markdown", "```\n<!-- corrigo: disable -->\n```\n\n`{/* corrigo: disable */}` is wrong 1."),
        ("html", "<script><!-- corrigo: disable --></script>It is wrong 1."),
        ("latex", "\\begin{verbatim}\n% corrigo: disable\n\\end{verbatim}\nIt is wrong 1."),
        ("rst", "::\n\n   .. corrigo: disable\n\nIt is wrong 1."),
        ("typst", '#let a = "// corrigo: disable"\nIt is wrong 1.'),
        ("asciidoc", "----\n// corrigo: disable\n----\nIt is wrong 1."),
        ("org", "#+begin_src\n# corrigo: disable\n#+end_src\nIt is wrong 1."),
        ("python", '"""\ncorrigo: disable\n"""\na = "# corrigo: disable"\n# It is wrong 1'),
        ("python", "# Write `# corrigo: disable` there.\n# It is wrong 1"),
    ],
)
def test_a_directive_that_is_only_shown_has_no_effect(format, source):
    assert flagged(source, format) == "1"


def test_a_disabled_file_costs_no_analysis():
    assert document("<!-- corrigo: disable-file -->\n\nSome text.", "markdown").sentences_nearest(0) == []
