"""What LaTeX's common commands and environments mean for the prose. Any other command is an opaque word."""

from enum import Enum, auto


class Argument(Enum):
    TEXT = auto()  # Part of the sentence.
    ASIDE = auto()  # A block of its own, after which the sentence goes on.
    HIDDEN = auto()


def _each(names: str, *arguments: Argument) -> dict[str, tuple[Argument, ...]]:
    return dict.fromkeys(names.split(), arguments)


_TEXT, _ASIDE, _HIDDEN = Argument

# Commands that print nothing of their own, with their arguments in braces.
SILENT = (
    _each(
        "emph textbf textit textsc textsf textsl textrm textup textmd textnormal text underline uline mbox "
        "fbox hl alert enquote",
        _TEXT,
    )
    | _each("textcolor colorbox hyperlink", _HIDDEN, _TEXT)
    | _each("hyperref", _TEXT)
    | _each("multicolumn multirow", _HIDDEN, _HIDDEN, _TEXT)
    | _each("footnote footnotetext thanks marginpar sidenote endnote todo", _ASIDE)
    | _each("label index color vspace hspace nocite phantom", _HIDDEN)
    | _each(
        "bf it em sc sf sl rm bfseries itshape scshape sffamily rmfamily normalfont tiny scriptsize "
        "footnotesize small normalsize large Large LARGE huge Huge centering raggedright noindent indent "
        "protect relax footnotemark xspace nobreak allowbreak pause - / @ !"
    )
)
# Commands that end the paragraph.
BREAKING = (
    _each(
        "part chapter section subsection subsubsection paragraph subparagraph title subtitle frametitle "
        "framesubtitle caption subcaption",
        _ASIDE,
    )
    | _each("captionof", _HIDDEN, _ASIDE)
    | _each(
        "input include includegraphics bibliography bibliographystyle usepackage documentclass author date "
        "pagestyle thispagestyle cline cmidrule def",
        _HIDDEN,
    )
    | _each("setlength setcounter", _HIDDEN, _HIDDEN)
    | _each("newcommand renewcommand providecommand", _HIDDEN, _HIDDEN)
    | _each("newenvironment renewenvironment", _HIDDEN, _HIDDEN, _HIDDEN)
    | _each(
        "par item maketitle tableofcontents newpage clearpage appendix bigskip medskip smallskip hline "
        "toprule midrule bottomrule hfill vfill printbibliography"
    )
)
SPACES = frozenset({",", ";", ":", " ", "", "quad", "qquad", "space"})
CHARACTERS = {character: character for character in "&%$#_{}"} | {
    "ldots": "…", "dots": "…", "textellipsis": "…", "textendash": "–", "textemdash": "—", "S": "§",
    "ss": "ß", "o": "ø", "O": "Ø", "l": "ł", "L": "Ł", "ae": "æ", "oe": "œ", "aa": "å", "AA": "Å",
}  # fmt: skip
ACCENTS = {
    "`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", "u": "\u0306", ".": "\u0307",
    '"': "\u0308", "r": "\u030a", "H": "\u030b", "v": "\u030c", "c": "\u0327", "k": "\u0328",
}  # fmt: skip

# Environments whose content is not prose, or not the document's language.
DISPLAYED = (
    "verbatim Verbatim lstlisting minted comment alltt filecontents tikzpicture picture pspicture "
    "algorithmic algorithm equation align alignat flalign gather multline eqnarray displaymath math "
    "IEEEeqnarray tikzcd thebibliography otherlanguage CCSXML"
).split()
TABLES = frozenset("tabular tabularx tabulary longtable tblr".split())
OF_FRAGMENTS = TABLES | frozenset("itemize enumerate description compactitem figure table titlepage".split())
