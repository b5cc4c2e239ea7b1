import pytest

from graphstore.claims.unstored import findings
from graphstore.links.detect import detect

FIRE = "A fire closed the Port Ellin docks. "
BOMB = "A bomb exploded at the Port Ellin docks. "
CRASH = "A plane crashed into a tower in Calvery. "
DISPUTES = [
    ("cause", FIRE + "The fire was caused by lightning.", FIRE + "Police blamed the fire on a faulty cable."),
    ("cause", FIRE + "The fire began in a fuel store.", FIRE + "The fire started in a crane's motor."),
    ("state", CRASH + "Police said it was an accident.", CRASH + "The mayor said it was a terrorist attack."),
    ("name", BOMB + "The Kesh Front claimed responsibility.", BOMB + "The Sorrel Brigade claimed responsibility."),
    ("name", BOMB + "Police blamed the Kesh Front for the attack.", BOMB + "The Kesh Front denied responsibility."),
    ("name", CRASH + "The plane had taken off from Brennock.", CRASH + "The plane departed from Aldous."),
    ("date", FIRE + "The fire began at 5:10 p.m.", FIRE + "The fire began at 5:45 p.m."),
    ("state", FIRE + "The alarm sounded, the owner said.", FIRE + "Workers said the alarm did not sound."),
    ("toll", FIRE + "The fire destroyed 40 cars.", FIRE + "The fire destroyed 55 cars."),
    ("toll", "A ferry sank. There were 84 people on the ferry.", "A ferry sank. 91 people were aboard the ferry."),
    ("quantity", CRASH + "The plane hit the 25th floor.", CRASH + "The plane hit the 26th floor."),
]
AGREEMENTS = [
    (FIRE + "The fire was caused by a cable.", FIRE + "A faulty cable sparked the blaze."),
    (FIRE + "The fire was caused by lightning.", FIRE + "Police are asking whether a cable caused the fire."),
    (FIRE + "The fire was caused by lightning.", "A fire gutted a hotel in Calvery. The fire was caused by a cable."),
    (CRASH + "Police said it was an accident.", CRASH + "Police said it was not a terrorist attack."),
    (FIRE + "The fire began at 5:10 p.m.", FIRE + "The fire began at about 5 p.m."),
    (FIRE + "The fire began at 5:10 p.m.", FIRE + "The fire began at 17:10."),
    (FIRE + "The alarm sounded.", FIRE + "The alarm may not sound in a power cut."),
    (FIRE + "Firefighters used 40 pumps.", FIRE + "The port employs 55 guards."),
    (CRASH + "Four of its seven wheels burst.", CRASH + "Four wheels burst."),
    (BOMB + "The KLF claimed responsibility.", BOMB + "The Kesh Liberation Front claimed responsibility."),
    (CRASH + "A technical fault caused the crash.", CRASH + "A burst tyre caused the crash."),
    ("Aldous Corp said sales were 40 million dollars.", "Brennock Corp said sales were 45 million dollars."),
    (
        "Standard Ratings said it reviewed 500 million dollars of senior debt of Aldous Corp.",
        "Standard Ratings said it reviewed 350 million dollars of senior debt of Brennock Corp.",
    ),
    (
        "Sales grew. The quarter's net includes a tax credit of 68,000 dollars.",
        "Costs fell.\n\nSales held. The quarter's net includes a tax credit of 72,000 dollars.",
    ),
    ("The storm off Varda was at longitude 84.8 west.", "The storm off Varda had moved on to longitude 92.9 west."),
]


def differing(reports):
    return [link for link in detect(reports) if link.type in ("contradiction", "follow_up")]


@pytest.mark.parametrize(("kind", "first", "second"), DISPUTES)
def test_disputes_are_listed_marked_and_linked(reports, kind, first, second):
    parsed = reports(first, second)
    found = findings(parsed)
    (dispute,) = found.disputes
    assert dispute.about == kind
    assert sorted([claim.document for claim in side.statements] for side in dispute.versions) == [["r0"], ["r1"]]
    assert {(caution.place, caution.kind) for caution in found.cautions} == {((0, 1), "disputed"), ((1, 1), "disputed")}
    (link,) = differing(parsed)
    assert link[:5] == ("contradiction", "r0", 1, "r1", 1)
    assert differing(parsed[::-1]) == [link]


@pytest.mark.parametrize(("first", "second"), AGREEMENTS)
def test_what_can_both_be_true_is_no_dispute(reports, first, second):
    parsed = reports(first, second)
    assert not findings(parsed).cautions
    assert not differing(parsed)


@pytest.mark.parametrize(
    "retraction",
    [
        "The Kesh Front withdrew its claim of responsibility.",
        "The group later retracted its claim.",
        "Police said the claim of responsibility was a hoax.",
        "The earlier claim by the Kesh Front has been withdrawn.",
        "The Kesh Front, which had claimed responsibility, has now withdrawn that claim.",
    ],
)
def test_a_withdrawn_claim_is_marked_wherever_it_stands(reports, retraction):
    found = findings(
        reports(
            ("2027-03-01", BOMB + "The Kesh Front claimed responsibility for the attack."),
            ("2027-03-01", BOMB + "Police said the Kesh Front carried out the attack."),
            ("2027-03-03", "Police searched Port Ellin after the bombing. " + retraction),
        )
    )
    (change,) = found.changing
    assert (change.versions[0].text, change.versions[0].status) == ("Kesh Front", "superseded")
    assert [(caution.place, caution.kind, caution.evidence) for caution in found.cautions] == [
        ((0, 1), "superseded", ((2, 1),)),
        ((1, 1), "superseded", ((2, 1),)),
    ]


def test_a_later_toll_follows_up_an_earlier_one(reports):
    (link,) = differing(
        reports(
            ("2027-03-01", "A fire in Port Ellin killed 12 people."),
            ("2027-03-02", "The death toll in the Port Ellin fire rose to 19."),
        )
    )
    assert link[:5] == ("follow_up", "r1", 0, "r0", 0)
    assert link.evidence == "dead in the Port Ellin fire: 12, then 19"


def test_what_was_not_yet_so_is_no_denial(reports):
    parsed = reports(
        ("2027-03-01", FIRE + "Police have not arrested the owner."),
        ("2027-03-03", FIRE + "Police have arrested the owner."),
    )
    assert not findings(parsed).disputes
