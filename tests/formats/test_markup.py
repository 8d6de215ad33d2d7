"""What each format's prose is. In the expected text, "@" is an opaque word and "~" marks a fragment."""

import textwrap
import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corrigo import formats
from corrigo.formats import markdown
from tests.formats.samples import documents
from tests.formats.support import prose

CASES = {
    "text": [
        ("", []),
        ("no capital or stop", ["no capital or stop"]),
        ("\ufeffWe waited an\r\nhour.\r\rThen we left.", ["We waited an hour.", "Then we left."]),
        (
            "Dear Ann,\nThank you for it.\n\nYours,\nTom",
            ["~Dear Ann,", "Thank you for it.", "~Yours,", "~Tom"],
        ),
        (
            "Results\nThe test passed on every machine that we tried.",
            ["~Results", "The test passed on every machine that we tried."],
        ),
        ("Bring:\n- eggs and\n  ham\n2) milk", ["~Bring:", "~eggs and ham", "~milk"]),
        ("apples\nripe pears\nmilk", ["~apples", "~ripe pears", "~milk"]),
        (
            "> It rained\n> all day.\n>> Did it?\nyes, it did.",
            ["It rained all day.", "Did it?", "yes, it did."],
        ),
        ("The experi-\nment failed.", ["The experi@ment failed."]),
        ("The experi\xad\nment failed.", ["The experiment failed."]),
        ("Then run it.\n\n    make instll\n\nand wait.", ["Then run it.", "~and wait."]),
        ("Run this:\n    x = f(1)\nIt works.", ["Run this:", "It works."]),
        ("    An indented paragraph is still prose.", ["An indented paragraph is still prose."]),
        ("It’s a cafe\u0301,  *not* a ﬁeld.", ["It's a café,  not a field."]),
    ],
    "markdown": [
        ("---\ntitle: Qq\n---\n# A *fine* day\nIt is.", ["~A fine day", "It is."]),
        ("> One `a`\n> and $b$, é [two](u).", ["One @ and @, é two."]),
        (
            "See <http://a.b>, [label] and [[wiki]] too[^1].\n\n[^1]: A note",
            ["See @, @ and @ too.", "~A note"],
        ),
        ("The ![a cat](u) the ~~the~~ <code>x *y*</code> <!-- c --> end.", ["The @ the @ @ end.", "~a cat"]),
        ("- [x] one\n  - two\n\n| a b | c |\n|--|--|", ["~one", "~two", "~a b", "~c"]),
        ("So\n$$\nqq\n=\n- zz\n$$\nwhere it ends.", ["~So", "~where it ends."]),
        ("It costs $5 or $6 &amp; \\*more\\*.", ["It costs $5 or $6 & *more*."]),
        ("Run\n\n```\nqq\n\nZz\n```\n\nand wait.", ["~Run", "~and wait."]),
        ("Code:\n\n    f({\n      qq\n    });\n    zz", ["Code:"]),
        ("Main Street  \nLondon\\\nand so on.", ["~Main Street", "London and so on."]),
        ("import A from 'a'\n\n<A b={{c: 1}}>\nUse `x` **now** {y}.\n</A>", ["Use @ now @."]),
        (":::tip\nTake care.\n:::\n\n!!! note\n\n    Read this.", ["Take care.", "~Read this."]),
    ],
    "html": [
        (
            "<title>A b</title><p>One <b>two </b> <code>x</code>\n &amp; it&rsquo;s.",
            ["~A b", "One two @ & it's."],
        ),
        ("<p>tele&shy;phone<br>Next one.<script>a<b</script><![x]>", ["~telephone", "Next one."]),
        ("<p>It is <i lang=fr>très bon</i>, {{ user }}.</p><pre>qq</pre>", ["It is @, @."]),
    ],
    "latex": [
        ("\\usepackage{qq}\\title{A \\emph{b}}\n\\begin{document}Text.\\end{document}qq", ["~A b", "Text."]),
        (
            "A caf\\'e, ``so''---see~\\cite[p. 3]{a}\\footnote{Note.} % c\n now \\label{x}.",
            ['A café, "so"—see @ now.', "~Note."],
        ),
        (
            "It is 5\\% of \\verb|a$b|, \\href{a%b}{the site} and \\foo{qq}.",
            ["It is 5% of @, the site and @."],
        ),
        ("So\n\\begin{align}qq\\end{align}\nwhere $x$ is big.", ["~So", "~where @ is big."]),
        ("A stray $ here.\n\nThe next.", ["~A stray @", "The next."]),
        (
            "\\def\\x#1{qq}\\newcommand\\y[1]{zz}\\section*{One}\\begin{tabular}{ll}a b&c\\\\d\\end{tabular}",
            ["~One", "~a b", "~c", "~d"],
        ),
    ],
    "rst": [
        (
            "=====\nTitle\n=====\n\nA *b* :ref:`x` `link <u>`_ and name_ [1]_, so::\n\n  qq\n",
            ["~Title", "A b @ link and @, so:"],
        ),
        (".. note:: Take\n   care.\n\n.. raw:: html\n\n   qq\n\n.. qq zz", ["Take care."]),
        (".. figure:: qq.png\n   :alt: zz\n\n   The caption.", ["The caption."]),
        (":param a: the\n   thing\n:type a: qq\n\n>>> qq\nzz", ["~the thing"]),
        (
            "+-----+---+\n| a b | c |\n| d   | e |\n+-----+---+\n\n== ====\nf  g h\n== ====",
            ["~a b d", "~c e", "~f", "~g h"],
        ),
        (".. coroutinefunction:: qq()\n\n   Waits.\n\n.. http:get:: /zz\n\n   Gets.", ["Waits.", "Gets."]),
        (
            "A. Smith wrote\n***this***.\n\nA. One\nB. Two\n\n:slug: qq",
            ["A. Smith wrote this.", "~One", "~Two"],
        ),
    ],
    "typst": [
        (
            '#set text(font: "qq")\n= Head <a>\nA *b* #emph[c]#footnote[Note.] at @fig:a, $x$ and #f(1).y.',
            ["~Head", "A b c at @, @ and @.", "~Note."],
        ),
        (
            '#figure(image("qq"), caption: [A cat.])\n- one // qq\n  two\nSee https://a.b.',
            ["~A cat.", "~one two", "See @."],
        ),
        ("Page #context f(1) is #if a [big] else [small] today.", ["Page @ is @ today.", "~big", "~small"]),
        ("#figure(qq) <a>\nSo\n$ qq $ <b>\nit ends.", ["~So", "~it ends."]),
        ("The 2#super[nd] /* a /* b */ qq */ #[one] is in @a[p. 3].", ["The 2@ one is in @."]),
    ],
    "asciidoc": [
        (
            "= Title\nQq Zz\n:qq: zz\n\nA *b* `c` {d} https://a.b[site]footnote:[Note.] <<x>>.",
            ["~Title", "A b @ @ site @.", "~Note."],
        ),
        (
            "[source]\n----\nqq\n\nzz\n----\n\nNOTE: Take care.\n\n|===\n|A a|B\n|===\n\n qq",
            ["Take care.", "~A", "~B"],
        ),
        ("NAME\n----\nIt is.\n\nRun it\n----\nqq\n----\n\n== End ==", ["~NAME", "It is.", "~Run it", "~End"]),
        (
            "one::\n\n  It is.\n\n  two:::\n    more\n\nthree;; most",
            ["~one", "It is.", "~two", "~more", "~three", "~most"],
        ),
        ("---\na: qq\n---\n[source]\n--\nqq\n\nzz\n--\n[comment]\nqq\n\nimage::q q.png[]", []),
        ("[format=csv]\n|===\nqq,zz\n|===\n<.> one\na. two", ["~one", "~two"]),
        (
            "> A {url}[link], ((term)), [.a .b]#c#,\n> _d_e_, $$qq$$, <qq>footnote:[See link:u[it].].",
            ["A link, term, c, d_e, @, @.", "~See it."],
        ),
    ],
    "org": [
        (
            "#+title: A b\n* TODO Head :qq:\n:PROPERTIES:\n:a: qq\n:END:\nA /b/ =c= [[u][d]]\n$e$[fn:1].",
            ["~A b", "~Head", "A b @ d @."],
        ),
        ("#+BEGIN_SRC qq\nzz\n#+END_SRC\n- [ ] one\n| a | b |\n# qq", ["~one", "~a", "~b"]),
        ("* [#A] Go [1/2] on\n* COMMENT a\nqq\n** zz\n* Next", ["~Go on", "~Next"]),
        (
            "- term :: its sense\n1. [@5] one\n   two\nThe end.",
            ["~term", "~its sense", "~one two", "The end."],
        ),
        ("#+RESULTS:\n| qq |\n#+BEGIN: a\n| zz |\n#+END:\n:properties:\n:a: qq\n:end:\n%%(qq)", []),
        (
            "A /[[a/b\\]][link [1]]]/, `qq' or `zz'[fn::See [[u][it]].], src_c{q{q}} and #+QQ.",
            ["A link [1], @ or @, @ and @.", "~See it."],
        ),
    ],
    "git-commit": [
        (
            "fix(qq): do it\n\nIt was\nwrong.\n\nAcked-by: Qq\n# Qq zz\ndiff --git qq\nZz",
            ["~do it", "It was wrong."],
        ),
        ("Merge branch 'qq'\n", []),
    ],
}


