import pytest

from graphstore.parsing.datelines import dateline, without_sign_off
from graphstore.parsing.debris import kind_of

NEWS = "Fire closed the docks on Tuesday and sent smoke across the whole of the old town."


@pytest.mark.parametrize(
    ("opening", "place", "agency"),
    [
        ("PORT ELLIN, Varda (AP) _ ", "Port Ellin", "AP"),
        ("PORT ELLIN -- ", "Port Ellin", None),
        ("PORT ELLIN, March 3 (xinhua) -- ", "Port Ellin", "xinhua"),
        ("Port Ellin (Meridian) — ", "Port Ellin", "Meridian"),
        ("Port Ellin (CNN) ", "Port Ellin", "CNN"),
        ("(CNN)", None, "CNN"),
        ("ELLIN, Varda: ", "Ellin", None),
        ("Ellin March 3 SAPA -- ", "Ellin", "SAPA"),
        ("UPDATE: ", None, None),
        ("新华社北港3月3日电（记者林海）", "北港", "新华社"),
    ],
)
def test_a_dateline_is_taken_off_and_kept_as_metadata(opening, place, agency):
    text = opening + NEWS
    assert dateline(text, 0, len(text)) == (len(opening), place, agency)


@pytest.mark.parametrize(
    "text",
    [
        "NASA -- which paid for the probe -- called the landing a success.",
        "Varda Port Authority (VPA) said the docks would stay shut.",
        "The Rail Safety Bureau (RSB): a short history of its work.",
        f"THE MAYOR: {NEWS}",
    ],
)
def test_a_sentence_keeps_an_opening_that_only_looks_like_a_dateline(text):
    assert dateline(text, 0, len(text)) is None


@pytest.mark.parametrize("sign_off", [" (abc/de)", " Reuter", " Enditem"])
def test_a_sign_off_is_taken_off(sign_off):
    text = NEWS + sign_off
    assert without_sign_off(text, 0, len(text)) == len(NEWS)


@pytest.mark.parametrize(
    "sentence",
    [
        "By Edda Quill and Oren Maddick",
        "(Reporting by Edda Quill; Editing by Oren Maddick)",
        "Edda Quill in Calvery contributed to this report.",
        "Updated 3 March 2026, 14:10",
        "Photo: Edda Quill",
        "(Edda Quill/Ellin Post)",
        "Mayor Tomas Rehn, left, greets a firefighter at the docks.",
        "Tomas Rehn (pictured) spoke to the crews.",
        "In this March 3, 2026, file photo, smoke rises over the docks.",
        "(BEGIN OPTIONAL TRIM.)",
        "BC-DOCK-FIRE (Ellin) -- A look at the port's future.",
        "The editor is Edda Quill in Calvery at (555) 010-0199.",
        "Sign up for the morning bulletin.",
        "You can unsubscribe whenever you like.",
        "Copyright 2026 Ellin Post.",
        "责任编辑：林海",
    ],
)
def test_debris_is_known(sentence):
    assert kind_of(sentence, True, False) == "debris"


@pytest.mark.parametrize(
    "sentence",
    [
        "By Tuesday the fire was out.",
        "Copyright law does not protect the design, the court ruled.",
        "Photographs of the hull showed a long crack.",
        "Advertisement revenue fell by a third.",
        "Subscribers lost service for two days.",
        "Above all, the port needs a second road.",
        "Senator Tomas Rehn (R) opposed the bill.",
        "Parties of the left, right, and centre backed the plan.",
        "Published on March 3, the report blames the operator.",
        "Share prices fell after the fire.",
    ],
)
def test_news_about_the_same_things_is_kept(sentence):
    assert kind_of(sentence, True, False) == "body"
