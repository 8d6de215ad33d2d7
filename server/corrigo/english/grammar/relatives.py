"""Words of one stem: "decide", "decision", "decisive"."""

from corrigo.english.lexicon import Lexicon

# Within a group, any ending may stand where another should.
_ENDINGS = [
    group.split(",")
    for group in (
        ",ly,ness,ful,fully,al,ally,ous,ive,ment,ation,ion,ity,y,ed,ing,ic,ical,ance,ence,ent,able,ish,en,n,th",
        "e,ely,eness,eful,al,ous,ive,ement,ation,ion,ition,ity,y,ed,ing,ic,ance,ence,ent,able",
        "y,ily,iness,iful,ial,ious,ic,ical,ically,ied,ication,ist,ize,ise",
        "t,tly,ce,cy,tial",
        "ble,bly,bility",
        "de,sion,sive",
        "ion,ive,ively,ious,ional",
        "ity,ous,e",
    )
]
_SHORTEST_STEM = 3
_RAREST_ZIPF = 2.8


def relatives(word: str, lexicon: Lexicon) -> list[str]:
    """The commonest first. `word` is in lower case."""
    found = {
        word.removesuffix(ending) + other
        for group in _ENDINGS
        for ending in group
        if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM
        for other in group
    }
    common = [
        other for other in found - {word} if lexicon.zipf(other) >= _RAREST_ZIPF and lexicon.knows(other)
    ]
    return sorted(common, key=lambda other: (-lexicon.zipf(other), other))
