"""What the tagger can say about a token and about the gap before it. The weights depend on the order."""

from enum import IntEnum, auto

from corrigo.english.inflection import inflect


class Operation(IntEnum):
    KEEP = 0
    DELETE = auto()
    REPLACE = auto()  # By one of WORDS.
    SLIP = auto()  # By a word that looks or sounds alike.
    DERIVE = auto()  # By another word of the same stem.
    NN = auto()
    NNS = auto()
    VB = auto()
    VBZ = auto()
    VBD = auto()
    VBN = auto()
    VBG = auto()
    CAPITALISE = auto()
    LOWER = auto()
    POSSESSIVE = auto()
    PLURAL_POSSESSIVE = auto()
    DROP_APOSTROPHE = auto()
    SPLIT = auto()
    SWAP = auto()
    SWAP_WITH_TWO = auto()
    SWAP_TWO = auto()
    REPHRASE = auto()  # Wrong in a way that no single edit mends.


class Gap(IntEnum):
    KEEP = 0
    INSERT = auto()  # One of WORDS.
    JOIN = auto()


INFLECTIONS = tuple(Operation[tag] for tag in ("NN", "NNS", "VB", "VBZ", "VBD", "VBN", "VBG"))
# How many tokens stand in each of the two groups that change places.
SWAPS = {Operation.SWAP: (1, 1), Operation.SWAP_WITH_TWO: (1, 2), Operation.SWAP_TWO: (2, 1)}

MARKS = [",", ".", ";", ":", "?", "-", "'"]
DETERMINERS = """the a an this that these those some any no another other others each every all both either
    much many more most little few less fewer my your his her its our their""".split()
PREPOSITIONS = """to of in on at for with from by about as into onto over under during since until through
    throughout between among after before against around without within towards up out off down back away
    like than""".split()
PRONOUNS = """i you he she it we they me him us them one there here who whom whose which what where when how
    why myself yourself himself herself itself ourselves themselves mine yours something anything nothing
    everything someone anyone everyone anybody nobody""".split()
AUXILIARIES = """am is are was were be been being have has had having do does did doing done will would can
    could should may might must not don't doesn't didn't isn't aren't wasn't weren't haven't hasn't won't
    wouldn't can't couldn't it's that's there's i'm i've you're they're we're who's""".split()
CONJUNCTIONS = "and or but so because if whether although though while nor despite".split()
_OTHERS = """then too very such also even ever never still yet well good better best bad worse ago last next
    first make makes made making take takes took taken get got give gave go went going come came say says
    said tell tells told see saw watch look know learn teach spend spent pass live leave stay people person
    time work job lot thing things""".split()

# The last entry stands for every other word.
WORDS = (*MARKS, *DETERMINERS, *PREPOSITIONS, *PRONOUNS, *AUXILIARIES, *CONJUNCTIONS, *_OTHERS, "")
WORD_INDEX = {word: index for index, word in enumerate(WORDS)}


def rewrite(operation: Operation, word: str) -> str | None:
    """What an operation that needs no other word makes of `word`; None if it does not apply."""
    rewritten: str | None = None
    if operation in INFLECTIONS:
        rewritten = inflect(word, operation.name)
    elif operation is Operation.CAPITALISE:
        rewritten = word[0].upper() + word[1:]
    elif operation is Operation.LOWER and word.istitle():
        rewritten = word.lower()
    elif operation is Operation.POSSESSIVE and "'" not in word:
        is_plural = word.endswith("s") and not word.endswith("ss")
        rewritten = ((inflect(word, "NN") or word[:-1]) if is_plural else word) + "'s"
    elif operation is Operation.PLURAL_POSSESSIVE and word.endswith("'s"):
        plural = inflect(word[:-2], "NNS") or word[:-2] + "s"
        rewritten = plural + ("'" if plural.endswith("s") else "'s")
    elif operation is Operation.DROP_APOSTROPHE and word.endswith("'s"):
        rewritten = inflect(word[:-2], "NNS") or word[:-2] + "s"
    return None if rewritten == word else rewritten
