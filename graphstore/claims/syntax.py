"""Walking a sentence's stored parse."""

from collections.abc import Collection, Iterator
from functools import cached_property

from graphstore.model.documents import Sentence
from graphstore.text.english import SPEECH
from graphstore.text.negation import NEGATIONS

SUBJECTS = ("nsubj", "nsubjpass")
_MODIFIERS = frozenset(["compound", "amod", "poss", "nmod", "case"])
_GLUE = frozenset(["ADP", "AUX", "PART", "CCONJ", "SYM", "NUM"])
_CLAUSES = frozenset(["advcl", "relcl", "ccomp", "parataxis", "conj"])
_ASIDES = _CLAUSES | {"punct", "cc", "appos", "acl", "npadvmod", "mark"}


class Tree:
    """A sentence with each token's dependents."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.words = [word.lower() for word in sentence.words]
        self.lemmas, self.pos, self.deps, self.heads = sentence.lemmas, sentence.pos, sentence.deps, sentence.heads
        self.children: list[list[int]] = [[] for _ in self.words]
        for token, head in enumerate(self.heads):
            if head != token:
                self.children[head].append(token)

    @cached_property
    def _offsets(self) -> list[int]:
        return self.sentence.offsets()

    def word(self, token: int) -> str:
        """In lower case, and empty outside the sentence."""
        return self.words[token] if 0 <= token < len(self.words) else ""

    def written(self, start: int, end: int) -> str:
        if start >= end:
            return ""
        return self.sentence.text[self._offsets[start] : self._offsets[end - 1] + len(self.sentence.words[end - 1])]

    def child(self, token: int, deps: Collection[str]) -> int | None:
        return next((child for child in self.children[token] if self.deps[child] in deps), None)

    def above(self, token: int) -> Iterator[int]:
        """The token's head, that one's head, and so on."""
        for _ in self.words:
            if self.heads[token] == token:
                return
            token = self.heads[token]
            yield token

    def verb(self, token: int) -> int | None:
        """The verb of the token's clause."""
        return next((at for at in (token, *self.above(token)) if self.pos[at] in ("VERB", "AUX")), None)

    def subject(self, verb: int) -> int | None:
        """A verb's subject, which may be that of the verb or the noun that it hangs from."""
        for at in (verb, *self.above(verb)):
            own = self.child(at, SUBJECTS)
            if self.deps[at] in ("relcl", "acl") and (own is None or self.sentence.tags[own].startswith("W")):
                return self.heads[at]
            if own is not None or self.deps[at] not in ("xcomp", "conj", "advcl", "acomp", "pcomp", "prep", "attr"):
                return own
        return None

    def follow(self, token: int, path: str) -> int | None:
        """The token at the end of a path. Its steps are dependencies, PREPOSITIONS, `subject` and `head`."""
        at: int | None = token
        for step in path.split():
            if at is None:
                break
            if step == "subject":
                at = self.subject(at)
            elif step == "head":
                at = self.heads[at]
            elif step.isupper():
                word = next((child for child in self.children[at] if self.words[child] == step.lower()), None)
                at = None if word is None else self.child(word, ("pobj", "pcomp"))
            else:
                at = self.child(at, (step,))
        return at

    def phrase(self, noun: int) -> tuple[int, int]:
        """A noun with the modifiers before it, less its article, as first token and end token."""
        start = noun
        while start and noun - start < 6 and self.heads[start - 1] in range(start - 2, noun + 1):
            if self.deps[start - 1] not in _MODIFIERS and self.words[start - 1] != "-" and self.words[start] != "-":
                break
            start -= 1
        return start + (self.sentence.tags[start] in ("PRP$", "POS", "HYPH") and start < noun), noun + 1

    def extent(self, token: int, most: int) -> tuple[int, int]:
        """A token with what depends on it, less clauses and asides, in whole phrases of `most` tokens if it can be."""
        start = end = token
        for child in self.children[token]:
            if self.deps[child] not in _ASIDES or (self.deps[child] == "conj" and self.pos[child] != "VERB"):
                low, high = self.extent(child, most)
                if child < token:
                    start = min(start, low)
                elif low <= end + 3 and (high - start <= most or self.deps[child] in ("pobj", "dobj", "acomp", "attr")):
                    end = high - 1
        return start, end + 1

    def distances(self, token: int) -> list[float]:
        """How far each token is in the parse. A preposition or the like is a short step, a new clause a long one."""
        found = [99.0] * len(self.words)
        found[token] = 0
        waiting = [token]
        while waiting:
            at = waiting.pop()
            for other in (*self.children[at], self.heads[at]):
                if found[other] == 99:
                    lower = other if self.heads[other] == at else at
                    step = 0.3 if self.pos[other] in _GLUE else 0.6 if self.deps[lower] in _MODIFIERS else 1
                    found[other] = found[at] + step + (self.deps[lower] in _CLAUSES)
                    waiting.append(other)
        return found

    def helpers(self, verb: int) -> set[str]:
        """The auxiliaries, adverbs and conjunctions of a verb."""
        deps = ("aux", "auxpass", "advmod", "neg", "mark")
        return {self.words[child] for child in self.children[verb] if self.deps[child] in deps}

    def is_negated(self, token: int) -> bool:
        """As in "did not sound", "no alarm sounded" and "found no alarm"."""
        parts = [token, *(child for child in self.children[token] if self.deps[child] in (*SUBJECTS, "dobj", "attr"))]
        return any(
            self.words[child] in NEGATIONS and self.word(child + 1) not in ("only", "just", "more", "fewer", "less")
            for part in parts
            for child in self.children[part]
            if self.deps[child] in ("neg", "det", "preconj")
        ) or any(self.words[part] in ("none", "nobody", "nothing") for part in parts)

    def speaker(self, token: int) -> int | None:
        """Who says what a token belongs to."""
        for at in self.above(token):
            if self.lemmas[at] in SPEECH and (subject := self.child(at, ("nsubj",))) is not None:
                return subject
        return self.child(self.words.index("according") + 1, ("pobj",)) if "according" in self.words[:-1] else None
