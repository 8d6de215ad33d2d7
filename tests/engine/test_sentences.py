import pytest
from hypothesis import given
from hypothesis import strategies as st

from corrigo.english.sentences import split
from corrigo.english.tokens import tokenize
from corrigo.sentence import Kind


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Okafor met J. R. Bell at 9 a.m. on Monday.", "They talked."],
        ["Pack rope, nails, etc.", "The rest is supplied."],
        ["Use a mild acid, e.g. Vinegar or lemon juice."],
        ['"Stop!" she said.', '"Why?"', "Nobody knew."],
        ["It costs 3.50 (see Fig. 2).", "That is cheap."],
        ["I went home.", "then I slept."],
        ["We waited... and waited."],
        ["Call os.path.join first.", "See https://example.com/a.B?c=1.", "Done."],
    ],
)
def test_sentence_boundaries(sentences):
    assert [sentence.text for sentence in split(" ".join(sentences)).sentences] == sentences


@pytest.mark.parametrize(
    "text",
    [
        "max_size",
        "openPool",
        "--dry-run",
        "/usr/bin/env",
        "src/main.py",
        "me@example.com",
        "fmt.Println",
        "MP3",
        "f()",
    ],
)
def test_code_is_one_opaque_word(text):
    assert [(token.text, token.kind) for token in tokenize(f"Use {text}, then")][1] == (text, Kind.OPAQUE)


def test_a_missing_space_is_no_identifier():
    assert [token.text for token in tokenize("home.Then")] == ["home", ".", "Then"]


def test_an_overlong_sentence_is_cut_into_fragments_and_loses_nothing():
    text = ", ".join(["one more clause"] * 500)
    sentences = split(text).sentences
    assert " ".join(sentence.text for sentence in sentences) == text
    assert all(sentence.fragment and len(sentence.tokens) <= 120 for sentence in sentences)


@given(st.text(st.sampled_from("aAbI.,'\"-/:@_1 é🎉\ufffc"), max_size=60))
def test_tokens_cover_all_but_spaces_at_exact_offsets(text):
    paragraph = split(text)
    pieces = []
    for sentence, offset in zip(paragraph.sentences, paragraph.offsets, strict=True):
        for token in sentence.tokens:
            assert text[offset + token.start : offset + token.end] == token.text
            pieces.append(token.text)
    assert "".join(pieces) == text.replace(" ", "")


def test_an_overlong_sentence_with_no_comma_is_cut_before_a_conjunction():
    first, *rest = split("We set out " + "and then we walked to the old harbour " * 40).sentences
    assert len(rest) == 2 and all(part.text.startswith("and then") for part in rest)
    assert first.text.endswith("harbour")
