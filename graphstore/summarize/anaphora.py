"""Whether a sentence leans on the one before it, for a speaker, an antecedent or the other half of a contrast."""

import re
from collections import Counter
from collections.abc import Container, Sequence

from graphstore.model.documents import Report, Sentence
from graphstore.text.english import SPEECH, word_set
from graphstore.text.quotations import Quoting

FAMILIAR = 0.5
SUBJECTS = frozenset(["nsubj", "nsubjpass", "expl", "csubj"])
PLACES = frozenset(["town", "city", "village", "capital", "port", "resort", "suburb", "community"])
"""With "this", these mean the place in the dateline."""

_CONNECTIVE = re.compile(
    r"\W*(?:(?:He|She|They|His|Her|Their|Its|These|Those|Such|That|But|And|Or|Nor|However|Also|Yet|Then|Thus|Hence"
    r"|Therefore|Moreover|Furthermore|Besides|Nevertheless|Nonetheless|Instead(?! of)|Otherwise|Likewise|Similarly"
    r"|Meanwhile|Meantime|Consequently|Additionally|Indeed|Plus|Others|Another|Both(?! [\w ]{1,25} and)"
    r"|(?:\w+ )?(?:more|other)(?= [a-z]+ (?:were|are|have|had|[a-z]+ed)\b)|So(?! far)|Even so"
    r"|In (?:addition|contrast)(?! to)"
    r"|In (?:fact|turn|other words|response(?! to))|By (?:contrast|comparison|then)|For (?:example|instance)"
    r"|As a result(?! of)|On the other hand|At the same time|The (?:latter|former(?= (?:is|was|has|had)\b)|other|rest)"
    r"|(?:Among|Of|Since|After|Before|Despite|Until) (?:them|these|those|that|then|this(?=,))"
    r"|This(?! (?:year|month|week|weekend|morning|afternoon|evening|spring|summer|autumn|fall|winter)\b))\b"
    r"|(?:Still|Rather|Again|Finally|Second|Third|Separately|Elsewhere|Later|Earlier|Afterwards?|There),"
    r"|(?:[\w-]+ ){1,5}(?:later|earlier),|A (?:second|third)\b|Other [a-z]"
    r"|Here\b|他|她|它|其(?!实)|这|那|该|此|但|而|不过|然而|同时|另外|因此|所以|随后|对此|与此)"
)
_UNFIT_LEAD = re.compile(
    r"\W*(?:S?[Hh]e|They|His|Her|Their|Its|These|Those|But|And|However|Also|Yet|Then)\b|[他她它但而]"
)
_CONTRAST = re.compile(r", (?:however|though|meanwhile|too|for example|for instance|in turn)[,.]")
_PERSONAL = frozenset(["he", "she", "him", "his", "her"])
_PRONOUNS = _PERSONAL | {"they", "them", "their", "it"}
_NOUNS = frozenset(["NOUN", "PROPN"])
_QUANTIFIERS = word_set("some many most several few all none neither each one")
_POINTERS = frozenset(["this", "that", "these", "those"])
_WATCHED = {form for word in (*_PRONOUNS, *_POINTERS, "the") for form in (word, word.title())}
_HERE_AND_NOW = PLACES | word_set(
    """year month week weekend day morning afternoon evening night spring summer autumn fall winter season century
    decade time point stage country nation world"""
)
_SETTLED = word_set(
    """government police army military public media press world country nation state city weather economy death toll
    number cause"""
)
NEED_NO_INTRODUCTION = _SETTLED | _HERE_AND_NOW | word_set("way end past future ground air sea street hospital head")
_STAND_INS = word_set(
    """company firm group organization organisation agency official spokesman spokeswoman source statement move
    latter pair"""
)
"""Nouns that only stand in for a name. However common they are, they do not say which is meant."""
_LETTER = re.compile(r"[^\W\d_]")


def familiar(reports: Sequence[Report]) -> set[str]:
    """The stems that so many of the texts have that "the fire" or "the officers" needs no introduction."""
    texts = {report.origin: report for report in reports}.values()
    counts = Counter(stem for text in texts for stem in set[str]().union(*(s.stems for s in text.sentences)))
    return {stem for stem, count in counts.items() if count >= FAMILIAR * len(texts)}


def leans_back(sentence: Sentence, quotes: Quoting, english: bool, known: Container[str] | None) -> bool:
    """`known` are the familiar stems. It is None for a report's lead, where little can refer back."""
    if quotes.starts_inside or not _LETTER.search(quotes.narration):
        return True
    if known is None:
        return bool(_UNFIT_LEAD.match(sentence.text))
    if _CONNECTIVE.match(sentence.text) or _CONTRAST.search(quotes.narration):
        return True
    if not english:
        return False
    if _subject_lacks_its_noun(sentence):
        return True
    return any(
        _points_outside(sentence, index, quotes)
        if word.lower() in _PRONOUNS
        else _takes_up_a_noun(sentence, index, known)
        for index, word in enumerate(sentence.words)
        if word in _WATCHED and (word != "the" or sentence.deps[sentence.heads[index]] in SUBJECTS)
    )


