"""What a sentence says that the bearer of a name is, and whether it quotes them."""

from functools import cached_property

from graphstore.entities import words as known
from graphstore.entities.spans import NameSpan, bare
from graphstore.model.documents import Sentence
from graphstore.text.english import SPEECH, word_set
from graphstore.text.negation import NEGATIONS
from graphstore.text.quotations import quoted_tokens

_SPEAKING = (SPEECH - {"believe", "think", "quote"}) | word_set("testify argue ask deny explain recall reply respond")
_BEFORE_NOUNS = word_set("compound amod nmod poss case det nummod npadvmod punct cc conj")
_NO_ROLE = word_set(
    """one age year day time month week way thing part example kind sort fact reason case name other percent matter
    people co ex style population client friend subject result first last latter former all both"""
)
_LOOSE_ENDS = word_set("ADP DET CCONJ SCONJ PART PUNCT AUX PRON")
_DONE_TO = word_set("charge accuse convict sentence indict appoint elect name")
_DOES = word_set("head lead chair run represent own found direct manage oversee preside prosecute teach plead")
_LONGEST = 14


class Clauses:
    """One sentence, with the dependants of each token."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence

    @cached_property
    def children(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.sentence.heads]
        for i, head in enumerate(self.sentence.heads):
            if head != i:
                found[head].append(i)
        return found

    @cached_property
    def _offsets(self) -> list[int]:
        return self.sentence.offsets()

    def text(self, start: int, end: int) -> str:
        return self.sentence.text[self._offsets[start] : self._offsets[end - 1] + len(self.sentence.words[end - 1])]

    def head_of(self, span: NameSpan) -> int:
        """The token of a name that hangs on the rest of the sentence."""
        heads = self.sentence.heads
        outward = (i for i in reversed(range(span.start, span.end)) if not span.start <= heads[i] < span.end)
        return next((i for i in outward if self.sentence.stems[i]), span.end - 1)

    def says(self, head: int) -> bool:
        s = self.sentence
        if s.deps[head] == "appos" and s.pos[s.heads[head]] == "NOUN":
            head = s.heads[head]
        verb = s.heads[head]
        if s.deps[head] == "pobj":
            return s.lemmas[verb] == "to" and s.words[verb - 1].lower() == "according"
        if s.deps[head] != "nsubj" or s.lemmas[verb] not in _SPEAKING or s.tags[verb] == "VB":
            return False
        return not any(s.lemmas[i] in NEGATIONS for i in self.children[verb]) and verb not in quoted_tokens(s)

    def role(self, span: NameSpan, head: int) -> tuple[str, str]:
        """The role's words and its main noun, or two empty strings."""
        if self.sentence.deps[head] in ("compound", "amod", "nmod") and self.sentence.heads[head] >= span.end:
            return "", ""
        found = [self._before(span, head), self._after(span, head), self._around(span, head), self._predicate(head)]
        for start, noun, end in filter(None, found):
            word = bare(self.sentence.lemmas[noun])
            if word not in _NO_ROLE and word not in known.HONORIFICS and word.replace("-", "").isalpha():
                return self.text(start, end), known.SHORT_TITLES.get(word, word)
        return self._standing(span, head), ""

    def _standing(self, span: NameSpan, head: int) -> str:
        """For want of a noun: "of Varda University", "heads the inquiry", "was charged with fraud"."""
        s = self.sentence
        if s.words[span.end : span.end + 1] == ("of",) and span.start <= s.heads[span.end] < span.end:
            end = self._right_edge(span.end)
            if end > span.end + 1 and s.pos[end - 1] == "PROPN":
                return self.text(span.end, end)
        if s.deps[head] == "conj" and s.pos[s.heads[head]] == "PROPN" and "or" not in s.words[s.heads[head] : head]:
            head = s.heads[head]
        verbs = [
            i
            for i in self.children[head]
            if s.deps[i] == "relcl" and s.words[self.children[i][0] if self.children[i] else i] == "who"
        ]
        verbs += [s.heads[head]] if s.deps[head].startswith("nsubj") and s.deps[s.heads[head]] == "ROOT" else []
        for verb in verbs:
            parts = [i for i in self.children[verb] if i < verb and s.deps[i] in ("aux", "auxpass", "neg", "advmod")]
            is_plain = all(
                s.words[i] in ("is", "are", "was", "were", "has", "have", "had", "been") for i in parts
            ) and verb not in quoted_tokens(s)
            is_passive = any(s.deps[i] == "auxpass" for i in parts)
            if (
                is_plain
                and s.lemmas[verb] in (_DONE_TO if is_passive else _DOES)
                and (end := self._right_edge(verb)) > verb + 2
            ):
                return self.text(verb - len(parts), end)
        return ""

    def _before(self, span: NameSpan, head: int) -> tuple[int, int, int] | None:
        """As in "Northline's chief executive Edda Quill"."""
        s, end = self.sentence, span.start
        while end and (bare(s.words[end - 1]) in known.HONORIFICS or s.words[end - 1] == "."):
            end -= 1
        titles = [i for i in range(span.titles, end) if bare(s.words[i]) in known.TITLES]
        noun = titles[-1] if titles else end - 1
        if not titles:
            if noun < 0 or s.tags[noun] != "NN" or not s.words[noun].islower():
                return None
            if not (span.start <= s.heads[noun] < span.end or s.heads[head] == noun or s.lemmas[noun] in known.PEOPLE):
                return None
            if s.deps[noun] in ("npadvmod", "pobj") and s.lemmas[noun] not in known.KIND_OF_NOUN:
                return None
        start = min(span.titles, noun)
        if titles and start and s.words[start - 1] in known.PEOPLE:
            # In "former dictator Gen. Quill", the rank says less than the noun.
            return self._left_edge(start - 1, span.end), start - 1, end
        return self._left_edge(start, span.end), noun, end

    def _after(self, span: NameSpan, head: int) -> tuple[int, int, int] | None:
        """As in "Edda Quill, 52, the chief executive of Northline"."""
        s, at = self.sentence, span.end
        if s.words[at : at + 1] != (",",) or s.deps[head] == "poss":
            return None
        at += 3 if s.words[at + 2 : at + 3] == (",",) and s.words[at + 1].isdigit() else 1
        for noun in range(at, min(at + 9, len(s.words))):
            if s.pos[noun] in ("ADP", "SCONJ", "AUX") or s.words[noun] in (",", "who", "which"):
                break
            if s.deps[noun] in ("appos", "conj") and s.heads[noun] < at and self._is_role_noun(noun):
                is_own = s.deps[noun] == "appos" and s.heads[noun] >= span.titles
                # In "the lawyer for Edda Quill, the chief executive", the parse cannot tell whose role it is.
                if self._left_edge(noun, noun + 1) <= at and is_own and not self._is_listed(noun):
                    return at, noun, self._right_edge(noun)
        return None

    def _around(self, span: NameSpan, head: int) -> tuple[int, int, int] | None:
        """As in "the chief executive of Northline, Edda Quill"."""
        s, noun = self.sentence, self.sentence.heads[head]
        if s.deps[head] != "appos" or not noun < span.titles or s.words[span.titles - 1] != ",":
            return None
        end = span.titles - 1
        if not self._is_role_noun(noun) or self._right_edge(noun) < end or self._is_listed(head):
            return None
        if end > noun + 1 and s.lemmas[noun] not in known.KIND_OF_NOUN:
            return None
        return self._left_edge(noun, noun + 1), noun, end

    def _predicate(self, head: int) -> tuple[int, int, int] | None:
        """As in "Edda Quill is the chief executive", where no one's opinion is being given."""
        s = self.sentence
        verbs = [i for i in self.children[head] if s.deps[i] == "relcl"]
        verbs += [s.heads[head]] if s.deps[head] == "nsubj" and s.deps[s.heads[head]] == "ROOT" else []
        for verb in verbs:
            parts = self.children[verb]
            if s.words[verb] in ("is", "was") and not any(s.deps[i] in ("neg", "advmod") for i in parts):
                for noun in parts:
                    is_role = s.deps[noun] == "attr" and noun > verb and s.lemmas[noun] in known.KIND_OF_NOUN
                    if is_role and verb not in quoted_tokens(s) and s.words[verb + 1] != "no" and "?" not in s.words:
                        return (verb if s.words[verb] == "was" else verb + 1), noun, self._right_edge(noun)
        return None

    def _is_role_noun(self, i: int) -> bool:
        s = self.sentence
        return (s.tags[i] == "NN" and s.words[i][0].islower()) or bare(s.words[i]) in known.TITLES - known.HONORIFICS

    def _is_listed(self, i: int) -> bool:
        """As the second of "Edda Quill, a guard and two drivers" is."""
        s = self.sentence
        others = [j for j in self.children[i] if s.deps[j] == "conj"]
        return any(
            s.tags[j] in ("NNS", "NNPS")
            or (s.pos[j] == "PROPN" and not self._is_role_noun(j) and s.words[j - 1] != ",")
            or s.words[i + 1] == ","
            for j in others
        )

    def _left_edge(self, start: int, end: int) -> int:
        s = self.sentence
        while start and start < s.heads[start - 1] + 1 <= end and s.deps[start - 1] in _BEFORE_NOUNS:
            if not s.stems[start - 1] and s.words[start - 1] not in ("-", "'", "’", "&"):
                break
            start -= 1
            # A possessive ending and a hyphen hang on the word before them.
            while start > 1 and (s.deps[start - 1] == "case" or s.words[start - 1] == "-"):
                start -= 2
        while start > 1 and (s.deps[start - 1] == "case" or s.words[start - 1] == "-"):
            start = self._left_edge(start - 2, end)
        while not s.stems[start] or s.pos[start] == "CCONJ":
            start += 1
        return start

    def _right_edge(self, noun: int) -> int:
        """The end of the noun's phrase, with "of" and the like. Its clause comes too, if that is short and whole."""
        s, inside, end, clause = self.sentence, {noun}, noun + 1, 0
        waiting = [noun]
        while waiting:
            inside.update(found := self.children[waiting.pop()])
            waiting += found
        while end in inside and (s.stems[end] or s.words[end] in ("-", "'", "’", "&", "$", "/")):
            is_clause = s.tags[end] in ("WP", "WDT", "WP$", "WRB", "TO") or s.deps[end] in ("acl", "relcl", "nsubj")
            clause = clause or end * is_clause
            end += 1
        is_whole = not any(s.stems[i] for i in inside if i >= end)
        if clause and (end - noun > _LONGEST or not is_whole):
            end = clause
        while end - noun > _LONGEST:
            end = max((i for i in range(noun + 1, end) if s.pos[i] in ("ADP", "CCONJ")), default=noun + 1)
        while end > noun + 1 and s.pos[end - 1] in _LOOSE_ENDS and s.deps[end - 1] not in ("dobj", "pobj"):
            end -= 1
        return end
