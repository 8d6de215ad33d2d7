import pytest

from corrigo.english.grammar.diagnosis import diagnose
from corrigo.english.grammar.draft import Draft
from corrigo.english.grammar.edit import Change, Edit, changes
from corrigo.english.grammar.operations import Gap, Operation
from corrigo.english.sentences import as_sentence


@pytest.mark.parametrize(
    ("text", "first", "end", "new", "fixed"),
    [
        ("However we left.", 1, 1, ",", "However, we left."),
        ("It is apple.", 2, 2, "a", "It is an apple."),
        ("Sun is hot.", 0, 0, "the", "The sun is hot."),
        ("The life is hard.", 0, 1, "", "Life is hard."),
        ("I saw it there it.", 4, 5, "", "I saw it there."),
        ("I think, that it is.", 2, 3, "", "I think that it is."),
        ("A set-up here.", 2, 3, "", "A set up here."),
        ("A long term plan.", 2, 2, "-", "A long-term plan."),
        ("It rained, we left.", 2, 3, ".", "It rained. We left."),
        ("It rained we left.", 2, 2, ".", "It rained. We left."),
        ("It is a more easier way.", 3, 4, "", "It is an easier way."),
        ("It is a tissue here.", 3, 4, "issue", "It is an issue here."),
        ("Their is one.", 0, 1, "there", "There is one."),
        ("We like (the France).", 3, 4, "", "We like (France)."),
        ("I want to talk.", 4, 4, "about", "I want to talk about."),
    ],
)
def test_an_edit_brings_its_spaces_capitals_and_article(text, first, end, new, fixed):
    ways = list(changes(Edit(first, end, new, Operation.REPLACE), as_sentence(text)))
    assert {text[: way.start] + way.text + text[way.end :] for way in ways} == {fixed}


def test_a_draft_maps_changes_back_and_protects_earlier_fixes():
    draft = Draft(as_sentence("Tommorrow he go."), [Change(0, 9, "Tomorrow")])
    assert draft.sentence.text == "Tomorrow he go."
    assert draft.to_original(Change(12, 14, "goes")) == Change(13, 15, "goes")
    assert draft.to_original(Change(0, 8, "Tomorrow,")) is None


def test_a_sentence_in_capitals_is_read_in_lower_case_and_fixed_in_capitals():
    draft = Draft(as_sentence("NOW HE GO HOME."), [])
    assert draft.sentence.text == "Now he go home."
    assert draft.to_original(Change(7, 9, "goes")) == Change(7, 9, "GOES")


def test_a_message_quotes_only_the_start_of_a_huge_token():
    _, message = diagnose(Edit(3, 3, ",", Gap.INSERT), as_sentence(f"We saw {'x' * 5000} a big one."))
    assert "xxx…'" in message and len(message) < 200
