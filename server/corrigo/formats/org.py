"""Org, after its syntax description at orgmode.org/worg/org-syntax.html."""

import regex

from corrigo.formats.builder import Reading
from corrigo.formats.outline import read_outline

_STRUCTURE = regex.compile(
    r"""
    ^(?:
        \*++[ ]COMMENT\b.*
      | \*++[ ]++(?:(?:TODO|DONE|NEXT|WAITING|CANCELLED)[ ])?(?:\[\#\w\][ ])?
        (?P<title>(?:(?![ \t]:[\w@\#%:]++(?<=:)[ \t]*+$|\[\d*+(?:/\d*+|%)\]).)*+).*
      | [ \t]*+(?:
          $
        | (?i:\#\+begin_(?P<block>src|example|export|comment)\b)
          (?P<display>(?s:.*?)(?:\n[ \t]*+(?i:\#\+end_(?P=block)).*|\Z))
        | \\begin\{(?P<block>[\w*]++)\}(?P<display>(?s:.*?)(?:\\end\{(?P=block)\}|\Z))
        | :(?:PROPERTIES|LOGBOOK):(?s:.*?)(?::END:|(?=\n\*++[ ])|\Z)
        | (?i:\#\+(?:title|subtitle|caption|description):)(?P<title>.*)
        | \#\+.* | :[\w-]++:[ \t]*+$ | (?:SCHEDULED|DEADLINE|CLOSED|CLOCK):.* | -{5,}+[ \t]*+$ | [|+]-.*
        | \#(?P<comment>[ ].*|$)
        | (?P<display>:(?:[ ].*|$))
        | (?P<cells>\|.*)
        | (?P<item>(?:[-+*]|\d++[.)])[ ]++(?:\[[ xX-]\][ ])?|\[fn:[\w-]++\])
      )
    )
    """,
    regex.VERBOSE | regex.MULTILINE,
)
_OPENS, _CLOSES = r"""(?<![^\s\-({'"\[|])""", r"""(?![^\s\-.,;:!?')}\]\["\\|])"""
_MARKUP = regex.compile(
    rf"""
      \[\[[^\[\]]++\]\[(?P<text>[^\[\]]++)\]\]
    | \[fn:[\w-]*+:(?P<aside>[^\[\]]++)\] | \[fn:[\w-]++\] | <<[^<>\n]++>>
    | (?P<opaque>
          \[\[[^\[\]]++\]\] | \[cite[:/][^\[\]]++\] | [<\[]\d{{4}}-\d\d-\d\d[^<>\[\]\n]*+[>\]]
        | <\w++:[^<>\n]++>
        | \{{\{{\{{[^{{}}]++\}}\}}\}} | @@[^@]++@@
        | \b(?:src|call)_[\w-]{{1,40}}(?:\[[^\[\]]*+\])?[{{(][^{{}}]*+[}})]
        | \$\$[^$]++\$\$ | (?<![\w$])\$(?=\S)[^$]++(?<=\S)\$(?!\w) | \\\((?:[^\\]|\\[^()])*+\\\)
        | \\\[(?:[^\\]|\\[^\[\]])*+\\\] | \\[a-zA-Z]++(?:\{{[^{{}}]*+\}})*+ | (?<=\w)[_^]\{{[^{{}}]*+\}}
        | {_OPENS}(?P<mark>[=~+])(?=\S)(?:(?!\s(?P=mark)\S)[\s\S]){{1,200}}?(?<=\S)(?P=mark){_CLOSES}
      )
    | {_OPENS}(?P<mark>[*/_])(?=\S)(?P<text>(?:(?!(?P=mark))[\s\S])++)(?<=\S)(?P=mark){_CLOSES}
    | (?P<line_break>\\\\(?=[ \t]*+\n)|[ ]::(?=\s))
    """,
    regex.VERBOSE,
)


def read(source: str) -> Reading:
    return read_outline(source, _STRUCTURE, _MARKUP)
