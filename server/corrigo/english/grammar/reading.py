"""How the models read a sentence, the same in training and in use."""

from collections.abc import Callable, Sequence

from corrigo.models.encoder import END, START, Reading
from corrigo.sentence import Kind, Token

Pieces = Callable[[str], Sequence[int]]

_MOST_PIECES_A_TOKEN = 4  # With 120 tokens a sentence at most, the encoder's 512 positions suffice.
_PLACEHOLDER = "X"


def spaced_words(tokens: Sequence[Token]) -> list[str]:
    """Each token as the models see it, after the space that comes before it."""
    words, end = [], -1
    for token in tokens:
        text = token.text
        if token.kind is Kind.OPAQUE:
            text = _PLACEHOLDER + "'s" * text.endswith("'s")
        words.append(" " * (token.start > end) + text)
        end = token.end
    return words


def read(words: Sequence[str], pieces: Pieces) -> Reading:
    reading = Reading([START], [], [])
    for word in words:
        ids = pieces(word)
        if len(ids) > _MOST_PIECES_A_TOKEN:
            ids = [*ids[: _MOST_PIECES_A_TOKEN - 1], ids[-1]]
        reading.first_pieces.append(len(reading.piece_ids))
        reading.piece_ids.extend(ids)
        reading.last_pieces.append(len(reading.piece_ids) - 1)
    reading.piece_ids.append(END)
    return reading
