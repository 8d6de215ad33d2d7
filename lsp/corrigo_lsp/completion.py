"""Word completion. It has a thread of its own, so it never waits behind a check."""

import asyncio
from functools import partial

from lsprotocol import types

from corrigo import Completion
from corrigo_lsp.server import Server
from corrigo_lsp.text import Text, as_range
from corrigo_lsp.threads import Lane

# Seconds that the first request waits for the model. Editors hold back other sources' words meanwhile.
_PATIENCE = 3.0


async def complete(ls: Server, params: types.CompletionParams) -> types.CompletionList | None:
    if not ((document := ls.documents.get(params.text_document.uri)) and (format := document.format)):
        return None
    text = document.text
    configuration = (document.conditions or await document.read_conditions(format)).configuration
    if configuration.excluded or not configuration.completion:
        return None
    # Writers who never ask for a word never download its model.
    if not ls.completion_model.task:
        await asyncio.wait([ls.completion_model.start()], timeout=_PATIENCE)
    words: list[Completion] = []
    if ls.checker.completion_ready:
        work = partial(ls.checker.complete, format=format, settings=configuration.settings)
        words = await Lane.COMPLETION.run(work, text.source, text.offset(params.position))
    # Each further letter changes the ranking, so the editor must ask again instead of filtering.
    items = [_item(word, rank, text) for rank, word in enumerate(words)]
    return types.CompletionList(is_incomplete=True, items=items)


def _item(word: Completion, rank: int, text: Text) -> types.CompletionItem:
    return types.CompletionItem(
        word.text,
        kind=types.CompletionItemKind.Text,
        sort_text=f"{rank:03}",
        # Editors drop or reorder items by how well this matches what is typed, which may hold a slip.
        filter_text=text.source[word.start : word.end] or None,
        text_edit=types.TextEdit(as_range(*text.positions([word.start, word.end])), word.text),
    )