def _subject_lacks_its_noun(sentence: Sentence) -> bool:
    """As in "Some blamed the rain" or "The three oldest left"."""
    if "ROOT" not in sentence.deps:
        return False
    root = sentence.deps.index("ROOT")
    return any(
        sentence.heads[at] == root
        and sentence.deps[at] in SUBJECTS
        and (sentence.pos[at] in ("ADJ", "NUM") or sentence.lemmas[at] in _QUANTIFIERS)
        and sentence.lemmas[at - 1] != "no"
        and _NOUNS.isdisjoint(sentence.pos[:at] + sentence.pos[at + 1 : root])
        for at in range(root)
    )


def _takes_up_a_noun(sentence: Sentence, index: int, known: Container[str]) -> bool:
    """Whether a determiner opens "that claim", or a bare subject such as "the march", with no antecedent here."""
    noun = sentence.heads[index]
    if sentence.deps[index] != "det":
        is_pronoun = sentence.tags[index] == "DT" and index not in sentence.heads
        is_object = sentence.lemmas[index] == "this" and sentence.deps[index] in ("pobj", "dobj")
        return is_pronoun and (is_object or _NOUNS.isdisjoint(sentence.pos[:index]))
    if sentence.lemmas[noun] in sentence.lemmas[:index]:
        return False
    if (word := sentence.words[index].lower()) != "the":
        is_anchored = word == "this" or "PROPN" in sentence.pos[:index]
        return not (is_anchored and sentence.lemmas[noun] in _HERE_AND_NOW)
    is_familiar = sentence.stems[noun] in known and sentence.lemmas[noun] not in _STAND_INS
    if is_familiar or sentence.pos[noun] != "NOUN" or sentence.lemmas[noun] in _SETTLED:
        return False
    if sentence.deps[noun] == "poss" and not index:
        return sentence.lemmas[noun] in _STAND_INS
    verb = sentence.heads[noun]
    return (
        sentence.deps[noun] in SUBJECTS
        and sentence.deps[verb] in ("ROOT", "ccomp")
        and "PROPN" not in sentence.pos[index:noun]
        and noun not in sentence.heads[noun + 1 :]
    )


def _points_outside(sentence: Sentence, index: int, quotes: Quoting) -> bool:
    """Whether a pronoun has nothing to refer to in its own sentence."""
    word, dep, head = sentence.words[index].lower(), sentence.deps[index], sentence.heads[index]
    nouns = [at for at in range(index) if sentence.pos[at] in _NOUNS and sentence.deps[at] != "npadvmod"]
    if word == "it":
        return not nouns and not _is_placeholder(sentence, head)
    if dep in SUBJECTS and sentence.heads[head] == head:
        # In "the cranes were unsafe, she said", the speaker is none of those whom she speaks of.
        subjects = [at for at in nouns if sentence.deps[at] in SUBJECTS]
        if sentence.lemmas[head] in SPEECH and sentence.words[index - 1] not in ("and", "but"):
            return not any(
                sentence.deps[sentence.heads[at]] == "advcl" and sentence.heads[sentence.heads[at]] == head
                for at in subjects
            )
        return not subjects
    if word in _PERSONAL:
        nouns = [at for at in nouns if sentence.pos[at] == "PROPN" or sentence.tags[at] == "NN"]
    else:
        plural = ("NNS", "NNPS") if word == "them" else ("NNS", "NNPS", "NN")
        nouns = [at for at in nouns if sentence.tags[at] in plural or sentence.deps[at] == "conj"]
    if word in ("him", "her") and dep != "poss":
        # In "the mayor thanked him", he is not the mayor.
        verb = _clause(sentence, head)
        nouns = [at for at in nouns if _clause(sentence, at) != verb]
    return not nouns and not (dep == "poss" and _subject_follows(sentence, index, quotes))


def _clause(sentence: Sentence, token: int) -> int:
    """The finite verb, or the root, that a token belongs to."""
    while sentence.tags[token] not in ("VBD", "VBZ", "VBP", "VBN") and sentence.heads[token] != token:
        token = sentence.heads[token]
    return token


def _is_placeholder(sentence: Sentence, verb: int) -> bool:
    """Whether "it" only holds the place of a later clause, as in "it is not known who"."""
    later = {sentence.deps[at] for at in range(verb + 1, len(sentence.words)) if sentence.heads[at] == verb}
    return sentence.lemmas[verb] != "say" and ("ccomp" in later or {"acomp", "xcomp"} <= later)


def _subject_follows(sentence: Sentence, index: int, quotes: Quoting) -> bool:
    """Whether the pronoun looks ahead, as in "In her speech, the mayor said"."""
    return quotes.narration[0] != " " and any(
        sentence.deps[at] in SUBJECTS and sentence.pos[at] in _NOUNS and sentence.heads[head] == head
        for at, head in enumerate(sentence.heads[index:], index)
    )
