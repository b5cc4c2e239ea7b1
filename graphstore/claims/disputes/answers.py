"""A sentence's answer to a question, and the parse tree that rules read it from."""

from collections.abc import Iterator

from msgspec import Struct

from graphstore.claims.quantities.extraction import is_year
from graphstore.claims.scenes import content
from graphstore.model.documents import Sentence
from graphstore.model.figures import DisputeKind
from graphstore.text.english import word_set
from graphstore.text.negation import NEGATIONS

_ASIDES = word_set("relcl advcl appos punct acl parataxis ccomp npadvmod")
_DOUBTS = word_set("whether if unclear unknown what why how")
_INQUIRIES = word_set("determine investigate know ask examine")
_REFUSALS = word_set("deny reject dismiss discount doubt dispute rule")
_SUPPORTS = word_set("evidence indication sign suggestion reason proof believe think appear seem suspect")
_AT_FIRST = word_set("initially originally")
_LONGEST_PHRASE = 9


class Answer(Struct, frozen=True, kw_only=True, gc=False):
    kind: DisputeKind
    question: str
    """For display: "cause of the fire"."""
    text: str
    stems: frozenset[str]
    """What the answer is. Two that share a stem are the same answer."""
    position: int
    sentence: str
    content: frozenset[str]
    denied: bool = False
    withdrawn: bool = False
    own: bool = False
    """A claim that the one named makes itself, so that its own denial takes it back."""
    former: bool = False
    """Quoted as what was said at first, and so no longer held."""
    frame: str = ""
    """For a time or a denial, the subject and the verb."""

    @property
    def key(self) -> str:
        """What all answers to one question share."""
        return self.frame or self.question


class Tree:
    """A sentence's parse, to be walked downward as well as upward."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.lemmas, self.deps, self.heads = sentence.lemmas, sentence.deps, sentence.heads
        self.below: list[list[int]] = [[] for _ in self.heads]
        for token, head in enumerate(self.heads):
            if head != token:
                self.below[head].append(token)

    def child(self, token: int | None, *deps: str) -> int | None:
        return None if token is None else next((at for at in self.below[token] if self.deps[at] in deps), None)

    def has(self, token: int, lemmas: frozenset[str]) -> bool:
        """Whether one of these words hangs on a token."""
        return any(self.lemmas[at] in lemmas for at in self.below[token])

    def object_of(self, token: int, *prepositions: str) -> int | None:
        """The noun after one of these prepositions of a token."""
        found = (self.child(at, "pobj") for at in self.below[token] if self.lemmas[at] in prepositions)
        return next((at for at in found if at is not None), None)

    def subject(self, verb: int) -> int | None:
        """A verb's subject, or the noun that a participle or a relative clause describes."""
        for token in (verb, *self.above(verb)):
            found, role = self.child(token, "nsubj", "nsubjpass"), self.deps[token]
            if role in ("acl", "relcl") and (found is None or self.lemmas[found] in ("which", "that", "who")):
                return self.heads[token]
            if found is not None or role not in ("xcomp", "conj", "advcl"):
                return found
        return None

    def above(self, token: int) -> Iterator[int]:
        while self.heads[token] != token:
            token = self.heads[token]
            yield token

    def span(self, token: int) -> range:
        """A token with what hangs on it, less its asides."""
        tokens, pending = [], [token]
        while pending:
            tokens.append(pending.pop())
            pending += (at for at in self.below[tokens[-1]] if self.deps[at] not in _ASIDES)
        end = min(max(tokens) + 1, token + _LONGEST_PHRASE)
        stops = (at for at in range(token, end) if self.lemmas[at] in (",", "after", "when", "before", "during"))
        end = next(stops, end)
        while end > token + 1 and self.sentence.pos[end - 1] not in ("NOUN", "PROPN", "NUM", "VERB", "ADJ"):
            end -= 1
        return range(min(tokens), max(end, token + 1))

    def quote(self, tokens: range) -> str:
        """The tokens as they are written, less the capital that only opens the sentence."""
        offsets, last = self.sentence.offsets(), tokens[-1]
        text = self.sentence.text[offsets[tokens[0]] : offsets[last] + len(self.sentence.words[last])]
        return text if self.sentence.pos[tokens[0]] == "PROPN" or tokens[0] else text[0].lower() + text[1:]

    def is_denied(self, verb: int) -> bool:
        """Under a "not", a "denied that" or a "no evidence that"."""
        denied = self.has(verb, NEGATIONS)
        for below, token in zip((verb, *self.above(verb)), self.above(verb), strict=False):
            if self.deps[below] in ("conj", "advcl", "relcl", "parataxis"):
                break
            if self.lemmas[token] in _SUPPORTS:
                denied ^= self.has(token, NEGATIONS)
            elif self.lemmas[token] in _REFUSALS and token < verb:
                denied ^= not self.has(token, NEGATIONS)
        return denied

    def is_asserted(self, verb: int) -> bool:
        """Not a question, a condition, or a story from another year."""
        if "?" in self.lemmas or not _DOUBTS.isdisjoint(self.lemmas[:verb]) or any(map(is_year, self.lemmas)):
            return False
        return not any(self.lemmas[token] in _INQUIRIES for token in self.above(verb))

    def answer(
        self,
        kind: DisputeKind,
        question: str,
        text: str,
        stems: frozenset[str],
        *,
        denied: bool = False,
        withdrawn: bool = False,
        frame: str = "",
    ) -> Answer:
        return Answer(
            kind=kind,
            question=question,
            text=text,
            stems=stems,
            position=self.sentence.position,
            sentence=self.sentence.text,
            content=content(self.sentence),
            denied=denied,
            withdrawn=withdrawn,
            former=not _AT_FIRST.isdisjoint(self.lemmas),
            frame=frame,
        )
