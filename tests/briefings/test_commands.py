"""`brief` as an analyst runs it: on folders, on a feed, day after day, and in Chinese."""

import json

import pytest

from graphstore.errors import GraphStoreError
from graphstore.model.documents import Document
from graphstore.text.words import length

FIRE = [
    "A warehouse fire at the Port Ellin docks killed 12 people on Tuesday, police said. Firefighters fought the "
    "warehouse fire all night. The harbour office closed the Port Ellin docks to all ships.",
    "The death toll from the warehouse fire at the Port Ellin docks rose to 19 on Wednesday, police said. "
    "Firefighters found more bodies in the warehouse. The harbour office kept the Port Ellin docks closed.",
    "Inspectors searched the burnt warehouse at the Port Ellin docks on Thursday. Firefighters said the warehouse "
    "fire spread through stored timber. The harbour office will reopen the Port Ellin docks next week.",
]
BANK = [
    "The Varda central bank raised interest rates on Tuesday to curb inflation. Economists expect mortgage costs to "
    "climb. Governor Edda Quill said the central bank would raise interest rates again if inflation persisted.",
    "Mortgage lenders followed the Varda central bank and raised interest rates on Wednesday. Economists said "
    "inflation was still too high. Governor Edda Quill defended the central bank in parliament.",
]
CHESS = ["Schoolgirl Petra Lunde won the national chess championship after a long rook endgame against a grandmaster."]
TYPHOON = [
    "新华社北港3月3日电（记者林海）台风“海燕”星期二在北港市登陆，造成十二人死亡。北港市政府已经转移沿海居民三万人。"
    "全市学校停课，港口停止作业。",
    "台风“海燕”在北港市登陆后，救援队伍连夜赶到灾区。北港市政府已经转移沿海居民三万人。他们被安置在体育馆和学校。",
    "气象台说，台风“海燕”已经减弱，但北港市仍有暴雨。电力公司正在抢修被台风损坏的线路。港口预计星期五恢复作业。",
]


def reports(name, texts):
    return [Document(id=f"{name}{n}", text=text, date=f"2026-03-0{n + 3}") for n, text in enumerate(texts)]


def write(path, documents):
    rows = (json.dumps({"id": d.id, "text": d.text, "date": d.date}) for d in documents)
    path.write_text("\n".join(rows), encoding="utf-8")
    return path


MIXED = reports("fire", FIRE) + reports("bank", BANK) + reports("chess", CHESS)


def topics(briefing):
    return list(dict.fromkeys(line.document.rstrip("0123456789") for line in briefing.sentences))


def test_brief_covers_exactly_its_inputs_and_says_where_it_stored_them(cli, store, tmp_path):
    store.ingest(reports("bank", BANK), "news")
    outcome = cli("brief", write(tmp_path / "fire.jsonl", reports("fire", FIRE)), "--collection", "news")
    assert outcome.code == 0
    assert "Stored in the collection 'news': 3 added." in outcome.stderr
    assert outcome.stdout.startswith("3 documents, 3 to 5 March 2026.\n")
    assert "bank" not in outcome.stdout


def test_brief_goes_on_past_a_bad_file_and_fails_only_with_none_good(cli, tmp_path):
    (tmp_path / "empty.txt").write_text("")
    assert cli("brief", tmp_path).code == 1
    (tmp_path / "fire.txt").write_text(FIRE[0])
    outcome = cli("brief", tmp_path, "--percent", 20, "--format", "json")
    assert outcome.code == 3
    assert [line["text"] for line in json.loads(outcome.stdout)["sentences"]] == [FIRE[0].partition(". ")[0] + "."]


@pytest.mark.parametrize(
    "options", [("--format", "docx"), ("-o", "b.pdf"), ("--mead", "centroid=2"), ("--since", "soon"), ("--mark-read",)]
)
def test_bad_options_are_refused_before_anything_is_stored(cli, store, tmp_path, options):
    assert cli("brief", write(tmp_path / "fire.jsonl", reports("fire", FIRE)), *options).code == 2
    assert store.collections() == []


