"""Minutes, post-mortems and transcripts; and lines that repeat or refer to nothing."""

from calendar import month_name

from graphstore import Document
from graphstore.briefing import review
from graphstore.briefing.cues import Cues
from graphstore.briefing.ordering import Openers
from graphstore.model.selection import Passage
from graphstore.summarize.structure import context, settings, without_templates

ITEMS = [
    (
        "Pump house",
        "Members talked about the noise at length. The board agreed to replace both pumps for 40,000 crowns.",
    ),
    ("Fishing permits", "Several anglers had written in. The board voted to double the fee for a season permit."),
    ("Sea wall", "The engineer showed some photographs. The survey found a crack of nine metres in the north section."),
    ("Ferry ramp", "There was a short discussion. The board rejected the only bid as too costly."),
]


def minutes(month, heading, text):
    return Document(
        id=str(month),
        title="Harbour board minutes",
        date=f"2026-0{month}-10",
        text=f"The harbour board met in the town hall on 10 {month_name[month]} 2026 to review "
        f"the affairs of the harbour.\n\nPresent: A. Varrow, B. Quill and C. Marn.\n\n{heading}\n\n{text}\n\n"
        "Other business\n\nThe chair thanked the members of the harbour board for their time.",
    )


def test_minutes_give_their_decisions_under_their_headings_and_not_their_template(store):
    store.ingest([minutes(month, *item) for month, item in enumerate(ITEMS, 5)], "board")
    briefing = store.summarize("board", words=50)
    assert sorted(line.display for line in briefing.sentences) == [
        "[Ferry ramp] The board rejected the only bid as too costly.",
        "[Fishing permits] The board voted to double the fee for a season permit.",
        "[Pump house] The board agreed to replace both pumps for 40,000 crowns.",
        "[Sea wall] The survey found a crack of nine metres in the north section.",
    ]


def test_a_post_mortem_gives_its_cause_and_its_actions(store):
    text = (
        "Background\n\nThe billing service runs on four servers in Brell. The billing service was written in 2019.\n\n"
        "Root cause\n\nAn expired certificate stopped all payments for 95 minutes.\n\n"
        "Actions\n\n- Renew certificates automatically by 1 July\n\nDiscussion\n\nThe billing team "
        "talked about the billing service."
    )
    store.ingest([Document(id="a", text=text)], "outage")
    assert [line.display for line in store.summarize("outage", words=18).sentences] == [
        "An expired certificate stopped all payments for 95 minutes.",
        "[Actions] Renew certificates automatically by 1 July",
    ]


def test_a_line_of_a_transcript_gets_its_speaker(parse):
    turns = ["Ilse Varrow: Good morning. I signed the order in May.", "Oren Quill: Who asked you to?"] * 2
    report = parse("\n\n".join(turns))
    needed = [context(report, s, setting) for s, setting in zip(report.sentences, settings(report), strict=True)]
    assert needed[:3] == ["", "Ilse Varrow", ""]


def test_news_that_a_wire_repeats_is_no_template(parse):
    shared = "The ferry Selka sank in a storm in January."
    reports = [
        parse(f"BRELL (AP) - Divers found {n} cars. {shared}", id=str(n), date=f"2026-0{n}-01") for n in (2, 3, 4)
    ]
    assert without_templates(reports) == reports


def faults(parse, *texts):
    reports = [parse(text, id=str(at)) for at, text in enumerate(texts)]
    ordered = [Passage(at, (0,)) for at in range(len(texts))]
    return [p.report for p in review.faults(reports, Cues(reports, Openers(reports, ())), ordered, ordered[:1])]


def test_a_line_may_speak_of_the_children_only_after_another_has(parse):
    part = "Several of the children were treated for burns in Brell."
    assert faults(parse, "A fire destroyed a barn on Monday.", part) == [1]
    assert faults(parse, "A fire trapped nine children on Monday.", part) == []


def test_a_line_that_the_others_already_say_is_left_out(parse):
    lines = ["A fire destroyed the grain silo at Orsk.", "Police arrested the night watchman."]
    assert faults(parse, *lines, "Police arrested the watchman after the grain silo fire at Orsk.") == [2]
    assert faults(parse, *lines, "The silo held 4,000 tonnes of grain.") == []


def test_a_ticked_action_is_not_given_as_still_to_do(store):
    text = "Summary\n\nThe pump failed.\n\nActions\n\n- [x] Replace the worn valve\n- [ ] Order a spare motor"
    store.ingest([Document(id="a", text=text)], "pump")
    shown = [line.display for line in store.summarize("pump").sentences]
    assert shown[-2:] == ["[Done] Replace the worn valve", "[Actions] Order a spare motor"]
