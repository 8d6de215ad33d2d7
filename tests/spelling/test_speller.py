import re
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from corrigo import Settings, apply_fixes
from corrigo.english.lexicon import load_lexicon
from corrigo.english.sentences import as_sentence
from corrigo.english.spelling import RULES, Speller, is_foreign
from corrigo.english.spelling.index import WordIndex

MARKED = re.compile(r"\[(.*?)>(.*?)\]")

WRONG = [
    "We missed the [begining>beginning] of the concert.",
    "[Unfortunatly>Unfortunately], the museum closes early on Mondays.",
    "PLEASE SEND ME THE [ADRESS>ADDRESS] OF THE HOTEL.",
    "A Short [Introducton>Introduction] to Modern Physics",
    "Run this command to [instal>install] the tool:",
    "Waits for a second before sending the next [requets>request].",
    "The [goverment>government]'s plan was [definately>definitely] a [mistkae>mistake].",
    "It is a well-[knwon>known] fact.",
    # Context chooses between fixes.
    "She is a famous [acress>actress] in Hollywood.",
    "We swam [acress>across] the river.",
    "The farm covers forty [acress>acres] of land.",
    # Beyond edit distance 2.
    "His hobby is [fotografy>photography].",
    "It was a very [embarasing>embarrassing] moment.",
    "Yesterday I [buyed>bought] a new bicycle.",
    "She [layed>laid] the book on the table.",
    # Rare words that are far likelier slips.
    "I am not sure [wether>whether] he will come.",
    "That makes no [sence>sense] to me.",
    "I [cant>can't] find my keys.",
    # Apostrophes, capitals and spaces.
    "I think [ive>I've] lost my ticket.",
    "The elevator [doesnt'>doesn't] stop on this floor.",
    "We [did'nt>didn't] see it.",
    "Now [i'm>I'm] learning [english>English] in [london>London].",
    "It was a [diffi cult>difficult] choice.",
    "Thanks [alot>a lot] for your help.",
    "He put the keys [onthe>on the] table.",
]

RIGHT = [
    "Qorv Zelmatt met Anneliese Brandvold in Tromsø last week.",
    "Kowalczyk argued that the Thessaly figures were wrong.",
    "The NHTSA and the OECD publish such reports.",
    "The anisotropic sample showed viscoelastic behavior at cryogenic temperatures.",
    "The surgeon examined the scaphoid and the lunate.",
    "The tradie parked his ute beside the billabong.",
    "Her fiancé ordered a soufflé at the cafe.",
    "The linter deserializes each webhook payload before it reaches the backend.",
    "The interface is unconfigurable and the files are non-reproducible.",
    "We co-ordinate socio-economic and pre- and post-war studies.",
    "They're goin' home, and the dog'll follow.",
    "He said 'I like cats' and left.",
    "See parts iii and xiv, and the item(s) listed there.",
    "The word спасибо means thanks, and λόγος means word.",
    'She smiled and said, "Je ne sais pas pourquoi il est parti", before leaving.',
    "Wir haben gestern einen langen Spaziergang gemacht.",
]


@pytest.mark.parametrize("marked", WRONG)
def test_fixes(fixes, marked):
    assert fixes(MARKED.sub(r"\1", marked)) == dict(MARKED.findall(marked))


@pytest.mark.parametrize("text", RIGHT)
def test_silence(fixes, text):
    assert fixes(text) == {}


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_each_rule_mends_its_example(spell, rule):
    [(_, finding)] = spell(rule.wrong, dialect="en-US")
    assert (finding.rule, apply_fixes(rule.wrong, [finding])) == (rule.id, rule.right)


