"""The questions that are asked of any story, whose answers seldom use the question's words.

A report tells an outcome as "was acquitted", and a cost as "$40 million". No small encoder bridges that gap.
"""

import re

from msgspec import Struct

from graphstore.text.english import word_set
from graphstore.text.words import ALPHANUMERIC


class Aspect(Struct, frozen=True, kw_only=True):
    """A side of a story. Its patterns and words are looked for in lower case."""

    asked: str
    """The pattern of the words that ask for it."""
    unless: str = "(?!)"
    """The pattern of a question that has those words and asks for something else."""
    strong: frozenset[str] = frozenset()
    weak: frozenset[str] = frozenset()
    """The words that tell it, and those that may."""
    needs: str = ""
    """The pattern that every answer has."""
    lacks: str = "(?!)"
    """The pattern that no answer has."""
    main_clause: bool = False
    """Whether its words count for nothing in a clause that gives background, as after "who" or "if"."""
    base: float = 0
    lead: float = 0
    """How clearly any sentence that fits the patterns tells it, and what a report's first sentence adds to that."""
    recency: float = 1
    """How much a later report's answer is preferred: 0 where it is unlikely to overtake an earlier one's."""

    def mentions(self, question: str) -> list[re.Match[str]]:
        text = question.lower()
        return [] if re.search(self.unless, text) else list(re.finditer(rf"\b(?:{self.asked})\b", text))

    def told(self, sentence: str, is_lead: bool) -> float:
        """From 0 to about 1: how clearly a sentence speaks of this."""
        text = sentence.lower()
        words = set(ALPHANUMERIC.findall(_BACKGROUND.sub("", text) if self.main_clause else text))
        cues = 0.7 * bool(words & self.strong) + 0.3 * bool(words & self.weak) + self.base + self.lead * is_lead
        return cues if cues and re.search(self.needs, text) and not re.search(self.lacks, text) else 0


_BACKGROUND = re.compile(r"\b(?:who|which|where|when|if|unless|until|whether)\b[^,]*")
_NOT_HOW_MANY = r"^\W*(?:who|where|when|why|which|how (?!many|high|large|big))"
_FORECAST = r"\b(?:would|could|may|might|will|expected to|likely to) (?:(?:climb|rise) to|reach|top|exceed)\b"
_COUNT = (
    r"(?<!, )\b\d[\d,]*\b(?![- ]years?)|, \d+(?:,\d{3})* [a-z]"  # An age is no count.
    r"|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven"
    r"|eigh|nine)ty|dozens?|scores|hundreds?|thousands?|millions?|no|nobody|none)\b"
)
_MONEY = (
    r"[$€£¥₹₩₽]\s?\d|\b(?:usd|eur|gbp|chf|jpy|rs\.?|[sdn]?kr) ?\d"
    r"|(?:\d|illion|thousand|hundred|[mb]ln|bn)[ -](?:[\w.]+ ){0,2}(?:dollars?|dlrs?|cents|cts|euros?|pounds(?! of)|stg"
    r"|pence|yen|yuan|francs?|kron\w+|crowns|rupees|rupiah|ro?ubles|pesos|lire|rand|reais|baht|dinars|riyals|shekels"
    r"|usd|eur|gbp|chf|jpy)\b"
)
_FUTURE = r"\b(?:will|would|shall|next|(?:is|are) due|(?:expected|scheduled|set|plans?|planned) (?:to|for))\b"
_UNDECIDED = r"\b(?:yet to|plans? to|be(?: \w+)? (?:\w+ed|guilty|won|upheld)|not (?:yet|been))\b"
_VERDICTS = word_set("acquitted convicted sentenced guilty ruled upheld jailed fined")

ASPECTS = (
    Aspect(
        asked=r"died?|killed|dead|deaths?(?! (?:penalty|sentence))(?: toll)?|toll|fatalities|casualties",
        unless=_NOT_HOW_MANY,
        strong=word_set("died killed killing dead deaths toll fatalities perished"),
        weak=word_set("death bodies lives drowned victims casualties least total"),
        needs=_COUNT,
        lacks=_FORECAST,
    ),
    Aspect(
        asked="injured|injuries|hurt|wounded",
        unless=_NOT_HOW_MANY,
        strong=word_set("injured injuring injuries hurt wounded wounding"),
        weak=word_set("hospital treated least"),
        needs=_COUNT,
    ),
    Aspect(
        asked="costs?|price(?: tag)?|how expensive|how much money|worth",
        unless=r"^\W*(?:who|where|when|why)",
        strong=word_set("cost costs costing price priced worth budget bill damage losses valued values"),
        weak=word_set(
            """pay paid payment offer offered bid estimate estimated total fine fined charge deal invest invested
            investment acquire buy cash spend spent spending funding allocated million billion"""
        ),
        needs=_MONEY,
        base=0.3,
    ),
    Aspect(
        asked="verdict|ruling",
        strong=_VERDICTS,
        weak=word_set("jury court judge verdict"),
        lacks=_UNDECIDED,
        main_clause=True,
    ),
    Aspect(
        asked=r"(?:final |end )?(?:outcome|results?|upshot|decision|conclusion)|decided|resolved|who won"
        r"|(?:end|turn out|come of it)(?=\W*$)",
        strong=_VERDICTS
        | word_set(
            """settled approved blocked adopted won defeated elected resigned decided resolved concluded abandoned
            vetoed ratified freed deported granted win wins"""
        ),
        weak=word_set(
            """agreed signed voted cleared declared confirmed found completed ended released lost final ordered passed
            accepted rejected dismissed overturned withdrew cancelled reopened restored decision result victory"""
        ),
        lacks=_UNDECIDED,
        main_clause=True,
        lead=0.4,
    ),
    Aspect(
        asked="who (?:did it|(?:is|was) (?:behind|responsible|to blame)|carried out)",
        strong=word_set("blamed blames blame responsibility responsible masterminded"),
        weak=word_set("suspect suspected suspects accused behind claimed hallmarks"),
        recency=0,
    ),
    Aspect(
        asked="(?:root )?causes?|caused|reasons?|why|went wrong|to blame|responsible",
        strong=word_set("caused blamed blames triggered stemmed attributed sparked spawned traced"),
        weak=word_set("cause because reason due result fault failure error responsible responsibility suspected"),
        lead=0.2,
        recency=0,
    ),
    Aspect(
        asked="(?:happens?|comes?|is) next|what next|what['’]s next|next steps?|will happen",
        strong=word_set("next due scheduled expected deadline"),
        weak=word_set("will plans planned begin start resume reopen hearing vote meet decide"),
        needs=_FUTURE,
        base=0.2,
    ),
    Aspect(
        asked="react(?:ions?|ed)?|respon(?:ses?|d|ded)",
        strong=word_set(
            "condemned welcomed criticised criticized praised denied apologised apologized protested responded reacted"
        ),
        weak=word_set("rejected accused urged demanded promised vowed defended response reaction concern regret"),
        base=0.2,
        recency=0,
    ),
    Aspect(
        asked=r"latest(?: news| developments?)?(?=\W*$| on | about )|current (?:status|situation)", lead=1, recency=4
    ),
    Aspect(asked="happen(?:ed|ing)?|going on|(?:is|are) (?:this|it|these)(?: all)? about", lead=1, recency=0),
)


def aspect_of(question: str) -> Aspect | None:
    """The aspect that a question names first."""
    named = [(found[0].start(), n) for n, aspect in enumerate(ASPECTS) if (found := aspect.mentions(question))]
    return ASPECTS[min(named)[1]] if named else None