@pytest.mark.parametrize(
    ("format", "source", "expected"), [(format, *case) for format, cases in CASES.items() for case in cases]
)
def test_prose(format, source, expected):
    assert prose(source, format) == expected


@given(width=st.integers(20, 100))
def test_a_hard_wrapped_paragraph_stays_whole(width):
    paragraph = (
        "When the ferry reached Oslo, Anna Berg and I went ashore - we walked to gate 12. "
        "Nobody met us there, so we asked Dr. Lund, who lives nearby, for the way to town."
    )
    assert prose(textwrap.fill(paragraph, width), "text") == [paragraph]


@given(source=documents("markdown"), more=documents("markdown"))
def test_markdown_reads_the_same_in_chunks_as_whole(source, more):
    source += "\n" + more
    whole = markdown._read_chunk(source, True).reading.blocks
    assert [(b.text, b.start, b.fragment) for b in formats.read(source, "markdown")] == [
        (b.text, b.start, b.fragment) for b in whole
    ]


@pytest.mark.parametrize(
    ("name", "language_id", "expected"),
    [
        ("docs/A.MD", None, "markdown"),
        (".git/COMMIT_EDITMSG", None, "git-commit"),
        ("CMakeLists.txt", None, "cmake"),
        ("Untitled-1", "gitcommit", "git-commit"),
        ("notes.txt", "markdown", "markdown"),
        ("paper.typ", "plaintext", "typst"),
        ("notes", "plaintext", "text"),
        ("main.rs", "unheard-of", "rust"),
        ("photo.png", None, None),
    ],
)
def test_format_of(name, language_id, expected):
    assert formats.format_of(name, language_id) == expected


def test_a_kept_markdown_reading_spares_the_next_one_and_a_dropped_one_is_forgotten():
    source = "".join(f"Tram {number} leaves the old harbour at noon.\n\n" for number in range(3000))
    kept = markdown.read(source)
    assert markdown.read(source).reusable[0] is kept.reusable[0]
    first = weakref.ref(kept.reusable[0])
    del kept
    assert first() is None
