import csv
import io
from statistics import fmean

import pytest

from graphstore import Document
from graphstore.errors import UsageError
from graphstore.evaluation import mead_files, panel
from graphstore.model.evaluation import Address

GOOD = (
    "A fire at the Port Ellin docks injured 12 dock workers on Tuesday. "
    "The harbour office blamed a leak in a fuel store."
)
POOR = "Ferries were sent to Varda. Two cranes were destroyed."
REFERENCE = "Fire closed the Port Ellin docks on Monday. The harbour office blamed a leak in a fuel store."
DOCSENT = """<DOCSENT DID='7'><BODY><HEADLINE><S SNO='1'>Docks shut</S></HEADLINE><TEXT>
<S SNO='2'>Fire closed the docks. Nobody died.</S><S SNO='3'>Ferries were sent to Varda.</S>
<S SNO='4'>Two cranes were destroyed.</S></TEXT></BODY></DOCSENT>"""


def test_graph_scores_are_the_means_of_compare(docks, texts):
    good, poor, empty = docks.score("docks", [GOOD, POOR, " . . . "]).summaries
    pairs = [docks.compare(Document(id="s", text=GOOD), ("docks", name)) for name in texts]
    assert good.dg_f == pytest.approx(fmean(pair.f for pair in pairs))
    assert good.dg_precision == pytest.approx(fmean(pair.precision for pair in pairs))
    assert good.coverage > poor.coverage
    assert empty.measures == {"dg_precision": 0, "dg_recall": 0, "dg_f": 0, "coverage": 0}
    assert "fuel store" in {c.name for c in poor.missed_concepts} - {c.name for c in good.missed_concepts}


def test_scores_against_a_reference(docks):
    same, good = docks.score("docks", [REFERENCE, GOOD], references=[REFERENCE]).summaries
    for name in ("precision", "recall", "kappa", "cosine", "binary_cosine", "word_overlap", "lcs", "rouge_su4"):
        assert same.measures[name] == pytest.approx(1)
    assert (good.matches, good.precision, good.recall, good.kappa) == pytest.approx((1, 0.5, 0.5, 0.375))
    (cut,) = docks.score("docks", REFERENCE + " " + POOR, references=REFERENCE, words=8).summaries
    assert (cut.words, cut.rouge_2, cut.rouge_2_f) == (8, 1, 1)


def test_relevance_is_kept_by_a_summary_that_keeps_the_querys_subject(docks):
    kept, lost = docks.score("docks", [POOR, GOOD], query="cranes").summaries
    assert (kept.relevance_pearson, lost.relevance_pearson) == (pytest.approx(1), 0)


def test_meads_numbers_count_the_headline_and_keep_its_sentences_whole(store, write):
    store.ingest([write("7.docsent", DOCSENT)], "mead")
    extract = write(
        "a.extract", store.extract("mead", "Ferries were sent to Varda. Fire closed the docks. Nobody died.")
    )
    assert mead_files.read_extract(extract) == [("7", 3), ("7", 2)]
    ratings = {"ann": {Address("7", 2): 8, Address("7", 3): 2, Address("7", 4): 8}}
    utilities = write("a.sentjudge", mead_files.write_sentjudge(ratings, "mead"))
    (score,) = store.score("mead", [extract], references=["Ferries were sent to Varda."], utilities=utilities).summaries
    assert (score.words, score.precision, score.recall, score.utility) == (11, 0.5, 1, 10 / 16)
    with pytest.raises(UsageError, match="sentence 9 of '7'"):
        store.score("mead", [write("b.extract", "<EXTRACT><S DID='7' SNO='9'/></EXTRACT>")])
    with pytest.raises(UsageError, match="Bananas"):
        store.extract("mead", "Bananas grow in hot countries.")
    with pytest.raises(UsageError, match="looks like a file's name"):
        store.score("mead", ["summary.txt"])


def test_a_large_collection_is_sampled_and_says_so(docks, monkeypatch):
    monkeypatch.setattr(panel, "MOST_WORDS", 40)
    found = docks.score("docks", [GOOD], references=[REFERENCE])
    assert "documents:2/3" in found.signature
    assert found.summaries[0].kappa is None


def test_score_as_csv(docks, cli, write):
    paths = [write("poor.txt", POOR, "utf-16"), write("good.md", f"**{GOOD}**"), write("cited.txt", GOOD + " [1][2]")]
    rows = list(csv.DictReader(io.StringIO(cli("evaluate", "score", "docks", *paths, "--format", "csv").stdout)))
    assert [row["summary"] for row in rows] == list(map(str, paths))
    assert float(rows[0]["coverage"]) < float(rows[1]["coverage"]) == float(rows[2]["coverage"])
    assert rows[0]["signature"].startswith("graphstore:")


def test_from_a_folder_to_the_ranking_tables(docks, cli, write, tmp_path):
    for system, text in {"good": GOOD, "fair": "The fire injured 12 dock workers.", "poor": POOR}.items():
        write(f"out/{system}/docks.txt", text)
    write("refs/A/docks.txt", GOOD)
    grades = write("grades.csv", "collection,system,grade\ndocks,good,5\ndocks,fair,3\ndocks,poor,1\ndocks,other,2\n")
    arguments = ["evaluate", "rank", tmp_path / "out", "--references", tmp_path / "refs", "--grades", grades]
    done = cli(*arguments, "--format", "json", "--plot", tmp_path / "ranks.png")
    assert "'other'" in done.stderr
    assert done.json["groups"] == {"similar": ["docks"]}
    r = {c["a"]: c["r"] for c in done.json["between_methods"] if c["b"] == "people"}
    assert (r["coverage"], r["rouge_2"]) == pytest.approx((1, 1))
    assert (tmp_path / "ranks.png").read_bytes().startswith(b"\x89PNG")
    assert "system lcs people good 1 1 fair 2 2" in " ".join(cli(*arguments, "--method", "lcs").stdout.split())
    assert cli(*arguments, "--method", "bleu").code == 2
    write("out/good/pier.txt", GOOD)
    assert "There is no collection 'pier'" in cli(*arguments).stderr