def test_a_briefing_is_written_to_a_file(cli, store, tmp_path):
    store.ingest(reports("fire", FIRE), "fire")
    outcome = cli("summarize", "fire", "--method", "mead", "--mead", "position=9", "-o", tmp_path / "b.html")
    assert (outcome.code, outcome.stdout) == (0, "")
    assert "Port Ellin" in (tmp_path / "b.html").read_text(encoding="utf-8")


def test_mixed_inputs_give_a_digest_with_the_largest_story_first(store):
    digest = store.brief(MIXED, "news")
    assert topics(digest) == ["fire", "bank", "chess"]
    assert [story.scope.documents for story in digest.stories] == [3, 2, 1]
    assert {line.story for line in digest.sentences} == {story.label for story in digest.stories}
    assert "No story was left out." in str(digest)

    short = store.summarize("news", digest=True, words=45)
    assert topics(short) == ["fire"]
    assert sum(length(line.text) for line in short.sentences) <= 45
    assert str(short).splitlines()[-3].startswith("Left out: 2 stories (3 documents) for lack of room")
    assert topics(store.summarize("news", digest=True, sentences=2)) == ["fire", "bank"]
    assert topics(store.summarize("news", digest=True, words=45, pin=["chess0#1"]))[-1] == "chess"
    assert topics(store.summarize("news", digest=True, about="chess championship"))[0] == "chess"
    assert topics(store.summarize("news", story=digest.stories[1].label)) == ["bank"]


def test_one_briefing_of_a_diverse_set_warns_that_it_will_miss_things(store):
    briefing = store.brief([MIXED[0], MIXED[3], MIXED[5]], "news", digest=False)
    assert not briefing.stories
    assert "will miss things" in str(briefing)


def test_a_scheduled_brief_gives_only_what_is_new(cli, tmp_path):
    def daily(documents):
        return cli("brief", write(tmp_path / "feed.jsonl", documents), "--reader", "ana", "--mark-read", "--words", 120)

    monday = reports("fire", FIRE[:1]) + reports("bank", BANK)
    assert "killed 12" in daily(monday).stdout
    assert "Nothing new for ana." in daily(monday).stdout
    tuesday = daily(monday + reports("fire", FIRE[:2])[1:]).stdout
    assert "rose to 19" in tuesday
    assert "killed 12" not in tuesday
    assert "Changed since you read\n  dead" in tuesday
    assert "Left out: 1 story (2 documents) with nothing new." in tuesday


def test_a_figure_read_in_another_collection_is_said_to_have_changed(store):
    first, second, _ = reports("fire", FIRE)
    store.brief([first], "monday", reader="ana", mark_read=True)
    (dead,) = store.brief([second], "tuesday", reader="ana").changing
    assert [(version.text, version.known) for version in dead.versions] == [("12", True), ("19", False)]


def test_leftovers_go_on_to_what_is_unread_until_nothing_is_new(store):
    store.ingest(reports("fire", FIRE), "fire")
    said = []
    for _ in range(12):
        briefing = store.summarize("fire", reader="ana", mark_read=True, leftovers=True, sentences=2)
        said += [line.text for line in briefing.sentences]
    assert len(said) == len(set(said)) > 2
    assert "Nothing new for ana." in briefing.notes


def test_a_briefing_that_fails_to_arrive_stays_unread(store, tmp_path):
    store.ingest(reports("fire", FIRE), "fire")
    with pytest.raises(GraphStoreError):
        store.summarize("fire", reader="ana", mark_read=True, deliver=lambda b: b.save(tmp_path / "no" / "b.txt"))
    assert store.readers() == []


def test_chinese_reports_get_a_cited_briefing_with_a_budget_in_characters(store):
    briefing = store.brief(reports("typhoon", TYPHOON), "台风", words=50)
    text = "".join(line.text for line in briefing.sentences)
    assert 30 <= sum(map(str.isalnum, text)) <= 50
    assert "台风“海燕”" in briefing.sentences[0].text
    assert "记者" not in text
    assert all(line.text in TYPHOON[int(line.document[-1])] for line in briefing.sentences)
    (moved,) = store.summarize("台风", sentences=1, pin=["转移沿海居民"]).sentences
    assert {citation.document for citation in moved.citations} == {"typhoon0", "typhoon1"}
