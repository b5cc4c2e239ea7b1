"""Clauses that one report affirms and another denies."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphstore.claims.disputes.answers import Answer, Tree
from graphstore.model.documents import Sentence
from graphstore.text.english import SPEECH, word_set
from graphstore.text.negation import NEGATIONS

CUES = NEGATIONS | word_set("deny")
_UNSETTLED = word_set("would could may might should can must if whether unless yet immediately still only until")
_NOT_PLAIN = CUES | _UNSETTLED
_LIGHT = SPEECH | word_set("know comment give want expect elaborate specify identify get see do go make")
_SAYING = SPEECH | word_set("deny maintain allege find show")
_SUBJECTS = ("nsubj", "nsubjpass")
_NOUNS = ("NOUN", "PROPN")
_CONTENT_POS = word_set("NOUN PROPN VERB ADJ NUM")


class Clause(NamedTuple):
    """A subject and its verb, in a sentence that has no word of denial or doubt."""

    position: int
    sentence: str
    stems: tuple[str, ...]
    """The sentence's, from a little before the subject."""
    words: tuple[str, ...]

    def quote(self, stems: frozenset[str]) -> str:
        """The part that has these stems."""
        tokens = sorted(map(self.stems.index, stems))
        words = r"\s*".join(map(re.escape, self.words[tokens[0] : tokens[-1] + 1]))
        found = re.search(words, self.sentence)
        return found[0] if found else self.sentence


def affirmed(sentence: Sentence) -> Iterator[tuple[str, Clause]]:
    """Each clause, under the frame by which a denial finds it."""
    if _NOT_PLAIN.isdisjoint(sentence.lemmas):
        for token, role in enumerate(sentence.deps):
            if role in _SUBJECTS and sentence.pos[token] in _NOUNS:
                verb = sentence.heads[token]
                if _is_statement(sentence, verb):
                    near = slice(max(0, token - 4), verb + 10)
                    yield (
                        _frame(sentence, token),
                        Clause(sentence.position, sentence.text, sentence.stems[near], sentence.words[near]),
                    )


def _is_statement(sentence: Sentence, verb: int) -> bool:
    """A main clause, or one that somebody said."""
    role, lemmas = sentence.deps[verb], sentence.lemmas
    if lemmas[verb] in _LIGHT or "to" in lemmas[verb - 1 : verb]:
        return False
    return role in ("ROOT", "conj") or (role == "ccomp" and lemmas[sentence.heads[verb]] in _SAYING)


def _frame(sentence: Sentence, subject: int) -> str:
    verb = sentence.heads[subject]
    future = "will" in sentence.lemmas[subject:verb]
    return f"{sentence.lemmas[subject]} {sentence.deps[subject]} {'will ' * future}{sentence.lemmas[verb]}"


def denials(tree: Tree) -> Iterator[Answer]:
    sentence = tree.sentence
    for token, role in enumerate(tree.deps):
        verb = tree.heads[token]
        if role not in _SUBJECTS or sentence.pos[token] not in _NOUNS or not _is_statement(sentence, verb):
            continue
        target = tree.child(verb, "dobj", "attr")
        if tree.is_denied(verb) == (target is not None and tree.has(target, NEGATIONS)) or not tree.is_asserted(verb):
            continue
        tokens = range(tree.span(token).start, tree.span(verb).stop)
        if not tokens or not _UNSETTLED.isdisjoint(tree.lemmas[max(0, tokens[0] - 1) : tokens.stop + 2]):
            continue
        stems = frozenset(sentence.stems[at] for at in tokens if sentence.pos[at] in _CONTENT_POS)
        # A bare subject and verb are denied only where the clause ends with them, unlike "does not spread as fast".
        ends = sentence.pos[tokens.stop : tokens.stop + 1] in ((), ("PUNCT",))
        if len(stems) >= 2 + (tree.lemmas[verb] == "have" or not ends):
            explicit = any(tree.lemmas[at] in NEGATIONS for at in tokens)
            text = tree.quote(tokens) if explicit else f"denied that {tree.quote(tokens)}"
            topic = tree.quote(range(tokens[0], token + 1))
            yield tree.answer("negation", topic, text, stems, denied=True, frame=_frame(sentence, token))
