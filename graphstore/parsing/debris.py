"""Tell a report's own sentences from its headings, and from bylines, captions, desk notes and page furniture.

A sentence about a photograph or a subscription is news, so each pattern asks for the form of debris, not its subject.
"""

import re
from typing import Literal

_NAME = r"[A-Z][\w.'’-]*"
_BYLINE = rf"""
    (?:By|BY|Written\ by|Posted\ by)\ (?:{_NAME},?\ |and\ ){{1,10}}(?:{_NAME}|correspondent|reporter|staff\ writer)$
    | (?:Additional\ r|R)eporting\ by\ [A-Z] | (?:Writing|Editing|Edited)\ by\ {_NAME}\ [A-Z]
    | (?:Published|Updated|Last\ (?:updated|modified)|Posted)
      (?::|\ (?:on\ |at\ )?(?:\d|[A-Z][a-z]+[.,]?\ \d)(?!.*[a-z]{{2}}\.$))
    | (?:Follow|Contact|Reach|E-?mail|Write\ to)\ .{{0,60}}(?:@\w|on\ (?:Twitter|Facebook|Instagram|X)\b)
    | (?:Copyright|COPYRIGHT)\ (?:©|\(c\)|\d{{4}}) | © | c\.\d{{4}}\ [A-Z] | Distributed\ by\ [A-Z][^,]*$
    | (?:责任编辑|编辑|来源|作者|记者|摄影|图片来源|原标题)[:：] | 完[)）]$
"""
_CAPTION = r"""
    (?:AP\ |File\ |FILE\ )?(?i:photo|photograph|image|picture|caption|credit|video|graphic|illustration)s?
      (?:\ (?:by|credit|caption|copyright|courtesy)\b|\ ?[:/])
    | FILE\ ?[-–—:] | File\ (?:photo|picture)\b | (?:Pictured|From\ left)(?:\ \w+)?[:,] | Above:
    | Image\ (?:The|An?|[A-Z][a-z]+\ [A-Z][a-z]+,?\ [a-z]+)\b | Photo(?:graph)?\ (?:from|of)\ | 图为
"""
_DESK_NOTE = r"""
    (?i:story\ can\ end|(?:begin\ |end\ )?optional\ (?:trim|add|material)|(?:begin|end)\ ital|editor['’]?s['’]?\ note)
    | (?:Eds|EDS|EDITORS|ATTENTION\ EDITORS|NONSUBSCRIBERS|CREDIT|E-?mail|Tel|Fax|On\ the\ (?:Net|Web)):
    | (?i:with\ photos?\b(?:\.|\ and\ (?:data|graphic))) | [A-Z]{2,3}(?:-[A-Z][A-Z\d]+){2,}\ (?:_|--|\()
    | The\ (?:\w+\ )?editors?\ (?:is|are)\ .{0,60}\d{3}-\d{4} | The\ following\ .{0,60}\ (?:moved?|moving|budget)\b
    | (?:An?\ (?:earlier|previous)\ version\ of\ this|This)\ (?:story|article|post)\ (?:has\ been|was|is|first|mis)
"""
_FURNITURE = r"""
    (?i:advertisement|sponsored|loading|comments?|share|related|more)\W*$ | ADVERTISEMENT
    | (?i:read\ (?:more|also|next)|related(?:\ \w+)?|see\ also|watch|more)\ ?: | (?i:read\ more|story\ highlights)\b
    | (?:Click|Tap)\ (?:here|to|on|the)\b | Sign\ [Uu]p\b | Subscribe\b | Share\ (?:this|on)\b | Skip\ (?:to|in|ad)\b
    | Please\ (?:try\ again|enable|verify|re-enter|enter\ a|log\ in|sign\ in|upgrade) | Invalid\ email
    | Thank\ you\ for\ (?:subscribing|signing\ up|reading) | An\ error\ has\ occurred | View\ all\b
    | (?:We|This\ (?:web)?site)\ uses?\ cookies | Support\ our\ journalism
"""
_OPENS_AS_DEBRIS = re.compile(rf"[(\[（]?(?:{_BYLINE}|{_CAPTION}|{_DESK_NOTE}|{_FURNITURE})", re.VERBOSE)

_SIDE = r"(?:(?:far|top|bottom|front|second|third)\ (?:from\ )?)?(?:left|right|cent(?:er|re))"
_MARKS = re.compile(
    rf"""
    \ contributed\ (?:to\ this\ (?:report|story|article)|reporting)\b | \ can\ be\ reached\ (?:at|by)\ \S*[@\d]
    | \ will\ move\ (?:at|by)\ \d+(?::\d\d)?\ [ap]\.m\.(?:\ E[DS]?T\.?)?$ | \ stories,\ photos\ and\ graphics\b
    | \ [Rr]ights\ [Rr]eserved | \ may\ not\ be\ published,\ broadcast | \ (?:Tel|Fax|fax)[:,]\ \d
    | \((?:{_SIDE}|L)\) | \((?:[\w ]{{0,30}}\ )?pictured\b
    | ,(?<!left,)\ {_SIDE},\ (?!(?:and\ |or\ )?(?:right|left|cent))
    | \ (?:this|an?\ undated)\ (?:[\w.,]+\ ){{0,5}}(?:file|handout)\ (?:photo|image|picture)
    | \ this\ (?:undated\ )?(?:photo|image)\ (?:released|provided|taken|made)\b
    | \((?:AP\ Photo|Photo\ by|Photo:|Image:) | /(?:Getty|AFP|Reuters|REUTERS|AP)\b(?:\ Images)?\)?$
    | \.\.\.\ \([A-Z][\w ]+\)$ | Hide\ Caption | Enlarge\ this\ image | toggle\ caption | Embed\ x\ Share
    | Continue\ reading\ (?:the\ main|below) | Story\ continues\ below | Scroll\ down\ for | Getty\ Images\)?$
    | By\ signing\ up,?\ you | \ can\ unsubscribe | \ (?:to|for)\ our\ (?:\w+\ ){{0,2}}newsletter
    | \ (?:enable|requires)\ JavaScript | our\ browser\ does\ not | \ Tweet\ location | \ to\ your\ Tweets
    | \ crawl\ data\ to\ the | \ added\ to\ the\ Wayback | These\ crawls\ are | \ archived?\ the\ pages\ that
    """,
    re.VERBOSE,
)
_CREDIT = re.compile(rf"\((?:{_NAME}[ ,]*){{1,4}}(?:/[\w .,/&'’-]+|News Service)\)\.?$")
_FINISHED = re.compile(r"""[.!?…。！？][\s"'”’»)\]」』）]*$""")


def kind_of(sentence: str, is_whole_block: bool, is_item: bool) -> Literal["body", "heading", "debris"]:
    if _OPENS_AS_DEBRIS.match(sentence) or _MARKS.search(sentence) or _CREDIT.match(sentence):
        return "debris"
    if not any(map(str.isalpha, sentence)):
        return "debris"
    if is_whole_block and not is_item and not _FINISHED.search(sentence[-8:]) and len(sentence.split()) < 15:
        return "heading"
    return "body"
