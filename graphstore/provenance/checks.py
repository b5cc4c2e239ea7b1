"""The words of a sentence that no source bears out, and what the sources have in their place.

Many sentences have a number or a name. A detail counts as borne out only by one that speaks of the same thing, and as
contradicted only by one that is closer to its clause than any that bears it out.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import fsum
from typing import NamedTuple

from graphstore.agreement.additions import content, counterpart, lacking
from graphstore.agreement.clauses import written
from graphstore.agreement.details import is_among
from graphstore.agreement.reversals import Divergence, reversals
from graphstore.agreement.times import gives, whole_day
from graphstore.agreement.wording import Utterance, missing_details
from graphstore.model.provenance import Problem, ProblemKind, Stated
from graphstore.model.selection import Place
from graphstore.provenance.evidence import PartReading
from graphstore.provenance.matching import Sources, terms
from graphstore.text.dates import WEEKDAYS
from graphstore.text.english import word_set

_SAME_SUBJECT = 0.4
_SAME_STATEMENT = 0.6
"""The shares of a clause's other words from which a source gives a rival number, and a rival for anything else."""
_CLOSER = 0.25
"""A rival outweighs a sentence that bears a detail out only if it has this much more of the clause."""
_OTHER_YEAR = 0.5
"""How much less close a sentence counts if it gives the detail to a year that the clause does not name."""
_CONTRADICTED = 0.9
_DOUBTED = 0.5

_TOLLS = word_set("dead injured missing")
_OF_TOLLS = word_set("kill die dead death toll injure wound hurt people person be have")

Tokens = tuple[int, ...]


class Rival(NamedTuple):
    closeness: float
    place: Place
    tokens: Tokens


