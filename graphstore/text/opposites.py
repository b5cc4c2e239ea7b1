"""English words that point in opposite directions."""

from collections import defaultdict

from graphstore.text.words import stem

_PAIRS = """
rise increase gain grow climb raise jump surge soar boost rally higher up growth expand double lengthen
    / fall decrease drop decline shrink cut lower reduce plunge slump slide sink tumble down reduction halve shorten
approve accept allow pass adopt grant permit authorize authorise clear endorse ratify uphold agree approval
    / reject refuse block ban veto deny forbid prohibit overturn oppose decline bar rejection refusal
win victory winner / lose defeat loss loser
profit surplus gain / loss deficit
acquit innocent acquittal exonerate / convict guilty conviction
open reopen resume / close shut suspend halt
start begin launch continue resume / end stop finish halt cease cancel abandon quit
keep retain maintain / replace scrap abolish remove drop
add include / remove exclude omit
hire appoint join / fire dismiss sack resign quit leave
buy purchase acquire buyer / sell seller
import / export
lend / borrow
arrest detain jail / release free
survive alive survivor / die dead perish
confirm admit / deny
support back favor favour praise welcome / oppose criticize criticise condemn
succeed success successful / fail failure
improve better best good / worsen worse worst bad poor deteriorate
strengthen strong / weaken weak
tighten / ease loosen relax
accelerate fast quick quickly / slow slowly
arrive arrival / depart departure
remember / forget
love like enjoy / hate dislike
encourage / discourage
enable / disable
more most many majority / less least few minority
high / low
large big huge major / small tiny minor
long / short
maximum / minimum
above / below
before / after
early / late
first / last
always often frequently commonly / never rarely seldom
positive / negative
true genuine / false fake
correct / wrong
safe / dangerous
easy simple / hard difficult
cheap affordable / expensive costly
rich / poor
hot warm / cold
young new / old
public / private
present / absent
full / empty
same similar / different
temporary / permanent
voluntary optional / mandatory compulsory
happy glad pleased excited / sad upset angry disappointed
inside / outside
north northern / south southern
east eastern / west western
man male boy / woman female girl
father son husband brother / mother daughter wife sister
morning / evening afternoon night
"""
_NEGATING = ("un", "non", "dis", "in", "im", "il", "ir")
_ONLY_LOOK_NEGATED = frozenset(
    "discover discount display disclose dismiss dispose dissolve discharge discourse distribute dispatch union "
    "invaluable inflammable infamous indifferent intense inland inside inward indeed immediate important".split()
)


_SIDES = [[side.split() for side in line.split("/")] for line in _PAIRS.replace("\n    /", " /").strip().splitlines()]
SCALES = {word: (sides[0][0], side[0]) for sides in reversed(_SIDES) for side in sides for word in side}
"""For each lemma, the first word of the first pair that lists it, and the first word of its own side."""


def _tables() -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    alike: dict[str, set[str]] = defaultdict(set)
    opposed: dict[str, set[str]] = defaultdict(set)
    for sides in _SIDES:
        one, other = map(set, sides)
        for ours, theirs in ((one, other), (other, one)):
            for word in ours:
                alike[word] |= ours
                opposed[word] |= theirs
    return dict(alike), dict(opposed)


_ALIKE, _OPPOSED = _tables()
DIRECTED = frozenset(_OPPOSED)
"""The lemmas that have a listed opposite."""
DIRECTED_STEMS = frozenset(map(stem, DIRECTED))


def are_opposite(one: str, other: str) -> bool:
    """Whether two lemmas are listed as opposites."""
    return other in _OPPOSED.get(one, ())


def point_alike(one: str, other: str) -> bool:
    """Whether two lemmas are the same, or on one side of a pair of opposites."""
    return one == other or other in _ALIKE.get(one, ())


def is_negated_form(word: str, base: str, is_adjective: bool) -> bool:
    """As "unsafe" is of "safe". Before a noun or a verb, "in" and its like seldom negate."""
    prefixes = _NEGATING if is_adjective else _NEGATING[:3]
    return len(base) > 3 and word.removesuffix(base) in prefixes and word not in _ONLY_LOOK_NEGATED
