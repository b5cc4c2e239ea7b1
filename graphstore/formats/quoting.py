"""Part a mail's own words from the earlier mails that it quotes or forwards."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphstore.formats.characters import tidy
from graphstore.formats.dates import is_date
from graphstore.text.dates import MONTHS

_LABELS = {
    "author": "from von de da van från fra od от 发件人",
    "date": "sent date gesendet datum envoyé enviado enviada fecha data inviato verzonden skickat sendt отправлено "
    "发送时间 日期",
    "subject": "subject betreff objet asunto assunto oggetto onderwerp ämne emne тема 主题",
    "other": "to cc bcc reply-to importance attachments an à para a aan till til кому 收件人 抄送",
}
_FIELDS = {label: field for field, labels in _LABELS.items() for label in labels.split()}
_HEADER = re.compile(r" *\*?([^\W\d][\w-]*)(?: el| le| em)? ?[:：]\*? *(.*)")
_DIVIDER = re.compile(
    r" *(?:[_-]{5,}|-{2,} ?[^\W\d][\w' ]{5,40} ?-{2,}|Begin forwarded message:"
    r"|Anfang der weitergeleiteten Nachricht:) *"
)
_FORWARDED = re.compile(r" *(?:-{2,} ?(?:Original|Forwarded) message ?-{2,}|Begin forwarded message:) *", re.IGNORECASE)
_WROTE = re.compile(
    r"(.{0,200}?),? ?(?:\bwrote|\bwrites|a écrit|escribió|ha scritto|写道) ?[:：]|(Am .{5,80}) schrieb (.{1,120}):"
)
_WHEN_AND_WHO = re.compile(
    rf"(?:On|Le|El|Il|Am|在) (.*\d(?i: ?[AP]M| (?:{'|'.join(MONTHS)})(?=,))?(?: [+-]\d{{4}})?)[,，]? (\D.*)"
)
_QUOTED = re.compile(r" {0,3}> ?")
_SIGNATURE = re.compile(r"\n(?:--(?:\n.{0,100}){1,8}|Sent from my .{1,30})\Z")
_DEEPEST = 100
"""Quotations within one another. What lies deeper stays in the text of the deepest."""


class Contribution(NamedTuple):
    """What one person wrote."""

    text: str = ""
    author: str = ""
    date: str = ""
    subject: str = ""


def passages(text: str, is_reply: bool) -> list[Contribution]:
    """A mail's own words, which may be none, and then each earlier mail in it."""
    return list(_split(Contribution(), text.split("\n"), is_reply, 0))


def _split(head: Contribution, lines: list[str], is_reply: bool, depth: int) -> Iterator[Contribution]:
    while True:
        own: list[str] = []
        quotes: list[tuple[Contribution, list[str]]] = []
        earlier, at = None, 0
        while at < len(lines) and earlier is None:
            line = lines[at]
            if depth < _DEEPEST and _is_quoted(lines, at):
                said = _take_attribution(own)
                if said or not quotes:
                    quotes.append((said or Contribution(), []))
                while at < len(lines) and _QUOTED.match(lines[at]):
                    quotes[-1][1].append(_QUOTED.sub("", lines[at], 1))
                    at += 1
                quotes[-1][1].append("")
                own[_end_of_text(own) :] = [""]
            elif found := _header_block(lines, at):
                earlier, at = found
            else:
                own.append(line)
                at += 1
                following = next(filter(None, lines[at : at + 3]), ">")
                # An earlier mail that is not marked line by line takes up all the rest.
                if _QUOTED.match(following) or _header_block(lines, lines.index(following, at)):
                    continue
                if _FORWARDED.fullmatch(line):
                    earlier = Contribution()
                elif is_reply and _WROTE.fullmatch(line) and re.search(r"\d", " ".join(own[-2:])):
                    earlier = _take_attribution(own, needs_date=True)
        while own and (not own[-1].strip() or ((earlier or quotes) and _DIVIDER.fullmatch(own[-1]))):
            own.pop()
        yield head._replace(text=_SIGNATURE.sub("", tidy("\n".join(own))).strip())
        for said, quoted in quotes:
            yield from _split(said, quoted, True, depth + 1)
        if earlier is None:
            return
        head, lines = earlier, lines[at:]


def _is_quoted(lines: list[str], at: int) -> bool:
    """A lone line such as `>50 homes were lost` is no quotation."""
    is_alone = not any(_QUOTED.match(line) for line in lines[at + 1 : at + 2])
    return bool(_QUOTED.match(lines[at])) and not (is_alone and re.match(r" *>(?:\d|From )", lines[at]))


def _header_block(lines: list[str], at: int) -> tuple[Contribution, int] | None:
    """The headers that a mail program writes above an earlier mail, and the line after them."""
    fields: dict[str, str] = {}
    field, end = "", at
    for number, line in enumerate(lines[at : at + 30], at):
        found = _HEADER.fullmatch(line)
        if found and (named := _FIELDS.get(found[1].lower())) and (named == "other" or named not in fields):
            fields[field := named] = found[2]
        elif fields and line.strip() and number == end and ((field == "other" and "@" in line) or line[0] in " \t"):
            fields[field] += f" {line.strip()}"
        elif line.strip() or not fields or fields.keys() >= {"author", "date", "subject"}:
            break
        else:
            continue
        end = number + 1
    if "author" not in fields or len(fields) < 2:
        return None
    return Contribution(
        "", author_of(fields["author"]), _readable(fields.get("date", "")), fields.get("subject", "")
    ), end


def _end_of_text(lines: list[str]) -> int:
    return next((at + 1 for at in reversed(range(len(lines))) if lines[at].strip()), 0)


def _take_attribution(own: list[str], needs_date: bool = False) -> Contribution | None:
    """Take a last line such as "On 3 March 2026, Bo wrote:" off some lines. It may be wrapped over two."""
    end = _end_of_text(own)
    is_wrapped = end > 1 and re.match(r"(?:On|Le|El|Am) .*\d", own[end - 2]) and not re.match("On ", own[end - 1])
    for start in [end - 2] * bool(is_wrapped) + [end - 1] * bool(end):
        if found := _WROTE.fullmatch(" ".join(line.strip() for line in own[start:end])):
            said = re.sub(r"<[^<>]*>", "", found[1] or f"{found[2]} {found[3]}").strip()
            parts = _WHEN_AND_WHO.fullmatch(said) or re.fullmatch(r"On (.*), (.*)", said)
            if needs_date and not parts:
                return None
            del own[start:]
            return Contribution("", author_of(parts[2] if parts else said), _readable(parts[1]) if parts else "")
    return None


def author_of(sender: str) -> str:
    """The name in a `From` header, or else its address. Mailman writes `ann at post.example (Ann Lund)`."""
    if named := re.fullmatch(r"\S+(?:@| at )\S+ \((.+)\)", sender.strip()):
        return named[1]
    name = re.split(r" ?[<\[]", sender, maxsplit=1)[0].strip("\"'* ")
    return name or sender.strip("<>[] ").removeprefix("mailto:")


def _readable(date: str) -> str:
    """A mail program writes the date above a quotation in its user's language."""
    date = re.sub(r"\(.*\)", "", date).strip()
    if is_date(date) or not re.search(r"\d{4}", date) or not re.search(r"[^\W\d]{3}", date) or len(date) > 80:
        return date
    import dateparser

    languages = ["de", "fr", "es", "it", "pt", "nl", "sv", "da", "ru", "zh"]
    moment = dateparser.parse(
        date, languages=languages, settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    )
    return moment.isoformat() if moment else date
