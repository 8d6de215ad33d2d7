from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types

from corrigo_lsp.text import Difference, Text
from tests.lsp.editor import position

sources = st.text(st.sampled_from("ab \r\n\f\x85\u2028é😀\ud800"), max_size=20)
encodings = st.sampled_from(["utf-8", "utf-16", "utf-32"])


@given(sources, encodings)
def test_positions_go_both_ways(source, encoding):
    text = Text(source, encoding)
    offsets = [offset for offset in range(len(source) + 1) if not source[: offset + 1].endswith("\r\n")]
    expected = [position(source, offset, encoding) for offset in offsets]
    assert [types.Position(*each) for each in text.positions(offsets)] == expected
    assert [text.offset(each) for each in expected] == offsets


@given(sources, sources, sources, sources)
def test_an_edit_gives_the_lines_of_a_fresh_text(before, old, new, after):
    edited = Text(before + old + after, "utf-16").edited(len(before), len(before + old), new)
    fresh = Text(before + new + after, "utf-16")
    assert (edited.source, edited.lines) == (fresh.source, fresh.lines)


@given(sources, sources)
def test_a_difference_turns_one_text_into_the_other(old, new):
    start, old_end, new_end = Difference.between(old, new)
    assert start <= min(old_end, new_end)
    assert old[:start] + new[start:new_end] + old[old_end:] == new


def test_a_position_past_an_end_stands_for_that_end():
    text = Text("ab\r\nc", "utf-16")
    assert text.offset(types.Position(0, 99)) == 2
    assert text.offset(types.Position(7, 0)) == 5
