import pytest

from graphstore import Document
from graphstore.errors import NotFoundError, UsageError

COPY = ("post", 1), ("radio", 0)


def links(store, kind):
    found = store.links("docks", types=[kind])
    return {(k.source.document, k.source.position, k.target.document, k.target.position, k.judged) for k in found}


def test_the_judges_majority_decides_a_link(docks):
    assert links(docks, "identity") == {("post", 1, "radio", 0, False)}
    docks.judge("docks", "identity", *COPY, judge="ann", verdict="rejected")
    assert links(docks, "identity") == set()
    docks.judge("docks", "identity", *COPY, judge="bo")
    assert links(docks, "identity") == {("post", 1, "radio", 0, False)}
    docks.judge("docks", "identity", *reversed(COPY), judge="ann")
    assert links(docks, "identity") == {("post", 1, "radio", 0, True)}
    assert len(docks.judgements("docks")) == 2


def test_a_confirmed_link_displaces_what_it_rules_out(docks):
    docks.judge("docks", "contradiction", *COPY, judge="ann")
    assert links(docks, "identity") == set()
    assert ("post", 1, "radio", 0, True) in links(docks, "contradiction")


def test_a_judgement_follows_its_sentences_through_edits_and_removal(docks, texts):
    made = docks.judge("docks", "Reader profile", ("wire", [1, 2]), ("post", 3), judge="ann")
    docks.ingest([Document(id="post", text="Smoke hung over the town. " + texts["post"])], "docks")
    assert {("wire", 1, "post", 4, True), ("wire", 2, "post", 4, True)} <= links(docks, "reader_profile")
    docks.remove("docks", ["wire"])
    assert [(j.id, j.intact) for j in docks.judgements("docks")] == [(made.id, False)]
    assert not any(judged for *_, judged in links(docks, "reader_profile"))
    docks.ingest([Document(id="wire", text=texts["wire"])], "docks")
    assert docks.judgements("docks")[0].intact


def test_bad_judgements_are_refused(docks):
    for error, kind, source, judge in [
        (UsageError, "friendship", ("wire", 0), "ann"),
        (UsageError, "overlap", ("post", 0), "ann"),
        (UsageError, "overlap", ("wire", range(10**9)), "ann"),
        (UsageError, "overlap", ("wire", 0), " "),
        (NotFoundError, "overlap", ("wire", -1), "ann"),
        (NotFoundError, "overlap", ("blog", 0), "ann"),
    ]:
        with pytest.raises(error):
            docks.judge("docks", kind, source, ("post", 1), judge=judge)
    with pytest.raises(UsageError):
        docks.delete_judgements("docks")
    assert docks.judgements("docks") == []


def test_the_commands_carry_links_out_and_in_again(docks, cli, write):
    assert cli("judgements", "add", "docks", "wire#1", "subsumption", "post#1-2", "--judge", "ann").code == 0
    assert cli("judgements", "add", "docks", "post#2", "identity", "radio#1", "--judge", "bo", "--reject").code == 0
    exported = cli("judgements", "export", "docks", "--legend", "paper")
    assert "Left out 1" in exported.stderr
    assert cli("judgements", "delete", "docks", "--judge", "ann", "--format", "json").json == {"deleted": 1}

    stray = "<R SDID='blog' SSENT='1' TDID='post' TSENT='1'><RELATION TYPE='1' JUDGE='ann'/></R></TABLE>"
    path = write("links.sentrel", exported.stdout.replace("</TABLE>", stray))
    done = cli("judgements", "import", "docks", path, "--legend", "paper", "--format", "json")
    assert done.json == {"stored": 2, "skipped": 1}
    listed = cli("judgements", "list", "docks", "--judge", "ann", "--format", "json").json["judgements"]
    assert [(j["type"], j["target"][0]["position"]) for j in listed] == [("subsumption", 0), ("subsumption", 1)]

    (agreement,) = cli("evaluate", "agreement", "docks", "--format", "json").json["links"]
    assert (agreement["no_judge"], agreement["one_judge"], agreement["subsumptions"]) == (22, 2, 2)
    identity = next(row for row in agreement["detected"] if row["type"] == "identity")
    assert (identity["detected"], identity["judged"]) == (1, 0)
