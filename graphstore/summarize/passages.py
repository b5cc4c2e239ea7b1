"""Which sentences can be lifted out of a report, and which must bring the ones before them."""

import re
from collections.abc import Iterator, Sequence

from graphstore.model.documents import Report, Sentence
from graphstore.model.selection import Passage, length
from graphstore.summarize.quotations import Quoting, quoting

MOST_SENTENCES = 3
FEWEST_WORDS = 4
WIDEST_GAP = 20
"""Sentences with more characters than this between them are not neighbours: something was cut out."""

_CONNECTIVE = re.compile(
    r"\W*(?:(?:He|She|They|His|Her|Their|Its|These|Those|Such|That|But|And|Or|Nor|However|Also|Yet|Then|Thus|Hence"
    r"|Therefore|Moreover|Furthermore|Besides|Nevertheless|Nonetheless|Instead(?! of)|Otherwise|Likewise|Similarly"
    r"|Meanwhile|Meantime|Consequently|Additionally|Indeed|Plus|Others|So(?! far)|Even so"
    r"|In (?:addition|contrast)(?! to)"
    r"|In (?:fact|turn|other words|response(?! to))|By (?:contrast|comparison|then)|For (?:example|instance)"
    r"|As a result(?! of)|On the other hand|At the same time|The (?:latter|former(?= (?:is|was|has|had)\b)|other|rest)"
    r"|(?:Among|Of|Since|After|Before|Despite|Until) (?:them|these|those|that|then|this(?=,))"
    r"|This(?! (?:year|month|week|weekend|morning|afternoon|evening|spring|summer|autumn|fall|winter)\b))\b"
    r"|(?:Still|Rather|Again|Finally|Second|Third|Separately|Elsewhere|Later|Earlier|Afterwards?|There|Here),"
    r"|他|她|它|其(?!实)|这|那|该|此|但|而|不过|然而|同时|另外|因此|所以|随后|对此|与此)"
)
_CONTRAST = re.compile(r", (?:however|though|meanwhile|too|for example|for instance|in turn)[,.]")
_DATELINE = re.compile(r"[A-Z][A-Z .'-]{3,}[^a-z]*?(?:,[\w .,]*)?\s*(?:\([\w ]+\))?\s*(?:_|--?|[–—]) ")
_CLOSERS = "\"'”’」』»)）] "
_PERSONAL = frozenset(["he", "she", "him", "his", "her"])
_PRONOUNS = _PERSONAL | {"they", "them", "their", "it", "these", "those", "i", "me", "my", "you", "your"}
_FINITE = frozenset(["VBD", "VBZ", "VBP", "MD"])
_SUBJECTS = frozenset(["nsubj", "nsubjpass", "expl", "csubj"])
_LETTER = re.compile(r"[^\W\d_]")


def passages(reports: Sequence[Report]) -> list[Passage]:
    """Each sentence that reads well out of its place, with the fewest sentences before it that it needs.

    Where the reports have no such sentence, as in a page of notes, every sentence is offered as it is.
    """
    fit = [Passage(index, run) for index, report in enumerate(reports) for run in _runs(report)]
    return fit or [
        Passage(index, (sentence.position,))
        for index, report in enumerate(reports)
        for sentence in report.sentences
        if sentence.kind != "debris"
    ]


def adjoins(before: Sentence, sentence: Sentence) -> bool:
    """Whether one sentence of a report comes straight after another."""
    return sentence.position == before.position + 1 and sentence.start - before.end <= WIDEST_GAP


def _runs(report: Report) -> Iterator[tuple[int, ...]]:
    english = report.document.language in ("en", None)
    run: list[Sentence] = []
    for sentence, quotes in zip(report.sentences, quoting(report.sentences), strict=True):
        if sentence.kind != "body" or quotes.unmatched or not _is_statement(sentence, quotes, english):
            run = []
            continue
        if not _leans_back(sentence, quotes, english):
            run = [sentence]
        elif run and adjoins(run[-1], sentence):
            run.append(sentence)
        else:
            run = []
        if (
            0 < len(run) <= MOST_SENTENCES
            and not quotes.ends_inside
            and sum(length(part.text) for part in run) >= FEWEST_WORDS
        ):
            yield tuple(part.position for part in run)


def _is_statement(sentence: Sentence, quotes: Quoting, english: bool) -> bool:
    """Whether it is a whole sentence that tells something: no fragment, question or address to the reader."""
    text = sentence.text
    if _DATELINE.match(text) or text.count("(") != text.count(")") or text[0] in "(（,;:.-_–—":
        return False
    if text.rstrip(_CLOSERS).endswith((",", ";", ":", "-", "—", "...", "…", "，", "：")):
        return False
    if quotes.narration.rstrip(_CLOSERS).endswith(("?", "？")) or text.split(maxsplit=1)[0].islower():
        return False
    if not english or quotes.starts_inside:
        return True
    return not _FINITE.isdisjoint(sentence.tags) and not _SUBJECTS.isdisjoint(sentence.deps)


def _leans_back(sentence: Sentence, quotes: Quoting, english: bool) -> bool:
    """Whether a reader needs the sentence before: for a speaker, an antecedent or the other half of a contrast."""
    if quotes.starts_inside or not _LETTER.search(quotes.narration):
        return True
    if _CONNECTIVE.match(sentence.text) or _CONTRAST.search(quotes.narration):
        return True
    return english and any(
        _points_outside(sentence, index, quotes)
        for index, word in enumerate(sentence.words)
        if word.lower() in _PRONOUNS and word != "IT"
    )


def _points_outside(sentence: Sentence, index: int, quotes: Quoting) -> bool:
    """Whether a pronoun has nothing to refer to in its own sentence."""
    word, dep, head = sentence.words[index].lower(), sentence.deps[index], sentence.heads[index]
    if word in ("i", "me", "my", "you", "your"):
        return sentence.pos[index] == "PRON" and quotes.narration[sentence.offsets()[index]] != " "
    nouns = [at for at in range(index) if sentence.pos[at] in ("NOUN", "PROPN") and sentence.deps[at] != "npadvmod"]
    if word == "it":
        return not nouns and dep in _SUBJECTS and not _is_placeholder(sentence, head)
    if word in ("these", "those"):
        return dep == "det" and not any(sentence.tags[at] in ("NNS", "NNPS") for at in nouns)
    if dep in _SUBJECTS and sentence.heads[head] == head:
        # The main clause's subject can only take up the subject of a clause that leads in to it.
        return not any(sentence.deps[at] in _SUBJECTS and sentence.deps[sentence.heads[at]] == "advcl" for at in nouns)
    if word in _PERSONAL:
        nouns = [at for at in nouns if sentence.pos[at] == "PROPN" or sentence.tags[at] == "NN"]
    return not nouns and not (dep == "poss" and _subject_follows(sentence, index, quotes))


def _is_placeholder(sentence: Sentence, verb: int) -> bool:
    """Whether "it" only holds the place of a later clause, as in "it is not known who"."""
    return sentence.lemmas[verb] != "say" and any(
        head == verb and dep in ("ccomp", "xcomp") and at > verb
        for at, (head, dep) in enumerate(zip(sentence.heads, sentence.deps, strict=True))
    )


def _subject_follows(sentence: Sentence, index: int, quotes: Quoting) -> bool:
    """Whether the pronoun looks ahead, as in "In her speech, the mayor said"."""
    return quotes.narration[0] != " " and any(
        sentence.deps[at] in _SUBJECTS and sentence.pos[at] in ("NOUN", "PROPN") and sentence.heads[head] == head
        for at, head in enumerate(sentence.heads[index:], index)
    )
