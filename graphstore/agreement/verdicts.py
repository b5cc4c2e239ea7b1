"""Whether a source says what a claim says. Everything that presents agreement asks here."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from graphstore.agreement.clauses import asserted, clauses
from graphstore.agreement.wording import Utterance, divergences, is_of_another_time, redated, respelt, same_words
from graphstore.meaning import encoders
from graphstore.notices import log
from graphstore.store import verdicts
from graphstore.store.verdicts import Address, Check

if TYPE_CHECKING:
    from graphstore.store.database import Database

Pairs = Sequence[tuple[Utterance, Utterance]]
"""Each is a claim, and a source that may say it."""
Says = Callable[[Pairs], list[bool]]

ENTAILED = 0.9
CLAUSE_ENTAILED = 0.8
"""A clause has lost some of its context, so the model is less sure of it."""
_WORDS = "words"


def says(pairs: Pairs, database: "Database | None" = None) -> list[bool]:
    """Whether each source says all that its claim says. It may say more. In doubt, the answer is no.

    With a database, stored verdicts are used and new ones are stored. Ask about all pairs in one call: it costs one
    query, and up to 0.1 s of processor time for each new pair that the words do not settle.
    """
    keys = [(_address(claim), _address(source)) for claim, source in pairs]
    stored = verdicts.load(database, keys) if database and keys else {}
    known = {key: check for key, check in stored.items() if check.by in (_WORDS, encoders.identifier("entail"))}
    new = {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in known}
    decided = {key: check for key, check in zip(new, _decide(list(new.values())), strict=True) if check}
    if database:
        texts = {_address(said): said.sentence.text for pair in new.values() for said in pair}
        verdicts.save(database, (((*a, texts[a]), (*b, texts[b]), check) for (a, b), check in decided.items()))
    known |= decided
    return [key in known and known[key].held for key in keys]


def _address(said: Utterance) -> Address:
    return said.report.key, said.sentence.position


def _decide(pairs: Pairs) -> list[Check | None]:
    """None where it takes a model, and there is none."""
    found = [_by_words(claim, source) for claim, source in pairs]
    asked = [at for at, check in enumerate(found) if check is None and all(said.is_english for said in pairs[at])]
    if found.count(None) > len(asked):
        notice_of_language()
    if not asked or not encoders.available("entail"):
        return found
    credited = {at: (pairs[at][0].sentence, pairs[at][1].outlet) for at in asked}
    wholes = encoders.entail([_reading(asserted(*credited[at]).text, *pairs[at]) for at in asked])
    passed = {at for at, row in zip(asked, wholes, strict=True) if row[encoders.ENTAILMENT] >= ENTAILED}
    # In a long sentence, the model may overlook one clause that is wrong.
    parts = [(at, part.text) for at in sorted(passed) if len(own := clauses(*credited[at])) > 1 for part in own]
    rows = encoders.entail([_reading(text, *pairs[at]) for at, text in parts])
    passed -= {at for (at, _), row in zip(parts, rows, strict=True) if row[encoders.ENTAILMENT] < CLAUSE_ENTAILED}
    for at in asked:
        found[at] = Check(at in passed, encoders.identifier("entail"))
    return found


def _reading(text: str, claim: Utterance, source: Utterance) -> tuple[str, str]:
    return source.sentence.text, respelt(text, claim, source)


def _by_words(claim: Utterance, source: Utterance) -> Check | None:
    is_english = claim.is_english and source.is_english
    if is_english and is_of_another_time(claim, source):
        return Check(False, _WORDS)
    if same_words(claim, source):
        return Check(not (is_english and redated(claim, source)), _WORDS)
    return Check(False, _WORDS) if is_english and divergences(claim, source) else None


@cache
def notice_of_language() -> None:
    """Say, once, why less is confirmed."""
    log.info("The model of meaning reads only English. In other languages, only the same words count as agreeing.")
