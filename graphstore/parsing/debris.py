"""Tell a report's own sentences from its headings, and from bylines, captions, desk notes and page furniture."""

import re
from typing import Literal

_DEBRIS = re.compile(
    r"""
    (?:By|BY)\ (?:[A-Z][\w.'’-]*,?\ ?|and\ ){2,8}$
    | \(?(?:Photo|Photograph|Image|Picture|Caption|Credit|Video)s?(?:\ (?:by|credit|caption|copyright)\b|:)
    | \(?(?:Additional\ r|R)eporting\ by\b
    | \(?(?:Copyright\b|©)
    | \(?(?:STORY\ CAN\ END|OPTIONAL\ TRIM|(?:Begin|End)\ optional\ trim|EDITORS?(?:'S)?\ NOTE|Eds:)
    | (?:Advertisement|ADVERTISEMENT|Read\ more|READ\ MORE|Click\ here|Sign\ up|Subscribe\ to|Share\ this)\b
    | .{0,300}\bcontributed\ (?:to\ this\ (?:report|story|article)|reporting)\b
    """,
    re.VERBOSE,
)
_FINISHED = re.compile(r"""[.!?…。！？][\s"'”’»)\]」』）]*$""")


def kind_of(sentence: str, is_whole_block: bool, is_item: bool) -> Literal["body", "heading", "debris"]:
    if _DEBRIS.match(sentence) or not any(map(str.isalpha, sentence)):
        return "debris"
    if is_whole_block and not is_item and not _FINISHED.search(sentence[-8:]) and len(sentence.split()) < 15:
        return "heading"
    return "body"
