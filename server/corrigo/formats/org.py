"""Org, after its syntax description at orgmode.org/worg/org-syntax.html."""

import regex

from corrigo.formats.builder import Reading, inline_markup
from corrigo.formats.layout import CASUAL
from corrigo.formats.outline import read_outline

_KEYWORD = r"(?:(?:TODO|DONE|NEXT|WAITING|CANCELLED)[ ])?"
_BULLET = r"(?:[-+*]|\d++[.)])[ ]++"
_STRUCTURE = regex.compile(
    rf"""
    ^(?:
        (?P<stars>\*++)[ ]++{_KEYWORD}COMMENT\b.*+(?:\n(?:(?P=stars)\*|(?!\*++[ ])).*+)*+
      | \*++[ ]++{_KEYWORD}(?P<title>(?:(?![ \t]:[\w@\#%:]++(?<=:)[ \t]*+$).)*+).*
      | [ \t]*+(?:
          $
        | (?i:\#\+begin(?P<block>_(?:src|example|export|comment)\b|:))
          (?P<display>(?s:.*?)(?:\n[ \t]*+(?i:\#\+end(?P=block)).*|\Z))
        | \\begin\{{(?P<block>[\w*]++)\}}(?P<display>(?s:.*?)(?:\\end\{{(?P=block)\}}|\Z))
        | (?i::(?:properties|logbook):(?s:.*?)(?::end:|(?=\n\*++[ ])|\Z))
        | (?i:\#\+(?:title|subtitle|caption|description):)(?P<title>.*)
        | (?i:\#\+results).*+(?:\n[ \t]*+\|.*+)*+
        | \#\+.* | :[\w-]++:[ \t]*+$ | (?:SCHEDULED:|DEADLINE:|CLOSED:|CLOCK:|%%\(|-[ ]State[ ]").*
        | -{{5,}}+[ \t]*+$ | [|+]-.*
        | \#(?P<comment>[ ].*|$)
        | (?P<display>:(?:[ ].*|$))
        | (?P<cells>\|.*)
        | {_BULLET}(?:\[@\w++\][ ])?(?:\[[ xX-]\][ ])?
          (?:(?P<term>(?:(?![ ]::(?!\S)).)*+)[ ]:: | (?P<item>))
        | (?P<item>\[fn:[\w-]++\])
      )
      | (?=\S)(?<=(?=(?!\*){_BULLET}).*+\n(?:(?=[ ]).*+\n){{0,30}}+)  # A line at the margin ends a list.
    )
    """,
    regex.VERBOSE | regex.MULTILINE,
)
_OPENS, _CLOSES = r"""(?<![^\s\-({'"\[|])""", r"""(?![^\s\-.,;:!?')}\]\["\\|])"""
_PATH = r"\[(?:[^\[\]\\]++|\\.)++\]"
_BRACKETED = r"(?:[^\[\]]++|\[[^\[\]]*+\])++"
_LINK = rf"\[{_PATH}(?:\[{_BRACKETED}\])?\]"
_MARKUP = inline_markup(
    rf"""
      \[{_PATH}\[(?P<text>{_BRACKETED})\]\]
    | \[fn:[\w-]*+:(?P<aside>(?:[^\[\]]++|{_LINK})++)\] | \[fn:[\w-]++\]
    | <<<(?P<text>[^<>\n]++)>>> | <<[^<>\n]++>> | \[\#\w\] | \[\d*+(?:/\d*+|%)\]
    | (?P<opaque>
          {_LINK} | \[cite[:/][^\[\]]++\] | [<\[]\d{{4}}-\d\d-\d\d[^<>\[\]\n]*+[>\]]
        | <\w++(?::[^<>\n]++)?> | (?<!\S)(?:\#\+|:)[a-zA-Z][\w-]*+
        | \{{\{{\{{[^{{}}]++\}}\}}\}} | @@[^@]++@@
        | \b(?:src|call)_[\w-]{{1,40}}(?:\[[^\[\]]*+\])?(?:\{{(?:[^{{}}]++|\{{[^{{}}]*+\}})*+\}}|\([^()]*+\))
        | \$\$[^$]++\$\$ | (?<![\w$])\$(?=\S)[^$]++(?<=\S)\$(?!\w) | \\\((?:[^\\]|\\[^()])*+\\\)
        | \\\[(?:[^\\]|\\[^\[\]])*+\\\] | \\[a-zA-Z]++(?:\{{[^{{}}]*+\}})*+ | (?<=\w)[_^]\{{[^{{}}]*+\}}
        | {_OPENS}(?P<mark>[=~+])(?=\S)(?:(?!\s(?P=mark)\S)[\s\S]){{1,200}}?(?<=\S)(?P=mark){_CLOSES}
      )
    | {_OPENS}(?P<mark>[*/_])(?=\S)(?P<text>(?:{_LINK}|(?!(?P=mark))[\s\S])++)(?<=\S)(?P=mark){_CLOSES}
    | (?P<line_break>\\\\(?=[ \t]*+\n))
    | {CASUAL}
    """,
    openings=r"_|src_|call_",
)


def read(source: str) -> Reading:
    return read_outline(source, _STRUCTURE, _MARKUP)
