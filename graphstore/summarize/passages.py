"""Which sentences can be lifted out of a report, and which must bring the ones before them."""

import re
from collections.abc import Container, Iterator, Sequence

from graphstore.model.documents import Report, Sentence
from graphstore.model.selection import Passage
from graphstore.summarize.anaphora import SUBJECTS, familiar, leans_back
from graphstore.summarize.structure import Setting, is_decisive, settings
from graphstore.text.quotations import Quoting, quoting
from graphstore.text.words import length

MOST_SENTENCES = 3
FEWEST_WORDS = 4
UNTAGGED_WORDS = 10
LONGEST_LABEL = 20
WIDEST_GAP = 20
"""Sentences with more characters than this between them are not neighbours: something was cut out."""

_DATELINE = re.compile(
    r"[A-Z][A-Z .'-]{3,}[^a-z]*?(?:,[\w .,]*)?\s*(?:\([\w ]+\))?\s*(?:_|--?|[–—]) |[A-Z][A-Z ]{5,}: "
    r"|(?:[A-Z]\w+ ){1,4}Service [A-Z]{4,}"
)
_BAD_ENDING = re.compile(r"(?:\. [a-z]{2,5}(?:[/-][a-z]{2,5})+|\b(?:e\.g|i\.e)\.|\b(?:the following|as follows)\W*)$")
"""An editor's initials, or words that lead into what comes next."""
_ANNOUNCEMENT = re.compile(r"(?:The following|Following (?:is|are)|Here (?:is|are)|Text of|Excerpts? from)\b|[QA][:.] ")
_CLOSERS = "\"'”’」』»)）] "
_ASIDES = frozenset(["I", "me", "my", "My", "you", "You", "your", "Your"])
_FULL_DATE = re.compile(r"[A-Z][a-z]+\.? \d\d?, \d{4}(?:\.$|, (?:in|at) [A-Z])")
_NO_NEWS = re.compile(
    r" (?:(?:declined|refused) (?:to |further )?(?:comment|elaborate)|(?:did|would) not (?:comment|elaborate)"
    r"|(?:be reached|available|requests?|calls?) (?:for|seeking) comment|no (?:further|other) details)"
)
_FINITE = frozenset(["VBD", "VBZ", "VBP", "MD"])


def passages(reports: Sequence[Report]) -> list[Passage]:
    """Each sentence that reads well out of its place, with the fewest sentences before it that it needs.

    Where the reports have no such sentence, as in a page of notes, every sentence is offered as it is.
    """
    known = familiar(reports)
    fit = [Passage(index, run) for index, report in enumerate(reports) for run in _runs(report, known)]
    return fit or [
        Passage(index, (sentence.position,))
        for index, report in enumerate(reports)
        for sentence in report.sentences
        if sentence.kind != "debris"
    ]


def adjoins(before: Sentence, sentence: Sentence) -> bool:
    """Whether one sentence of a report comes straight after another."""
    return sentence.position == before.position + 1 and sentence.start - before.end <= WIDEST_GAP


def _runs(report: Report, known: Container[str]) -> Iterator[tuple[int, ...]]:
    english = report.document.language in ("en", None)
    lead = next((sentence for sentence in report.sentences if sentence.kind == "body"), None)
    run: list[Sentence] = []
    placed = settings(report)
    for sentence, quotes in zip(report.sentences, quoting(report.sentences), strict=True):
        setting = placed[sentence.position] if placed else None
        if sentence.kind != "body" or quotes.unmatched or not _is_statement(sentence, quotes, english, setting):
            run = []
            continue
        opens = sentence is lead or (setting and report.sentences[sentence.position - 1].kind == "heading")
        # Under its heading, "the board" of a decision or of a list item needs no introduction.
        is_placed = setting and (setting.is_item or is_decisive(sentence))
        if not leans_back(sentence, quotes, english, None if opens else set(sentence.stems) if is_placed else known):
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


def _is_statement(sentence: Sentence, quotes: Quoting, english: bool, setting: Setting | None) -> bool:
    """Whether it is a whole sentence that tells something: no fragment, question or address to the reader.

    A named speaker may say "I", and under a heading such as "Actions" an instruction or a list item will do.
    """
    text = sentence.text
    if _DATELINE.match(text) or text.count("(") != text.count(")") or text[0] in "(（,;:.-_–—":
        return False
    if _BAD_ENDING.search(text) or text.rstrip(_CLOSERS).endswith((",", ";", ":", "-", "—", "...", "…", "，", "：")):
        return False
    if quotes.narration.rstrip(_CLOSERS).endswith(("?", "？")) or text.split(maxsplit=1)[0].islower():
        return False
    if not english or quotes.starts_inside:
        return True
    if setting and setting.is_key and (setting.is_item or _is_order_or_label(sentence) or ": " in text):
        return True
    if (
        not (setting and setting.speaker)
        and not _ASIDES.isdisjoint(sentence.words)
        and any(
            word in _ASIDES and pos == "PRON" and quotes.narration[offset] != " "
            for word, pos, offset in zip(sentence.words, sentence.pos, sentence.offsets(), strict=True)
        )
    ):
        return False
    if _ANNOUNCEMENT.match(text) or _is_order_or_label(sentence) or _is_caption(sentence) or _is_no_news(sentence):
        return False
    if not _FINITE.isdisjoint(sentence.tags) and not SUBJECTS.isdisjoint(sentence.deps):
        return True
    # The tagger often takes a main verb for a participle or a noun, and long fragments seldom end in a full stop.
    return length(text) >= UNTAGGED_WORDS and text.rstrip(_CLOSERS).endswith(".")


def _is_order_or_label(sentence: Sentence) -> bool:
    """As in "Look at the map" and "A list of those who died"."""
    if len(sentence.words) > LONGEST_LABEL:
        # The tagger takes the verb of many a long sentence for a participle.
        return (sentence.tags[0], sentence.deps[0]) == ("VB", "ROOT")
    opening = list(zip(sentence.tags[:2], sentence.deps, strict=False))
    return opening[0] == ("VB", "ROOT") or (
        sentence.words[0] in ("A", "An") and opening[-1] == ("NN", "ROOT") and sentence.tags[2:3] == ("IN",)
    )


def _is_no_news(sentence: Sentence) -> bool:
    return len(sentence.words) < 25 and bool(_NO_NEWS.search(sentence.text))


def _is_caption(sentence: Sentence) -> bool:
    """A caption that nothing else gives away tells of a past day in the present tense."""
    return (
        {"VBD", "MD"}.isdisjoint(sentence.tags)
        and bool(_FULL_DATE.search(sentence.text))
        and any(
            dep == "ROOT" and tag in ("VBZ", "VBP") and pos == "VERB"
            for dep, tag, pos in zip(sentence.deps, sentence.tags, sentence.pos, strict=True)
        )
    )
