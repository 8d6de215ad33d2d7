"""AsciiDoc, as Asciidoctor reads it."""

import regex

from corrigo.formats.builder import Reading
from corrigo.formats.outline import read_outline

_MORE_LINES = r"(?:\n[^\S\n]*+\S.*+)*+"
_STRUCTURE = regex.compile(
    rf"""
    ^(?:
        [ \t]*+$
      | (?P<fence>/{{4,}}+)[ ]*+$(?P<comment>(?s:.*?))(?:\n(?P=fence)[ ]*+$|\Z)
      | (?:(?P<fence>-{{4,}}+|\.{{4,}}+|\+{{4,}}+|[,:]===)[ ]*+$|(?P<fence>```).*)
        (?P<display>(?s:.*?)(?:\n(?P=fence)[ ]*+$|\Z))
      | //(?P<comment>.*)
      | (?P<display>\[(?:source|listing|literal|stem|latexmath|asciimath|pass)\b.*\n
                    (?![-.+`\[]).*{_MORE_LINES})
      | =[ ]++(?P<title>.*)(?:\n[^\s:/].*+){{0,2}}
      | (?:={{2,6}}|\#{{1,6}})[ ]++(?P<title>.*) | \.(?P<title>[^\s.].*)
      | (?<=\A|\n\n|\]\n)(?P<title>\w.{{2,80}}+)(?<![.:])\n[-=~^]{{5,}}+$
      | :!?[\w-]++!?:(?:.*\\\n)*+.* | \[.*+(?<=\])$ | (?:[=*_]{{4,}}+|\|===++|--|\+|'''|<<<)[ ]*+$
      | (?P<display>[a-z]++::[^\s\[]*+\[.*)
      | (?:[\d.]{{1,5}}[+*])?[<^>.]{{0,3}}[adehlms]?(?P<cells>\|.*)
      | (?P<item>[ \t]*+(?:\*{{1,5}}|-|\.{{1,5}}|\d++\.|<\d++>)[ \t]++(?:\[[ x*]\][ ])?)
      | (?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):[ ]
      | (?P<title>[^\s:](?:[^:\n]|:(?!:))*+)::{{1,3}}(?=\s)
      | (?<=\A|\n\n)(?P<display>[ \t].*{_MORE_LINES})
    )
    """,
    regex.VERBOSE | regex.MULTILINE,
)
_TARGET = r"(?:https?|ftp|link|xref|mailto):[^\s\[\]]{1,500}+"
_MARKUP = regex.compile(
    rf"""
      \\(?P<escaped>[*_`\#+{{\[<|])
    | \b{_TARGET}\[(?P<text>[^\[\]=^]++)\^?\] | <<[^<>,]++,[ ]?(?P<text>[^<>]++)>>
    | footnote:[\w-]*+\[(?P<aside>[^\[\]]*+)\]
    | \[\[[^\[\]]++\]\] | \[[.\#]?[\w.\#-]++\](?=[\#*_`]) | \(\(\([^()]++\)\)\)
    | (?:indexterm|anchor):[\w-]*+\[[^\[\]]*+\]
    | (?P<escaped>["'])`(?=\w) | (?<=[\w.,!?])`(?P<escaped>["'])
    | (?P<opaque>
          ``[^`]++`` | `[^`]++` | \+\+\+?[^+]++\+\+\+? | (?<![\w+])\+(?=\S)[^+]++(?<=\S)\+(?!\w) | <<[^<>]++>>
        | \b[a-z]{{2,12}}(?<!footnote):[^\s\[\]]{{0,500}}+\[[^\[\]]*+\]
        | \{{[\w:-]++\}}(?:[^\s\[\]{{]*+\[[^\[\]]*+\])? | &\#?\w++;
        | \^[^\s^]++\^ | ~[^\s~]++~
      )
    | (?P<mark>\*\*|__|\#\#)(?P<text>(?:(?!(?P=mark))[\s\S])++)(?P=mark)
    | (?<![^\W_])(?P<mark>[*_\#])(?=\S)(?P<text>(?:(?!(?P=mark))[\s\S])++)(?<=\S)(?P=mark)(?![^\W_])
    | (?P<line_break>[ ]\+(?=\n))
    """,
    regex.VERBOSE,
)


def read(source: str) -> Reading:
    return read_outline(source, _STRUCTURE, _MARKUP)
