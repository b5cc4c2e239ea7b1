import struct
from email.message import EmailMessage

import pytest
from outlook_files import msg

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
def test_a_reply_and_what_it_quotes_are_two_documents(read, body):
    own, quoted = read("a.eml", HEAD.format("Re: Mill") + "\n" + body).documents
    assert (own.text, own.title, own.source) == ("We count 14.", "Re: Mill", "Ann Lund")
    assert own.date == "2026-03-04T23:30:00-05:00"
    assert (quoted.id, quoted.source, quoted.text[:16]) == ("a.eml/quoted-1", "Bo", "Forty were hurt.")


@pytest.mark.parametrize(
    "quoted",
    [
        "<div>On Tuesday, Bo wrote:</div><blockquote><blockquote>Nine.</blockquote>Forty were hurt.</blockquote>",
        "<hr><div><b>From:</b> Bo<br><b>Sent:</b> Tuesday<br><b>To:</b> Ann</div><p>Forty were hurt.</p>",
    ],
)
def test_an_html_reply(read, quoted):
    mail = HEAD.format("Re: Mill") + f"Content-Type: text/html\n\n<style>p {{}}</style><p>We count 14.</p>{quoted}"
    assert read("a.eml", mail).texts[:2] == ["We count 14.", "Forty were hurt."]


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


@pytest.mark.parametrize("subject", ["[EXTERNAL] FW: Mill", "WG: Mill", "Look at this"])
@pytest.mark.parametrize(
    "above",
    [
        "________\nFrom: Bo Rehn <bo@wire.example>\nSent: Monday, March 2, 2026 9:00 AM\nTo: Ann\nSubject: Mill",
        "-----Ursprüngliche Nachricht-----\nVon: Bo Rehn\nGesendet: Montag, 2. März 2026 09:00\nAn: Ann\nBetreff: Mill",
        "Begin forwarded message:\n\nFrom: Bo Rehn <bo@wire.example>\nSubject: Mill\nDate: 2 March 2026 at 09:00:00",
    ],
)
def test_a_forward_keeps_its_author_and_date(read, subject, above):
    outcome = read("a.eml", f"{HEAD.format(subject)}\nSee below.\n\n{above}\n\nForty were hurt.")
    assert (outcome.texts, outcome.notes) == (["See below.", "Forty were hurt."], [])
    forwarded = outcome.documents[1]
    assert (forwarded.source, forwarded.title, forwarded.date) == ("Bo Rehn", "Mill", "2026-03-02T09:00:00")


def test_answers_between_quotations(read):
    body = (
        "On 3 Mar 2026, at 10:00, Bo <bo@wire.example> wrote:\n> On 2 Mar 2026, Cy wrote:\n>> Nine were hurt.\n>\n"
        "> It is forty.\n\nWe count 14.\n\n> The dam broke.\n\nIt held.\n>50 homes are wet."
    )
    assert [(d.source, d.date[:10], d.text) for d in read("a.eml", f"{HEAD.format('Re: Mill')}\n{body}").documents] == [
        ("Ann Lund", "2026-03-04", "We count 14.\n\nIt held.\n>50 homes are wet."),
        ("Bo", "2026-03-03", "It is forty.\n\nThe dam broke."),
        ("Cy", "2026-03-02", "Nine were hurt."),
    ]


def test_a_quotation_counts_as_one_source_with_its_original(store, tmp_path):
    claim = "The flood injured forty workers at the old mill."
    rest = "Pumps ran all night. The bridge is shut to lorries. Schools will open late. The bakery gave out bread."
    (tmp_path / "a.eml").write_text(f"From: Bo <bo@wire.example>\nSubject: Mill\n\n{claim} {rest}")
    (tmp_path / "b.eml").write_text(f"{HEAD.format('Re: Mill')}\nBo wrote:\n> {claim}\n\nThe council will meet today.")
    store.ingest(tmp_path, "c")
    origins = {entry.id: entry.origin for entry in store.documents("c")}
    assert origins["a.eml"] == origins["b.eml/quoted-1"] != origins["b.eml"]
    assert "The bridge is shut to lorries." in [line.text for line in store.summarize("c").sentences]


