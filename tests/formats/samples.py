"""Documents in every format. "§" stands for a few words of prose and "¤" for inline content."""

from hypothesis import strategies as st

from corrigo.formats.names import CODE_FORMATS

WORDS = "alpha bravo charlie delta echoes foxtrot golfer hotel café it's".split()

_COMMENT_INLINE = ["`qq zz`", "**§**", "{@link Qq}"]
# For each format: its blocks, each with what follows a wrap inside "¤", and its inline markup.
MARKUP = {
    "text": (
        [("¤.", ""), ("- ¤", "  "), ("> ¤.", "> "), ("1. ¤", "   "), ("Run:\n\n    qq = zz(1)", "")],
        ["`qq`"],
    ),
    "git-commit": (
        [("Subject §", ""), ("¤.", ""), ("- ¤", "  "), ("# qq zz", ""), ("Acked-by: Qq", "")],
        ["`qq`"],
    ),
    "markdown": (
        [
            ("¤.", ""),
            ("# ¤", None),
            ("> ¤.", "> "),
            ("- ¤\n- ¤", "  "),
            ("> 1. ¤", ">    "),
            ("```\nqq\n\nZz\n```", ""),
            ("| ¤ | ¤ |\n|---|---|\n| ¤ | `qq` |", None),
            ("<!-- qq -->", ""),
            ("[qq]: /zz", ""),
        ],
        [
            "*§*",
            "**§**",
            "_§_",
            "***§***",
            "[§](/qq)",
            "[*§* §][qq]",
            "`qq zz`",
            "$qq$",
            "<b>§</b>",
            "§ &amp; §",
            "![§](qq.png)",
            "§ \\* §",
            "<https://qq.zz>",
            "(*§*)",
            "**§,** §",
            "§[^1]",
            "~~qq~~",
            "<code>qq</code>",
        ],
    ),
    "html": (
        [
            ("<p>¤.</p>", "  "),
            ("<h2>¤</h2>", ""),
            ("<ul><li>¤<li>¤</ul>", ""),
            ("<pre>qq\n\nzz</pre>", ""),
            ("<script>qq < zz</script>", ""),
        ],
        [
            "<em>§</em>",
            "<a href='qq'>§</a>",
            "<code>qq</code>",
            "§&nbsp;§",
            "§ &lt; §",
            "al&shy;pha",
            "§ <!-- qq --> §",
            "<b>§ </b>§",
            "it&rsquo;s",
        ],
    ),
    "latex": (
        [
            ("¤.", ""),
            ("\\section{¤}", ""),
            ("\\begin{itemize}\n\\item ¤\n\\end{itemize}", "  "),
            ("% qq zz", ""),
            ("\\begin{verbatim}\nqq $ zz\n\\end{verbatim}", ""),
            ("\\[ qq \\]", ""),
            ("\\begin{tabular}{ll}\n¤ & ¤ \\\\\n\\end{tabular}", ""),
        ],
        [
            "\\emph{§}",
            "{\\bf §}",
            "$qq$",
            "§~\\cite{qq}",
            "§\\footnote{§.}",
            "§ \\& §",
            "``§''",
            "§ % qq\n§",
            "\\LaTeX\\ §",
            'na\\"ive',
            "§\\label{qq}",
            "\\href{qq}{§}",
        ],
    ),
    "rst": (
        [
            ("¤.", ""),
            ("Title alpha\n===========", ""),
            ("- ¤", "  "),
            (".. note::\n\n   ¤.", "   "),
            (".. qq zz", ""),
            ("§::\n\n   qq zz", ""),
            (":param qq: ¤", "   "),
            (".. code::\n\n   qq", ""),
            ("+-------------+\n| alpha bravo |\n+-------------+", ""),
        ],
        ["*§*", "**§**", "``qq zz``", ":math:`qq`", "`§ <https://qq.zz>`__", "§ \\* §", "(*§*)"],
    ),
    "typst": (
        [
            ("¤.", ""),
            ("= ¤", None),
            ("- ¤\n- ¤", "  "),
            ('#let qq = "zz"', ""),
            ("```\nqq\n```", ""),
            ("// qq zz", ""),
        ],
        [
            "*§*",
            "_§_",
            "`qq`",
            "$q$",
            "#emph[§]",
            "§#footnote[§.]",
            '#link("qq")[§]',
            "#sym.alpha",
            "§ \\# §",
            "§ // qq\n  §",
            "§ /* qq */ §",
        ],
    ),
    "asciidoc": (
        [
            ("¤.", ""),
            ("== ¤", None),
            ("* ¤\n* ¤", ""),
            ("----\nqq\n\nzz\n----", ""),
            (":qq: zz", ""),
            ("NOTE: ¤.", ""),
            ("|===\n|¤ |¤\n|===", None),
        ],
        [
            "*§*",
            "_§_",
            "**§**",
            "`qq`",
            "{qq}",
            "https://qq.zz[§]",
            "<<qq>>",
            "§footnote:[§.]",
            "<<qq,§>>",
        ],
    ),
    "org": (
        [
            ("¤.", ""),
            ("* ¤", None),
            ("- ¤\n- ¤", "  "),
            ("#+begin_src qq\nzz\n#+end_src", ""),
            ("# qq zz", ""),
            ("| ¤ | ¤ |", None),
        ],
        ["*§*", "/§/", "=qq zz=", "~qq~", "[[qq][§]]", "[[qq]]", "§[fn:1]"],
    ),
}

_LINE_MARKERS = dict.fromkeys(CODE_FORMATS, "//") | dict.fromkeys(["lua", "haskell", "sql"], "--")
_LINE_MARKERS |= dict.fromkeys(
    "python ruby perl r julia elixir shell powershell toml yaml cmake".split(), "#"
)
for _language, _marker in _LINE_MARKERS.items():
    _blocks = [(f"{_marker} Note ¤.", f"{_marker} ")] * (_language != "css")
    if _marker == "//" and _language != "zig":
        _blocks.append(("/**\n * Note ¤.\n * @param qq ¤\n */", " * "))
    if _language == "python":
        _blocks.append(('def qq():\n    """Note ¤.\n\n    >>> zz\n    """', "    "))
    MARKUP[_language] = (
        [*_blocks, ('qq: "zz"' if _language == "yaml" else 'qq = "zz"', "")],
        _COMMENT_INLINE,
    )


@st.composite
def documents(draw, format):
    """Everything that is not prose is spelt with "qq" or "zz"."""
    blocks, inline = MARKUP[format]
    random = draw(st.randoms(use_true_random=False))

    def fill(template, mark, make):
        return "".join(make() if character == mark else character for character in template)

    def content(prefix):
        spaces = [" ", " "] if prefix is None else [" ", " ", f"\n{prefix}"]
        choices = [item for item in inline if prefix is not None or "\n" not in item]
        parts = [random.choice(["§", random.choice(choices)]) for _ in range(random.randint(1, 4))]
        return (
            "".join(part + random.choice(spaces) for part in parts) + "§"
            if random.randint(0, 2)
            else parts[0]
        )

    chosen = [random.choice(blocks) for _ in range(random.randint(1, 3))]
    source = (
        "\n\n".join(fill(template, "¤", lambda p=prefix: content(p)) for template, prefix in chosen) + "\n"
    )
    source = fill(source, "§", lambda: " ".join(random.choice(WORDS) for _ in range(random.randint(1, 2))))
    return f"<?php\n{source}" if format == "php" else source