@pytest.mark.parametrize(
    ("text", "foreign"),
    [
        ("Dnes je krásné počasí a půjdeme ven.", True),
        ("Il pleut depuis ce matin.", True),
        ("No sé dónde está la biblioteca.", True),
        ("Сегодня хорошая погода.", True),
        ("Merci beaucoup!", True),
        ("Ich habe keine Zeit.", True),
        ("I wnat to recieve teh leter tomorow.", False),
        ("We flew from Rio de Janeiro to Los Angeles.", False),
        ("No, a man is on a bus.", False),
        ("Teh cat sat on teh mat.", False),
        ("Recieve", False),
        ("42", False),
    ],
)
def test_foreign_sentences(text, foreign):
    assert is_foreign(as_sentence(text)) is foreign


def test_without_the_model_only_plain_misspellings_are_reported(fixes):
    text = "We did not recieve the first prise."
    assert fixes(text, use_model=False) == {"recieve": "receive"}


def test_only_an_unambiguous_fix_is_certain(spell):
    [(_, plain)] = spell("This is absolutly true.")
    [(_, open_)] = spell("I saw a small dack.", sensitivity="high")
    assert plain.certain
    assert not open_.certain
    assert open_.confidence < 0.9 < plain.confidence <= 1


def test_obscenities_are_offered_only_when_plainly_typed(spell):
    offered = [fix for _, f in spell("He wore a white shrit and a shitr.") for fix in f.replacements]
    assert "shirt" in offered
    assert not any(map(load_lexicon().is_offensive, offered))
    assert spell("That is utter bullhsit.")[0][1].replacements[0] == "bullshit"


@pytest.mark.parametrize(
    ("word", "other"),
    [
        ("peace", "piece"),
        ("troupe", "troop"),
        ("now", "know"),
        ("form", "from"),
        ("Their", "There"),
        ("its", "it's"),
        ("leave", "live"),
    ],
)
def test_neighbours(speller, word, other):
    found = dict(speller.neighbours(word))
    assert -14 < found[other] < -4
    assert word not in found


@pytest.mark.parametrize(
    "typed",
    ["x", "teh", "acress", "missisipi", "cafè", "did'nt", "łodz", "acomodation", "internationalsation"],
)
def test_the_index_finds_what_a_full_search_does(typed):
    lexicon = load_lexicon()
    index = WordIndex(lexicon)
    near = [(w, edits) for w in map(str.lower, lexicon.words()) if 0 < (edits := OSA.distance(typed, w)) <= 2]
    assert index.within(typed, 2) == {w: lexicon.zipf(w) for w, n in near if n == 1 or lexicon.zipf(w) >= 1.5}
    assert list(index.within(typed, 1, 3.0)) == [w for w, n in near if n == 1 and lexicon.zipf(w) >= 3.0]


def test_the_compiled_slips_agree_with_a_search(speller):
    words = [word.lower() for word in load_lexicon().words()][5000::150]
    slips = list(filter(speller._is_likely_slip, words))
    assert slips
    assert slips == list(filter(speller._proposer.is_likely_slip, words))


def test_threads_agree(speller):
    sentences = [as_sentence(MARKED.sub(r"\1", marked)) for marked in WRONG]
    shared = Speller()
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda sentence: shared.suspects(sentence, None), sentences))
    assert together == [speller.suspects(sentence, None) for sentence in sentences]


_PIECES = [
    "teh",
    "diffi",
    "cult",
    "doesnt",
    "'",
    "'s",
    "-",
    " ",
    " ",
    "İ",
    "ß",
    "ǅ",
    "É",
    "THE",
    "colour",
    "\ufffc",
]


@given(
    st.lists(st.sampled_from(_PIECES) | st.text("abcdeo", min_size=1, max_size=9), max_size=12).map("".join)
)
def test_findings_are_in_order_and_change_something(speller, lm, text):
    sentence = as_sentence(text)
    settings = Settings(dialect="en-US", sensitivity="high")
    [findings] = speller.judge([(sentence, speller.suspects(sentence, lm))], settings)
    assert all(first.end <= second.start for first, second in pairwise(findings))
    for finding in findings:
        assert 0 <= finding.start < finding.end <= len(text)
        assert text[finding.start : finding.end] not in finding.replacements
        assert 0 <= finding.confidence <= 1
