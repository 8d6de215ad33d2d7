"""Pieces of each format's syntax, to be thrown together in any order. "␣" is a space and "¶" a line break."""

from corrigo.formats.names import CODE_FORMATS


def pieces(text):
    return [piece.replace("␣", " ").replace("¶", "\n") for piece in text.split()]


ANYWHERE = [
    *"*_`$\\{}[]()<>|#%&~-+=:;.,!@/\"' \t\n\r\0\x0c\x1c\x85\xa0\u2028\u202e\ufeff\ud800\xad\u0301\ufffcéﬁא🎉",
    *pieces("word Word␣ it's a-¶b ¶¶ ¶␣␣ ¶␣␣␣␣ ¶-␣ ¶1.␣ ¶>␣ ``` https://a.b/ \x1b[31m"),
    *pieces("corrigo:␣disable-next-line corrigo:␣enable␣a"),
    "\r\n",
]
_COMMENT = r"""
    // /// /* /** */ ¶␣*␣ #␣ --␣ \"\"\" ''' {- -} --[[ ]] #= =# <# #> =pod¶ =cut¶ <<E¶ ¶E¶ <?php␣ ?> ${ #{
    f" @doc␣ @param␣ @example {@link␣ :param␣a: a: a␣:␣ >>>␣ :: <pre> </pre> <p> <code> </code> TODO( noqa
    x␣=␣ f(
""".replace('\\"', '"')
_OWN = {
    "text": r">>>␣ $␣ ¶```¶ (a)␣ • ¶---¶ ]( :a:` ** [x]␣ ¶#␣",
    "git-commit": r"fix(a):␣ fixup!␣ ¶Acked-by:␣ ¶#␣ ¶diff␣--git␣ [a]␣ ¶JJ: Fixes␣#1 ]( ¶```¶",
    "markdown": r"""
        ¶---¶ a: ¶===¶ ¶#␣ ** ~~ ![ ]( ][ ]:␣ [[ ]] [^1] ¶[^1]:␣ [␣]␣ ¶|a|b|¶|-|-|¶ ¶:␣ $$ \( \) {/* */}
        {#a} <!-- --> <b> </b> <div> <code> </code> <a␣ <![ <? &amp; &#0; ¶::: ¶!!!␣a ¶import␣' :a: [!NOTE]
        ␣␣¶ \begin{a} \end{a}
    """,
    "html": r"""
        <p> </p> <b> </b> <br> <code> </code> <script> </script> <pre> <img␣ /> <i␣lang=fr> <a␣b=" <x> </
        <!-- --> <![ <![CDATA[ ]]> <!a <? &amp; &#0; &#x110000; &#12345678 &shy; &nbsp &a; {{ }} {% %} {# #}
        $$ \( \[
    """,
    "latex": r"""
        \begin{itemize} \end{itemize} \begin{tabular} \begin{verbatim} \end{verbatim} \begin{document}
        \begin \end{document} \footnote{ \emph{ \section{ \title{ \label{ \href{ \url{ \verb| \def
        \newcommand \item \foo \foo{ {a␣b␣c␣d␣ {\tt␣ \'e \c␣ \ss \ldots \\ \, \[ \] \( \) $$ `` '' ---
        \iffalse \fi ^
    """,
    "rst": r"""
        ¶..␣ ¶..␣note::␣ ¶..␣code::¶ ¶..␣versionadded::␣ ¶..␣[1]␣ [1]_ :: `` `_ ␣<a> :ref:` ** ¶:a:␣
        ¶:type:␣ ¶--a␣␣ ¶====¶ ¶==␣==¶ ¶+--+--+¶ ¶|␣a|␣b|¶ ¶|␣ ¶>>>␣ ¶A.␣ ¶__␣ a_ a.
    """,
    "typst": r"""
        #emph[ #footnote[ #f( #f[ #f.a #[ #{ #( #" #let␣ #if␣ ␣else␣ #context␣ #super[ // /* */ ¶=␣ ¶/␣ <a>
        @a \u{ \␣ --- -? $␣
    """,
    "asciidoc": r"""
        ¶=␣ ¶==␣ ␣==¶ ¶----¶ ¶--¶ ¶---¶ ¶====¶ ¶////¶ ¶//␣ ¶|===¶ ¶| ␣a| ¶[source]¶ ¶[a]¶ ¶:a:␣ ¶.A ¶*␣
        ¶NOTE:␣ ::␣ ;;␣ ¶a::b[ footnote:[ link:a[ kbd:[ {a} << >> [[ ]] (( )) ** __ ## `` ++ $$ "` `" ␣+¶ ^
    """,
    "org": r"""
        ¶*␣ ¶*␣COMMENT␣ TODO␣ ␣:a: ¶#+begin_src¶ ¶#+end_src¶ ¶#+title:␣ ¶#+RESULTS:¶ ¶:PROPERTIES:¶ :END:
        ¶#␣ ¶:␣ ¶| ␣::␣ [[ ][ ]] [fn:: [fn:1] [1/2] << >> <2020-01-01 {{{ }}} @@ src_a{ call_a( \( \[ \a{
        \begin{a} \\¶ ␣/ ␣= ␣* $$
    """,
} | dict.fromkeys(CODE_FORMATS, _COMMENT)
OWN = {format: pieces(text) for format, text in _OWN.items()}
