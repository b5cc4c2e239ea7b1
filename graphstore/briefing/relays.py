"""Notice where a report only passes on what another outlet said."""

import re
from collections.abc import Collection

from graphstore.model.documents import Report, Sentence
from graphstore.text.words import letters

_NAME = r"(?P<name>[A-Z][\w&'’.-]*(?: [A-Z][\w&'’.-]*){0,4})"
_MEDIUM = r"(?P<medium> (?:news agency|news service|newspaper|daily|magazine|radio|television))?"
_REPORTED = re.compile(rf"{_NAME}{_MEDIUM} (?:has |had |first |earlier )?(?:report(?:ed|s)|said|says|quoted)\b")
_ACCORDING = re.compile(
    rf"\b(?:[Aa]ccording to(?: a report (?:by|in))?|(?:reported|quoted) (?:by|in)|citing|(?P<told>told))"
    rf" (?:the )?(?:official |state-run )?{_NAME}{_MEDIUM}"
)
_CHINESE = re.compile(r"据(?P<name>[《\u4e00-\u9fff]{1,10}[社报台网]》?)(?P<medium>报道|消息)")
_OUTLET = re.compile(
    r"\b(?:Times|Post|Herald|Gazette|Journal|Tribune|Chronicle|Courier|Observer|Telegraph|Guardian|Daily|News|Radio"
    r"|Television|TV|Broadcasting|Press|Wire|Newswire|Reuters|AP|AFP|Xinhua|Interfax|Tass|TASS|Kyodo|Yonhap|Bloomberg"
    r"|BBC|CNN|ABC|NBC|CBS|NPR)\b(?! Secretary| Office)"
)


def relayed(report: Report, sentence: Sentence, outlets: Collection[str] = ()) -> str | None:
    """The outlet to which a sentence credits its news. `outlets` are names that are known to be outlets."""
    own = [_spellings(name) for name in (report.document.source, report.agency) if name]
    for pattern in (_REPORTED, _ACCORDING, _CHINESE):
        for found in pattern.finditer(sentence.text):
            name = re.sub(r"^(?:The|But|And) |^.*['’]s |\.$", "", found["name"])
            if not (found["medium"] or _OUTLET.search(name) or any(_spellings(name) & _spellings(o) for o in outlets)):
                continue
            # An outlet often names itself as the one that was told, so that counts only where the outlet is known.
            if any(_spellings(name) & mine for mine in own) or (found.groupdict().get("told") and not own):
                continue
            return name + found["medium"] if found["medium"] in (" radio", " television", " newspaper") else name
    return None


def _spellings(name: str) -> set[str]:
    words = name.removeprefix("The ").split()
    return {letters("".join(words)), letters("".join(word[0] for word in words)) if len(words) > 1 else name}
