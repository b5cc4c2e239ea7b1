from email.message import EmailMessage

import pytest

HEAD = "From: Ann Lund <ann@post.example>\nDate: Wed, 04 Mar 2026 23:30:00 -0500 (EST)\nSubject: {}\n"


@pytest.mark.parametrize(
    "body",
    [
        "We count 14.\n\nOn Tue, 3 Mar 2026 at 10:00, Bo <bo@wire.example>\nwrote:\n> Forty were hurt.\n>\n> Bo",
        "Bo wrote:\n> Forty were hurt.\n\nWe count 14.\n-- \nAnn Lund\nNews desk",
        "We count 14.\n\n-----Original Message-----\nFrom: Bo\nSent: Tuesday\n\nForty were hurt.",
        "We count 14.\n\n________________\nFrom: Bo\nSent: Tuesday\nTo: Ann\n\nForty were hurt.",
        "We count 14.\n\nOn 3 March, Bo wrote:\n\nForty were hurt.",
    ],
)
def test_a_reply_has_only_its_own_words(read, body):
    document = read("a.eml", HEAD.format("Re: Mill") + "\n" + body).only
    assert document.text == "We count 14."
    assert (document.title, document.source, document.date) == ("Re: Mill", "Ann Lund", "2026-03-04T23:30:00-05:00")


@pytest.mark.parametrize(
    "quoted",
    [
        "<div>On Tuesday, Bo wrote:</div><blockquote><blockquote>Nine.</blockquote>Forty were hurt.</blockquote>",
        "<hr><div><b>From:</b> Bo<br><b>Sent:</b> Tuesday<br><b>To:</b> Ann</div><p>Forty were hurt.</p>",
    ],
)
def test_an_html_reply(read, quoted):
    mail = HEAD.format("Re: Mill") + f"Content-Type: text/html\n\n<style>p {{}}</style><p>We count 14.</p>{quoted}"
    assert read("a.eml", mail).only.text == "We count 14."


def test_a_forwarded_report_is_kept(read):
    body = "\n---------- Forwarded message ---------\nFrom: Bo\nDate: Tuesday\nSubject: Mill\n\nForty were hurt."
    assert read("a.eml", HEAD.format("Fwd: Mill") + body).only.text == "Forty were hurt."


def test_a_mail_that_says_wrote_keeps_its_text(read):
    body = "The mill flooded.\n\nOn Tuesday the mayor wrote:\n\nWe will rebuild."
    assert read("a.eml", HEAD.format("Mill") + "\n" + body).only.text == body


@pytest.mark.parametrize("charset", ["utf-8", "us-ascii", "unknown-8bit"])
def test_a_wrong_charset(read, charset):
    mail = HEAD.format("Café") + f"Content-Type: text/plain; charset={charset}\n\nThe café’s shut."
    document = read("a.eml", mail).only
    assert (document.title, document.text) == ("Café", "The café’s shut.")


def test_attachments(read):
    mail = EmailMessage()
    mail["Subject"] = "Mill"
    mail.set_content("The café flooded.", charset="iso-8859-1", cte="quoted-printable")
    mail.add_alternative("<p>The café flooded.</p>", subtype="html")
    mail.add_attachment("Two were hurt.", filename="toll.txt")
    mail.add_attachment(b"\x89PNG", "image", "png", filename="mill.png")
    outcome = read("a.eml", mail.as_bytes())
    assert [(d.id, d.text) for d in outcome.documents] == [
        ("a.eml", "The café flooded."),
        ("a.eml/toll.txt", "Two were hurt."),
    ]
    assert len(outcome.notes) == 1 and "mill.png" in outcome.notes[0]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_mailbox(read, line_end):
    box = "".join(
        f"From ann@post.example Wed Mar  4 10:00:00 2026\nMessage-ID: <{n}@post.example>\n{HEAD.format('Mill')}\n"
        f">From the hill, {n} saw it.\nFrom there they ran.\n\n"
        for n in (1, 2)
    )
    assert [(d.id, d.text) for d in read("a.mbox", box.replace("\n", line_end)).documents] == [
        (f"{n}@post.example", f"From the hill, {n} saw it.\nFrom there they ran.") for n in (1, 2)
    ]
