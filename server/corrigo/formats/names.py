"""Which format a file name or an editor's language id stands for."""

from pathlib import PurePath

# Each format with its file endings, whole file names (after "=") and editors' other language ids.
_MARKUP = {
    "text": ".txt .text =README =NEWS =CHANGES =INSTALL plaintext mail",
    "markdown": ".md .markdown .mdown .mkd .mdx .qmd .rmd mdx quarto rmd gfm pandoc markdown.mdx",
    "latex": ".tex .ltx .latex tex plaintex",
    "rst": ".rst .rest restructuredtext",
    "html": ".html .htm .xhtml xhtml htmldjango django-html",
    "typst": ".typ",
    "asciidoc": ".adoc .asciidoc adoc asciidoctor",
    "org": ".org",
    "git-commit": "=COMMIT_EDITMSG =MERGE_MSG =TAG_EDITMSG =SQUASH_MSG .jjdescription "
    "gitcommit scminput jjdescription",
}
# The names of these formats are also those of their lexers in Pygments.
_CODE = {
    "python": ".py .pyi .pyw",
    "javascript": ".js .mjs .cjs .jsx javascriptreact jsx js",
    "typescript": ".ts .mts .cts .tsx typescriptreact tsx",
    "java": ".java",
    "kotlin": ".kt .kts",
    "scala": ".scala",
    "c": ".c .h",
    "cpp": ".cpp .cc .cxx .hpp .hh .hxx .cu c++ cuda cuda-cpp",
    "csharp": ".cs cs c-sharp",
    "go": ".go",
    "rust": ".rs",
    "swift": ".swift",
    "dart": ".dart",
    "zig": ".zig",
    "php": ".php",
    "ruby": ".rb .rake =Rakefile =Gemfile",
    "perl": ".pl .pm",
    "lua": ".lua",
    "r": ".r",
    "julia": ".jl",
    "haskell": ".hs",
    "elixir": ".ex .exs",
    "shell": ".sh .bash .zsh sh bash zsh shellscript",
    "powershell": ".ps1 .psm1 ps1",
    "sql": ".sql",
    "css": ".css",
    "toml": ".toml",
    "yaml": ".yaml .yml",
    "cmake": ".cmake =CMakeLists.txt",
}
_ALIASES = {
    alias: format for format, aliases in (_MARKUP | _CODE).items() for alias in (format, *aliases.split())
}

FORMATS = (*_MARKUP, *_CODE)
CODE_FORMATS = frozenset(_CODE)


def format_of(name: str, language_id: str | None = None) -> str | None:
    """The format for an editor's language id or else a file's name; None if neither is known."""
    path = PurePath(name)
    by_name = _ALIASES.get(f"={path.name}") or _ALIASES.get(path.suffix.lower())
    by_id = _ALIASES.get((language_id or "").lower())
    # Editors call every file plain text that they have no support for.
    return (by_name or by_id) if by_id == "text" else (by_id or by_name)