class SentenceCheck:
    """One sentence of a summary, beside the sources' sentences on its subject."""

    def __init__(
        self, claim: Utterance, readings: Sequence[PartReading], near: Sequence[Place], sources: Sources
    ) -> None:
        self._claim, self._sentence, self._sources = claim, claim.sentence, sources
        self._whole, *self._parts = readings
        self._terms = {place: {term for term, _ in terms(sources.at(place).sentence)} for place in near}

    @cached_property
    def problems(self) -> list[Problem]:
        """What the words show to be wrong, or to have no source."""
        found = dict(self._details())
        found |= {tokens: problem for tokens, problem in self._reversals() if tokens not in found}
        return list(dict.fromkeys(problem for _, problem in sorted(found.items())))

    def unconfirmed(self) -> list[Problem]:
        """For a sentence that is not confirmed: the words of its doubtful clauses that their passages lack."""
        known = self.problems
        doubtful = [reading for reading in self._parts if reading.entailment < _CONTRADICTED] or self._parts
        found = []
        for reading in doubtful:
            places = list(dict.fromkeys(place for passage in reading.passages for place in passage))
            new = lacking(self._sentence, reading.part.tokens, *(self._sources.at(place).sentence for place in places))
            for tokens in self._runs([at for at in new if at not in self._claim.details.tokens]):
                rivals = [
                    rival
                    for place in places
                    if (rival := self._rival(tokens, place, ())) and rival.closeness >= _SAME_STATEMENT
                ]
                rivals = [
                    r
                    for r in rivals
                    if reading.contradiction(r.place) >= _DOUBTED and self._shares_more_than_names(reading, r.place)
                ]
                is_firm = reading.entailment < _DOUBTED and any(
                    reading.contradiction(r.place) >= _CONTRADICTED for r in rivals
                )
                found.append(self._problem("wording", tokens, rivals, is_firm))
        if not found and not known:
            weakest = min(doubtful, key=lambda reading: reading.entailment)
            return [Problem("wording", weakest.part.text.rstrip("."), False, ())]
        return [
            problem
            for problem in dict.fromkeys(found)
            if not any(problem.text in other.text or other.text in problem.text for other in known)
        ]

    def _shares_more_than_names(self, reading: PartReading, place: Place) -> bool:
        words = [at for at in content(self._sentence, reading.part.tokens) if at not in self._claim.details.tokens]
        return any(term in self._terms[place] for term, _ in terms(self._sentence, words))

    def _details(self) -> Iterator[tuple[Tokens, Problem]]:
        lacks = {place: missing_details(self._claim, self._sources.at(place), loosely=True) for place in self._terms}
        relative = {time.tokens for time in self._claim.details.times if time.relative}
        kinds = {one.tokens: one.kind for found in lacks.values() for one in found}
        for tokens, kind in kinds.items():
            if set(tokens).isdisjoint(self._whole.part.tokens) or self._is_misprinted(tokens):
                continue
            if tokens in relative:
                yield from self._undated(tokens)
                continue
            own = {place: next((one for one in found if one.tokens == tokens), None) for place, found in lacks.items()}
            bearing = [place for place, one in own.items() if one is None or self._is_its_day(tokens, place, one)]
            rivals = [r for place, one in own.items() if one and place not in bearing for r in self._rivals(one, place)]
            least = _SAME_SUBJECT if kind == "number" else _SAME_STATEMENT
            if bearing:
                least = max(
                    least,
                    _CLOSER
                    + max(self._closeness(tokens, place) - self._backdating(tokens, place) for place in bearing),
                )
            rivals = [rival for rival in rivals if rival.closeness - self._backdating(tokens, rival.place) >= least]
            problem_kind: ProblemKind = "name" if kind == "name" else "time" if kind == "time" else "number"
            if rivals:
                yield tokens, self._problem(problem_kind, tokens, rivals, True)
            elif not bearing and not self._is_elsewhere(kind, tokens):
                yield tokens, self._problem(problem_kind, tokens, [], False)

    def _undated(self, tokens: Tokens) -> Iterator[tuple[Tokens, Problem]]:
        """A summary has no date, so its "next week" cannot be told from the day that a source gives."""
        words = written(self._sentence, tokens).lower()
        close = {at: self._sources.at(at) for at in self._terms if self._closeness(tokens, at) >= _SAME_STATEMENT}
        if words.startswith("next") and not any(words in said.sentence.text.lower() for said in close.values()):
            rivals = [
                Rival(self._closeness(tokens, at), at, time.tokens)
                for at, said in close.items()
                for time in said.details.times
            ]
            if rivals:
                yield tokens, self._problem("time", tokens, rivals, False)

    def _is_misprinted(self, tokens: Tokens) -> bool:
        """Whether a document has a number with a stray space, as scanned and tokenized texts do: "1, 600"."""
        numbers = [word for at in tokens if re.fullmatch(r"\d+(?:[.,]\d+)+", word := self._sentence.words[at])]
        if not numbers:
            return False
        spaced = re.compile(rf"(?<![\d.,]){re.escape(numbers[0].replace(',', ', ').replace('.', '. '))}(?!\d)")
        return any(
            spaced.search(self._sources.reports[index].document.text) for index in {p.report for p in self._terms}
        )

    def _is_its_day(self, tokens: Tokens, place: Place, lack: Divergence) -> bool:
        """A report's news is of its own day, unless it gives another."""
        day = self._sources.at(place).report.document.day
        times = (time for time in self._claim.details.times if time.tokens == tokens)
        return day is not None and not lack.instead and any(gives(whole_day(day), time) for time in times)

    def _backdating(self, tokens: Tokens, place: Place) -> float:
        if any(time.tokens == tokens for time in self._claim.details.times):
            return 0.0
        said = self._sources.at(place)
        day = said.report.document.day
        years = {time.year for time in said.details.times if time.kind == "year"} - {day.year if day else None}
        return _OTHER_YEAR * bool(years and years.isdisjoint(time.year for time in self._claim.details.times))

    def _is_elsewhere(self, kind: str, tokens: Tokens) -> bool:
        """Whether any document has a detail at all. The model is left to judge whether it belongs here."""
        if kind == "name":
            return all(is_among(self._sentence.words[at], self._sources.spellings) for at in tokens)
        # In notes and chat, "Fri" is Friday and "at 7" is 7 p.m.
        first = self._sentence.words[tokens[0]].lower()
        is_hour = any(time.kind == "clock" and time.tokens == tokens for time in self._claim.details.times)
        if (first in WEEKDAYS and first[:3] in self._sources) or (is_hour and self._has_bare(first)):
            return True
        counted = [one for one in self._claim.details.quantities if one.start == tokens[0]]
        # A writer may count what the sources only list, as in "the two companies".
        if counted and not counted[0].unit and counted[0].value <= 3:
            return True
        others = (
            self._sources.at(place)
            for term, _ in terms(self._sentence, tokens)
            for place in self._sources.holding(term)
        )
        return any(
            all(one.tokens != tokens for one in missing_details(self._claim, other, loosely=True)) for other in others
        )

    def _has_bare(self, hour: str) -> bool:
        sentences = (self._sources.at(place) for place in self._sources.holding(hour))
        return any(
            not said.details.times and not any(one.what or one.unit for one in said.details.quantities)
            for said in sentences
        )

    def _rivals(self, lack: Divergence, place: Place) -> list[Rival]:
        is_entailed = self._reading(lack.tokens).entailment >= _DOUBTED
        # The model knows that "mid-'90s" is "mid-1990s", though not that 12.50 is not 12.
        if lack.tokens[0] in self._claim.details.codes and is_entailed:
            return []
        if lack.kind != "name":
            return [Rival(self._closeness(lack.tokens, place), place, tokens) for tokens in lack.instead]
        rival = self._rival(lack.tokens, place, lack.instead)
        if not rival or not lack.instead:
            return []
        # "Philly" for "Philadelphia" is no other name.
        is_known = self._is_elsewhere("name", lack.tokens) and rival.closeness >= _SAME_STATEMENT + _CLOSER / 2
        if not is_known and (is_entailed or self._reading(lack.tokens).contradiction(place) < _DOUBTED):
            return []
        words = [self._sources.at(place).sentence.words[at] for at in rival.tokens]
        return [] if self._sources.stand_together(words, [self._sentence.words[at] for at in lack.tokens]) else [rival]

    def _rival(self, tokens: Tokens, place: Place, among: Sequence[Tokens]) -> Rival | None:
        """What stands in some words' place in a source. With `among`, it must be one of those."""
        theirs = counterpart(self._sentence, tokens, self._sources.at(place).sentence)
        if among:
            theirs = next((other for other in among if set(other) & set(theirs)), ())
        return Rival(self._closeness(tokens, place), place, theirs) if theirs else None

    def _reversals(self) -> Iterator[tuple[Tokens, Problem]]:
        found = {place: reversals(self._sentence, self._sources.at(place).sentence) for place in self._terms}
        for tokens, kind in {one.tokens: one.kind for own in found.values() for one in own}.items():
            reading = self._reading(tokens)
            word = dict(terms(self._sentence, tokens[-1:])).keys()
            reversing = {place: one for place, own in found.items() for one in own if one.tokens == tokens}
            if kind == "role":  # Every sentence about the two has both their names.
                word = {
                    term: 0 for term, _ in terms(self._sentence, content(self._sentence, reading.part.tokens))
                }.keys()
            plain = [
                self._closeness(tokens, at) for at, own in self._terms.items() if at not in reversing and word <= own
            ]
            least = max([_SAME_STATEMENT, *(closeness + _CLOSER / 2 for closeness in plain)])
            rivals = [Rival(self._closeness(tokens, place), place, one.instead[0]) for place, one in reversing.items()]
            # The model is blind to roles, but it knows when a negation or an opposite is of something else.
            if kind != "role" and len(reading.verdicts):
                rivals = [rival for rival in rivals if reading.contradiction(rival.place) >= _DOUBTED]
            if rivals := [rival for rival in rivals if rival.closeness >= least]:
                problem_kind: ProblemKind = (
                    "role" if kind == "role" else "negation" if kind == "negation" else "opposite"
                )
                yield tokens, self._problem(problem_kind, tokens, rivals, True)

    def _reading(self, tokens: Tokens) -> PartReading:
        return next((reading for reading in self._parts if tokens[-1] in reading.part.tokens), self._whole)

    def _closeness(self, tokens: Tokens, place: Place) -> float:
        """How much of the rest of some tokens' clause a source has."""
        rest = [at for at in self._reading(tokens).part.tokens if at not in tokens]
        # "Killed" and "died" count the same, and no source is closer for having the one or the other.
        if any(one.start == tokens[0] and one.what in _TOLLS for one in self._claim.details.quantities):
            rest = [at for at in rest if self._sentence.lemmas[at] not in _OF_TOLLS]
        return fsum(
            weight for term, weight in self._sources.weigh(self._sentence, rest).items() if term in self._terms[place]
        )

    def _runs(self, tokens: Sequence[int]) -> list[Tokens]:
        """Tokens that stand together, with the one or two small words between them."""
        runs: list[list[int]] = []
        for at in tokens:
            between = range(runs[-1][-1] + 1, at) if runs else range(3)
            if len(between) < 3 and all(self._sentence.pos[other] in ("ADP", "DET", "PART") for other in between):
                runs[-1] += [*between, at]
            else:
                runs.append([at])
        return [tuple(run) for run in runs]

    def _problem(self, kind: ProblemKind, tokens: Tokens, rivals: Sequence[Rival], contradicted: bool) -> Problem:
        stated = []
        for _, place, theirs in sorted(rivals, key=lambda rival: (-rival.closeness, rival.place)):
            report, sentence = self._sources.at(place)
            stated.append(Stated(written(sentence, theirs), report.document.id, place.position))
        return Problem(kind, written(self._sentence, tokens), contradicted, tuple(dict.fromkeys(stated)))
