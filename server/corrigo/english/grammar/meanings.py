"""What tells commonly confused words apart. It only explains: detection needs no list of pairs."""

_GROUPS: tuple[dict[str, str], ...] = (
    {"its": "means 'belonging to it'", "it's": "means 'it is' or 'it has'"},
    {
        "their": "means 'belonging to them'",
        "there": "names a place or opens 'there is'",
        "they're": "means 'they are'",
    },
    {"your": "means 'belonging to you'", "you're": "means 'you are'"},
    {"whose": "means 'belonging to whom'", "who's": "means 'who is' or 'who has'"},
    {"lets": "means 'allows'", "let's": "means 'let us'"},
    {"then": "is about time or consequence", "than": "compares"},
    {
        "to": "points somewhere or marks an infinitive",
        "too": "means 'also' or 'more than enough'",
        "two": "is a number",
    },
    {
        "were": "is the past of 'are'",
        "where": "is about place",
        "we're": "means 'we are'",
        "wear": "is about clothes",
    },
    {"of": "links a part to its whole", "off": "means 'away' or 'not on'"},
    {"affect": "is the verb, to influence", "effect": "is the noun, a result"},
    {"lose": "is the verb, to mislay or not to win", "loose": "means 'not tight'"},
    {"accept": "means 'agree to take'", "except": "means 'apart from'"},
    {"advice": "is the noun", "advise": "is the verb"},
    {"quite": "means 'fairly' or 'completely'", "quiet": "means 'not loud'"},
    {"weather": "is sun and rain", "whether": "introduces a choice"},
    {"principal": "means 'main' or a head", "principle": "is a rule or belief"},
    {"piece": "is a part", "peace": "is calm, or the absence of war"},
    {"know": "is the verb", "now": "means 'at this time'", "no": "is the opposite of 'yes' or 'some'"},
    {"passed": "is a form of the verb 'pass'", "past": "means 'earlier' or 'beyond'"},
    {
        "through": "means 'from end to end'",
        "though": "means 'although'",
        "thought": "is the past of 'think'",
        "threw": "is the past of 'throw'",
    },
    {"live": "is to be alive or have a home", "leave": "is to go away", "life": "is the noun"},
    {"here": "is this place", "hear": "is what ears do"},
    {"whole": "means 'entire'", "hole": "is an opening"},
    {"think": "is the verb", "thing": "is the noun"},
    {"from": "gives a starting point", "form": "is a shape or a document"},
    {"complement": "is to complete", "compliment": "is to praise"},
    {"breath": "is the noun", "breathe": "is the verb"},
    {"much": "goes with what cannot be counted", "many": "goes with plurals"},
    {"less": "goes with what cannot be counted", "fewer": "goes with plurals"},
    {"this": "goes with a singular", "these": "goes with a plural"},
    {"good": "describes a noun", "well": "describes an action"},
)


def contrast(typed: str, meant: str) -> str | None:
    for group in _GROUPS:
        if typed in group and meant in group:
            return f"'{meant}' {group[meant]}, while '{typed}' {group[typed]}."
    return None