def test_a_judgement_follows_its_sentence_into_a_forwarded_mail(store, tmp_path):
    (tmp_path / "a.txt").write_text("The mill flooded on Monday.")
    (mail := tmp_path / "b.eml").write_text(f"{HEAD.format('Fwd: Mill')}\nForty workers were hurt.")
    store.ingest(tmp_path, "c")
    store.judge("c", "elaboration", source=("b.eml", 0), target=("a.txt", 0), judge="kim")
    mail.write_text(f"{HEAD.format('Fwd: Mill')}\nRead this.\n\nFrom: Bo\nTo: Ann\n\nForty workers were hurt.")
    store.ingest(tmp_path, "c")
    assert [(j.source_document, j.intact) for j in store.judgements("c")] == [("b.eml/quoted-1", True)]


def test_every_inline_text_is_read(read):
    mail = EmailMessage()
    mail.set_content("\n")
    mail.add_alternative("<p>Here is the weir.</p>", subtype="html")
    mail.add_attachment(b"\x89PNG", "image", "png", filename="weir.png", disposition="inline")
    mail.add_attachment("It fell at noon.", disposition="inline")
    assert read("a.eml", mail.as_bytes()).only.text == "Here is the weir.\n\nIt fell at noon."


@pytest.mark.parametrize(
    ("separator", "sender"),
    [
        ("From ", "Ann Lund <ann@post.example>"),
        ("From - Wed Mar 04 10:00:00 2026", "Ann Lund <ann@post.example>"),
        ("From ann at post.example  Wed Mar  4 10:00:00 2026", "ann at post.example (Ann Lund)"),
    ],
)
@pytest.mark.parametrize("name", ["Inbox", "2026-March.txt"])
def test_mailboxes_of_thunderbird_and_mailman(read, name, separator, sender):
    box = "".join(f"{separator}\nFrom: {sender}\nSubject: No. {n}\n\nPump {n} failed.\n\n" for n in (1, 2))
    assert [(d.source, d.text) for d in read(name, box).documents] == [
        ("Ann Lund", f"Pump {n} failed.") for n in (1, 2)
    ]


@pytest.mark.parametrize("name", ["17", "1772625600.M1P2.desk"])
def test_a_mail_with_no_extension(read, name):
    assert read(name, f"{HEAD.format('Mill')}\nIt flooded.").only.source == "Ann Lund"


def test_a_mail_that_an_editor_saved_as_utf_16(read):
    mail = f"{HEAD.format('Café')}Content-Type: text/plain; charset=iso-8859-1\n\nThe café shut."
    assert read("a.eml", mail.encode("utf-16")).only.text == "The café shut."


@pytest.mark.parametrize(
    "kind", ["application/pkcs7-mime; smime-type=enveloped-data", "multipart/encrypted; boundary=b"]
)
def test_an_encrypted_mail_is_named_so(read, kind):
    assert read("a.eml", f"{HEAD.format('Mill')}Content-Type: {kind}\n\nAAAA").skipped[0].startswith("encrypted")


def test_an_outlook_mail_with_a_file_and_a_mail_attached(read):
    rich = rb"{\rtf1 The dam held.}"
    stored = struct.pack("<II4sI", len(rich) + 12, len(rich), b"MELA", 0) + rich
    outcome = read(
        "a.msg", msg("Mill", "Ann", "The café flooded.", [("toll.txt", b"Two were hurt."), ("Dam", "Bo", stored)])
    )
    assert [(d.id, d.source, d.text) for d in outcome.documents] == [
        ("a.msg", "Ann", "The café flooded."),
        ("a.msg/toll.txt", None, "Two were hurt."),
        ("a.msg/attached-1.msg", "Bo", "The dam held."),
    ]
    assert (outcome.documents[0].title, outcome.documents[0].date) == ("Mill", "2026-03-04T12:00:00+00:00")
