"""The rule ids under which the tagger's findings are reported."""

from corrigo.finding import Category, Rule

_TABLE = {
    Category.GRAMMAR: (
        ("subject-verb-agreement", "A verb agrees with its subject.", "These lamps {needs|need} new bulbs."),
        (
            "verb-form",
            "A verb takes the form that the words before it ask for.",
            "She did not {answered|answer}.",
        ),
        ("verb-tense", "A verb's tense fits the time of the sentence.", "Yesterday I {buy|bought} a coat."),
        (
            "noun-number",
            "A noun is singular or plural as its phrase requires.",
            "I have three {brother|brothers}.",
        ),
        ("missing-article", "A singular countable noun needs an article.", "My sister is {|a }doctor."),
        (
            "extra-article",
            "General and uncountable nouns and most names take no article.",
            "I live in {the |}France.",
        ),
        ("determiner", "A determiner fits its noun.", "I don't have {some|any} money."),
        ("preposition", "Each phrase has its own preposition.", "She is good {in|at} chess."),
        (
            "missing-preposition",
            "Some words need a preposition before their object.",
            "We waited {|for }the bus.",
        ),
        (
            "extra-preposition",
            "Some words take their object directly.",
            "Yesterday I phoned {to |}my mother.",
        ),
        (
            "pronoun",
            "A pronoun fits its role and what it stands for.",
            "I have a friend {which|who} plays the piano.",
        ),
        ("missing-word", "A clause needs all its parts.", "I like this town because {|it }is quiet."),
        ("extra-word", "A word that has no part in the sentence.", "My brother {he |}works in a bank."),
        (
            "word-form",
            "Nouns, verbs, adjectives and adverbs have their own forms.",
            "Please drive {careful|carefully}.",
        ),
        ("word-order", "Words stand in English order.", "I don't know where {is he|he is}."),
        ("word-choice", "Some words go together and others do not.", "I {did|made} a mistake."),
        ("confused-word", "Words that are often taken for each other.", "It is bigger {then|than} mine."),
    ),
    Category.SPELLING: (
        ("real-word-slip", "A slip that happens to spell another word.", "Please {sing|sign} the contract."),
        (
            "word-boundary",
            "Some pairs are one word in one sense and two in another.",
            "I swim {everyday|every day}.",
        ),
    ),
    Category.TYPOGRAPHY: (
        ("capital-letter", "Names take a capital.", "We flew to {china|China} last year."),
        (
            "needless-capital",
            "Ordinary words take no capital.",
            "I went to the {Beach|beach} with my friends.",
        ),
    ),
    Category.PUNCTUATION: (
        (
            "introductory-comma",
            "A comma follows the opening words of a sentence.",
            "When the rain stopped{|,} we went out.",
        ),
        (
            "comma-before-conjunction",
            "A comma goes before a conjunction that joins clauses.",
            "I called her twice{|,} but she did not answer.",
        ),
        (
            "missing-comma",
            "Commas set off asides and divide lists.",
            "My uncle, who lives in Leeds{|,} is a vet.",
        ),
        ("extra-comma", "No comma divides a clause.", "I think{,|} that you are right."),
        (
            "comma-splice",
            "A comma cannot join two sentences.",
            "I love this town{, it|. It} is very beautiful.",
        ),
        ("run-on", "One sentence ends before the next begins.", "I love this city{ it|. It} is beautiful."),
        ("question-mark", "A direct question ends in a question mark.", "Where do you live{.|?}"),
        (
            "punctuation-mark",
            "Colons, semicolons and commas each have their use.",
            "The kit includes{;|} a map and a torch.",
        ),
        (
            "possessive",
            "An apostrophe marks an owner, never a plural.",
            "I borrowed my {sisters|sister's} bike.",
        ),
        ("hyphen", "A hyphen joins words that act as one.", "It is a {long term|long-term} plan."),
    ),
}


def _rule(id: str, category: Category, description: str, example: str) -> Rule:
    before, _, rest = example.partition("{")
    choices, _, after = rest.partition("}")
    wrong, right = (before + choice + after for choice in choices.split("|"))
    return Rule(id, category, description, wrong, right)


RULES = {row[0]: _rule(row[0], category, *row[1:]) for category, rows in _TABLE.items() for row in rows}
