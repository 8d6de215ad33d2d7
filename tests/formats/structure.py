"""A document's structure without its prose, as another parser than the reader's sees it, if there is one."""

import io
import re

import docutils.core
import tree_sitter
import tree_sitter_org
import typst
from docutils import nodes
from markdown_it import MarkdownIt
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String
from pylatexenc.latexwalker import LatexWalker

from corrigo.formats.names import CODE_FORMATS


def structure(source, format):
    if format in CODE_FORMATS:
        tokens = get_lexer_by_name(format).get_tokens(source)
        return [t for kind, t in tokens if kind not in Comment and kind is not String.Doc and t.strip()]
    return _PARSERS.get(format, _marks)(source)


def _marks(source):
    """For the formats with no other parser at hand: every mark, in order."""
    return re.findall(r"^[-*=\d.]+ |[`_#{}\[\]<|]|(?<!^)>|\*+|qq|zz", source, re.MULTILINE)


def _tags(html):
    return re.findall(r"<(?:code|pre|script)\b[^>]*>[^<]*|<[^<>]+>", html)


def _markdown(source):
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source)
    return _tags(re.sub(r'alt="[^"]*"', "", html))


def _typst(source):
    return _tags(typst.compile(source.encode(), format="html", ignore_system_fonts=True).decode())


def _rst(source):
    tree = docutils.core.publish_doctree(source, settings_overrides={"warning_stream": io.StringIO()})
    code = (nodes.literal, nodes.literal_block, nodes.math, nodes.comment)
    elements = [e for e in tree.findall(nodes.Element) if not _is_remark(e)]
    return [(e.tagname, e.astext() if isinstance(e, code) else "") for e in elements]


def _is_remark(element):
    """Docutils remarks on two titles that are alike, which is no matter of markup."""
    return element is not None and (element.get("level") == 1 or _is_remark(element.parent))


def _latex(source):
    def walk(node):
        arguments = getattr(getattr(node, "nodeargd", None), "argnlist", None) or []
        children = [child for child in [*arguments, *getattr(node, "nodelist", [])] if child is not None]
        name = getattr(node, "macroname", None) or getattr(node, "comment", None) or type(node).__name__
        if name not in ("LatexCharsNode", "&", '"') and getattr(node, "specials_chars", "&") == "&":
            yield name, [item for child in children for item in walk(child)]

    return [item for node in LatexWalker(source).get_latex_nodes()[0] for item in walk(node)]


def _org(source):
    tree = tree_sitter.Parser(tree_sitter.Language(tree_sitter_org.language())).parse(source.encode())
    return re.sub(r" ?\((?:plain_text|newline|ERROR)\)| ?\w+:", "", str(tree.root_node))


_PARSERS = {"markdown": _markdown, "html": _tags, "typst": _typst, "rst": _rst, "latex": _latex, "org": _org}
