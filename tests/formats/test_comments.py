"""The prose of comments and docstrings, and what in them is left alone."""

import pytest

from corrigo import Category, formats
from corrigo.errors import InputError
from tests.formats.support import prose, replacing

PYTHON = '''#!/usr/bin/env python
# -*- coding: utf-8 -*-

# Copyright 2020 Qq Zz
#
# Some terms of use.
"""Loads the
settings."""

# cfg = load_cfg(pth, strict=True)
# if cfg.qq:
#     print(cfg)
query = run(
    """select qq"""
)
text = """qq zz"""  # Kept for now  # noqa: E501
other = 1  # Another note


def load(path):
    r"""Read `path` as 'utf8'.

    Args:
        path (str): where the file
            is kept
        *args: passed on

    :returns: the text
    :rtype: qq

    For example::

        qq zz

    >>> load("qq")
    zz

    size : int, optional
        How much to read.
    """
'''


def test_python():
    assert prose(PYTHON, "python") == [
        "~Loads the settings.",
        "~Kept for now",
        "~Another note",
        "~Read @ as @.",
        "~where the file is kept",
        "~passed on",
        "~the text",
        "~For example",
        "~How much to read.",
    ]


@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [
        (
            "javascript",
            "/**\n * Draws a\n * {@link Bar}.\n * @param {number} qq - The size.\n * @example\n * qq zz\n */",
            ["Draws a @.", "The size."],
        ),
        ("javascript", "// eslint-disable-next-line qq\nlet a = '// qq', b = /\\/*qq/; // const zz = 1;", []),
        (
            "rust",
            "//! The crate.\n/// Waits a\n/// while.\n///\n/// ```\n/// qq zz\n/// ```\nfn f() {}",
            ["The crate.", "Waits a while."],
        ),
        ("go", "//go:build qq\n\n// Open opens it.\n//\n//\tqq zz\npackage a", ["Open opens it."]),
        (
            "java",
            "/** Returns <code>qq</code>.\n * <p>It is <b>fast</b>.\n * @author Qq */",
            ["Returns @.", "It is fast."],
        ),
        ("csharp", '/// <summary>\n/// Finds a <see cref="Qq"/>.\n/// </summary>', ["Finds a @."]),
        (
            "c",
            "#include <qq.h>\n#if 0\nqq zz\n#endif\n/* One\n   thought. */ int a; // qq(zz);",
            ["One thought."],
        ),
        ("c", "// One\n/* Two */\n", ["One", "Two"]),
        ("python", 'a = "qq"\n"""An attribute."""\ndef f():\n    return r"""qq zz"""', ["An attribute."]),
        ("csharp", "/// <summary>Finds it.</summary>", ["Finds it."]),
        ("shell", "#!/bin/sh\n# shellcheck disable=SC1\necho $# '# qq' # Count them", ["Count them"]),
        ("elixir", '@doc """\nAdds them up.\n"""\nx = """\nqq zz\n"""', ["Adds them up."]),
        ("julia", '"""\nAdds them up.\n"""\nf(x) = "qq zz" #= A note =#', ["Adds them up.", "A note"]),
        ("lua", "--[[ A long\nnote. ]]\n--- Short one", ["A long note.", "Short one"]),
        ("haskell", "{-# LANGUAGE Qq #-}\n-- | Adds them up.\n{- A note -}", ["Adds them up.", "A note"]),
        ("yaml", "qq: 'zz # qq' # TODO(zz): make it larger", ["make it larger"]),
    ],
)
def test_other_languages(language, source, expected):
    assert prose(source, language) == [f"~{text}" for text in expected]


def test_a_name_from_the_code_is_not_a_misspelling():
    source = "# Reads cfg and tmp\ncfg = 1\n"
    assert replacing(source, "python", "cfg", "cog", category=Category.SPELLING) == []
    assert len(replacing(source, "python", "tmp", "top", category=Category.SPELLING)) == 1


def test_an_old_style_quotation_does_not_pair_with_the_next():
    assert prose("/* Use `qq' or `zz' here. */", "c") == ["~Use @ or @ here."]
    assert prose("/* Use ` ` or `qq` here. */", "c") == ["~Use @ or @ here."]


def test_a_long_line_is_skipped_unless_it_is_prose():
    assert prose("f(1);" * 500 + " // Some note.", "c") == []
    assert prose("// " + "It rains, and " * 500 + "so on.", "c") == ["~" + "It rains, and " * 500 + "so on."]


def test_a_skipped_line_does_not_hide_the_comments_after_it():
    source = "# First note.\nkey: " + "QUJD" * 600 + "\n\n# Second note.\n"
    assert prose(source, "yaml") == ["~First note.", "~Second note."]


def test_an_input_that_would_stall_the_lexer_is_refused():
    with pytest.raises(InputError, match="cannot read the text as Go near line"):
        formats.read("/* a\n" * 100_000, "go")
