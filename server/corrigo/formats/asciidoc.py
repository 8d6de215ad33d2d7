"""AsciiDoc, as Asciidoctor reads it."""

import regex

from corrigo.formats.builder import Reading, inline_markup
from corrigo.formats.outline import read_outline

_MORE_LINES = r"(?:\n[^\S\n]*+\S.*+)*+"
_CODE_STYLE = r"\[(?:,|(?:source|listing|literal|stem|latexmath|asciimath|pass|comment)\b)"
# Only its length tells an underline from a listing's fence. Each recursion pairs a character of either line.
_UNDERLINED = r"""
    (?=(?P<title>[\w`'"].{1,80}+)\n[-=~^+]{2,}+$) .?(?P<pair>.(?:\n|(?&pair)).).?$
"""
_STRUCTURE = regex.compile(
    rf"""
    ^(?:
        >?[ \t]*+$
      | \A---$(?s:.*?)\n---$
      | (?P<fence>/{{4,}}+)[ ]*+$(?P<comment>(?s:.*?))(?:\n(?P=fence)[ ]*+$|\Z)
      | (?:(?P<fence>-{{4,}}+|\.{{4,}}+|\+{{4,}}+|[,:]===)[ ]*+$ | (?P<fence>```).*
          | {_CODE_STYLE}.*+\n(?P<fence>--)$ | \[(?>.*format="?[cdt]sv).*+\n(?P<fence>\|===)$)
        (?P<display>(?s:.*?)(?:\n(?P=fence)[ ]*+$|\Z))
      | //(?P<comment>.*)
      | (?P<display>{_CODE_STYLE}.*+\n(?:(?:\[|\.\w).*+\n){{0,3}}+(?![-.+`\[]).*{_MORE_LINES})
      | =[ ]++(?P<title>.*)(?:\n[^\s:/].*+){{0,2}}
      | (?:={{2,6}}|\#{{1,6}})[ ]++(?P<title>.*?)(?:[ ][=\#]++)?$ | \.(?P<title>[^\s.].*)
      | (?<=\A|\n\n|\]\n){_UNDERLINED}
      | :!?[\w-]++!?:(?:.*\\\n)*+.* | \[.*+(?<=\])$ | (?:[=*_]{{3,}}+|\|===++|---?|\+|'''|<<<)[ ]*+$
      | (?P<display>[a-z]++::(?!\s)[^\[\n]*+\[.*)
      | (?:[\d.]{{1,5}}[+*])?[<^>.]{{0,3}}[adehlms]?(?P<cells>\|.*)
      | (?P<item>[ \t]*+(?:\*{{1,5}}|-|\.{{1,5}}|(?:\d++|[a-z])\.|<(?:\d++|\.)>)[ \t]++(?:\[[ x*]\][ ])?)
      | (?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):[ ]
      | [ \t]*+(?P<term>[^\s:](?:[^:;\n]++|:(?!:)|;(?!;))*+)(?:::{{1,3}}|;;)(?!\S)
      | (?<=\A|(?<!::|;;)\n\n)(?P<display>[ \t].*{_MORE_LINES})
    )
    """,
    regex.VERBOSE | regex.MULTILINE,
)
_TARGET = r"(?:\b(?:https?|ftp|link|xref|mailto):|\{[\w-]++\})[^\s\[\]]{0,500}+"
_BRACKETED = r"(?:[^\[\]]++|\[[^\[\]]*+\])*+"
_MARKUP = inline_markup(
    rf"""
      \\(?P<escaped>[*_`\#+{{\[<|])
    | {_TARGET}\[(?P<text>[^\[\]=^]++)\^?\] | <<[^<>,]++,[ ]?(?P<text>[^<>]++)>>
    | footnote:[\w-]*+\[(?P<aside>{_BRACKETED})\]
    | \[\[\[?[^\[\]]++\]\]\]? | \[[\w.\# -]++\](?=[\#*_`])
    | \(\(\([^()]++\)\)\) | \(\((?P<text>[^()]++)\)\)
    | (?:indexterm|anchor):[\w-]*+\[[^\[\]]*+\] | (?<![^\n])(?:>[ ])++
    | (?P<escaped>["'])`(?=\w) | (?<=[\w.,!?])`(?P<escaped>["'])
    | (?P<opaque>
          ``[^`]++(?<=\S)`` | `(?=\S)[^`]++(?<=\S)` | <<[^<>]++>> | <\w[^<>\s]*+>
        | \+\+\+?[^+]++\+\+\+? | (?<![\w+])\+(?=\S)[^+]++(?<=\S)\+(?!\w) | \$\$[^$]++\$\$
        | \b[a-z]{{2,12}}(?<!footnote):[^\s\[\]]{{0,500}}+\[[^\[\]]*+\]
        | \{{[\w:-]++\}}(?:[^\s\[\]{{]*+\[[^\[\]]*+\])? | &\#?\w++;
        | \^[^\s^]++\^ | ~[^\s~]++~
      )
    | (?P<mark>\*\*|__|\#\#)(?P<text>(?:(?!(?P=mark))[\s\S])++)(?P=mark)
    | (?<![^\W_])(?P<mark>[*_\#])(?=\S)(?P<text>(?:(?!(?P=mark))[\s\S]|(?<=[^\W_])_(?=[^\W_]))++)
      (?<=\S)(?P=mark)(?![^\W_])
    | (?P<line_break>[ ]\+(?=\n))
    """,
    openings=r"_|\b[a-z]++:|footnote:|indexterm:|anchor:|[ ]\+",
)


def read(source: str) -> Reading:
    return read_outline(source, _STRUCTURE, _MARKUP)
