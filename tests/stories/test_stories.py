import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.errors import NotFoundError, UsageError
from graphstore.ingest.reports import parse_report
from graphstore.model.documents import Document
from graphstore.model.stories import Name, Story
from graphstore.stories.grouping import group, pick

EXAMPLES = Path(__file__).parents[2] / "examples"
TEXTS = {
    "strike-1": "Dock workers in Varda began a strike over pensions. The strike closed the container terminal.",
    "strike-2": "The strike by dock workers in Varda entered a second week. Talks on pensions broke down.",
    "strike-3": "Dock workers ended their strike in Varda after a deal on pensions. The container terminal reopened.",
    "measles-1": "A measles outbreak has spread to three schools in Orlen. Doctors urged parents to get the vaccine.",
    "measles-2": "Clinics in Orlen ran out of vaccine as the measles outbreak grew. Two schools were shut.",
    "comet": "Astronomers have photographed a green comet. Its tail will be visible through a small telescope.",
}
GROUPS = [("strike-1", "strike-2", "strike-3"), ("measles-1", "measles-2"), ("comet",)]


@pytest.fixture(scope="module")
def reports():
    return [parse_report(Document(id=id, text=text)) for id, text in TEXTS.items()]


def ingest(store, folder, texts):
    rows = [json.dumps({"id": id, "text": text}) for id, text in texts.items()]
    (path := folder / f"{min(texts)}.jsonl").write_text("\n".join(rows))
    store.ingest([path], "news")


def test_stories_and_their_labels(reports):
    stories, _ = group(reports, {})
    assert [story.documents for story in stories] == GROUPS
    for story, words in zip(stories, ["dock workers", "measles outbreak", "comet"], strict=True):
        assert words in story.label.lower()


@given(data=st.data())
def test_the_order_of_the_reports_does_not_matter(reports, data):
    assert group(data.draw(st.permutations(reports)), {}) == group(reports, {})


def test_copies_count_once(reports):
    copies = [parse_report(Document(id=f"comet-{n}", text=TEXTS["comet"])) for n in range(5)]
    stories, _ = group([*reports, *copies], {})
    assert [(story.texts, len(story.documents)) for story in stories] == [(3, 3), (2, 2), (1, 6)]


def test_the_larger_story_gives_its_name_to_a_merger(reports):
    stories, names = group(reports, {"strike-1": Name("Small", 1), "strike-3": Name("Large", 2)})
    assert (stories[0].label, names["strike-3"]) == ("Large", Name("Large", 3))


def test_labels_are_distinct_even_with_no_phrases():
    stories, _ = group(
        [parse_report(Document(id=text, text=text)) for text in ("They ran away.", "She is singing.")], {}
    )
    assert [story.label for story in stories] == ["Miscellaneous", "Miscellaneous (2)"]


def test_picking_a_story():
    stories = [Story(label=label, documents=(), texts=1) for label in ("Strike, Varda", "Strike", "Varda, floods")]
    assert [stories.index(pick(stories, name)) for name in (3, "1", "strike", "varda strike", "FLOOD")] == [
        2,
        0,
        1,
        0,
        2,
    ]
    with pytest.raises(UsageError, match="2 stories match"):
        pick(stories, "Varda")
    for name in ("comet", 0, 4, ""):
        with pytest.raises(NotFoundError, match="No story"):
            pick(stories, name)


def test_a_story_keeps_its_name_as_reports_are_added(store, tmp_path):
    ingest(store, tmp_path, {id: TEXTS[id] for id in ("strike-2", "measles-2")})
    before = {story.documents[0]: story.label for story in store.stories("news")}
    ingest(store, tmp_path, {id: text for id, text in TEXTS.items() if id not in before})
    after = store.stories("news")
    assert [story.documents for story in after] == GROUPS
    assert [story.label for story in after[:2]] == [before["strike-2"], before["measles-2"]]
    assert store.story("news", before["measles-2"]) == after[1]


def test_a_removed_documents_words_leave_the_label(store, tmp_path):
    ingest(store, tmp_path, {"first": "Zorblat dock workers began a strike. Zorblat is in Varda."})
    assert "Zorblat" in store.stories("news")[0].label
    ingest(store, tmp_path, TEXTS)
    store.remove("news", ["first"])
    assert not any("Zorblat" in story.label for story in store.stories("news"))


def test_one_event_is_one_story_alone_and_among_others(store, cli, tmp_path):
    store.ingest([EXAMPLES], "news")
    (alone,) = store.stories("news")
    assert (len(alone.documents), alone.first, alone.last) == (8, "2026-03-03", "2026-03-10")
    assert "Brennock" in alone.label
    ingest(store, tmp_path, TEXTS)
    listed = cli("stories", "news", "--format", "json").json["stories"]
    assert [tuple(story["documents"]) for story in listed] == [alone.documents, *GROUPS]
    assert [story.documents for story in store.stories("news", ["comet", "strike-1"])] == [("comet",), ("strike-1",)]
    text = cli("stories", "news", "--limit", 2, "--ids").stdout
    assert f"1  {alone.label} (8 documents" in text and "- strike-2" in text and "2 more (3 documents)" in text


def test_unknown_names(store, tmp_path):
    with pytest.raises(NotFoundError, match="no collection"):
        store.stories("news")
    ingest(store, tmp_path, {"comet": TEXTS["comet"]})
    with pytest.raises(NotFoundError, match="no document 'moon'"):
        store.stories("news", ["comet", "moon"])


def test_like_events_at_different_firms_stay_apart():
    firms = {"Corvane": "Brell", "Tillow": "Orsk", "Pellam": "Lunde", "Norvik": "Skarra"}
    frames = [
        "{0} said an outage at its data centre in {1} took its services offline. {0} engineers blamed a faulty update.",
        "{0} restored its services after the outage in {1}. Customers of {0} will get a refund for the downtime.",
    ]
    reports = [
        parse_report(Document(id=f"{firm}-{n}", text=frame.format(firm, town), date=f"2026-0{month}-1{n}"))
        for month, (firm, town) in enumerate(firms.items(), 1)
        for n, frame in enumerate(frames)
    ]
    assert sorted(story.documents for story in group(reports, {})[0]) == [(f"{f}-0", f"{f}-1") for f in sorted(firms)]


def test_the_paragraphs_of_one_article_are_one_story():
    paragraphs = (EXAMPLES / "10-meridian-wire.txt").read_text(encoding="utf-8").split("\n\n")[1:6]
    assert len(group([parse_report(Document(id=str(n), text=text)) for n, text in enumerate(paragraphs)], {})[0]) == 1
