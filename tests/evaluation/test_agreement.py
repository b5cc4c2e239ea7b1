from graphstore.evaluation.agreement import link_agreement, provenance_agreement
from graphstore.model.evaluation import Attribution
from graphstore.model.judgements import Judgement, Span, key


def said(judge, kind, a, b, verdict="confirmed"):
    source, target = Span("A", tuple(a)), Span("B", tuple(b))
    return Judgement(collection="c", judge=judge, type=kind, source=source, target=target, verdict=verdict)


def test_spans_count_as_sentence_pairs():
    found = link_agreement("c", [said("1", "summary", "12", "2"), said("2", "subsumption", "1", "2")], {"A": 3, "B": 4})
    assert (found.no_judge, found.one_judge, found.several_judges) == (10, 1, 1)
    assert found.types["summary"] == {"1": 1, "2": 0}
    assert [(pair.a, pair.b, pair.links) for pair in found.document_pairs] == [("A", "B", 2)]
    assert found.subsumptions == 1


def test_judges_agree_when_they_share_one_type():
    unanimous = [said(judge, "identity", "1", "1") for judge in "123"]
    shared = [said("1", "overlap", "2", "2"), said("1", "summary", "2", "2"), said("2", "overlap", "2", "2")]
    apart = [said("1", "overlap", "3", "3"), said("2", "summary", "3", "3"), said("3", "summary", "3", "3", "rejected")]
    found = link_agreement("c", unanimous + shared + apart)
    assert (found.all_agree, found.two_agree, found.none_agree, found.no_judge) == (1, 1, 1, None)


def test_detection_is_scored_only_where_judges_have_read():
    detected = [
        key("subsumption", ("B", "1"), ("A", "1")),
        key("overlap", ("A", "2"), ("B", "2")),
        key("overlap", ("A", "3"), ("B", "3")),
        key("overlap", ("A", "1"), ("C", "1")),
    ]
    found = link_agreement("c", [said("1", "subsumption", "1", "1"), said("1", "summary", "2", "2")], None, detected)
    f = {row.type: row.f for row in found.detected}
    assert f == {"linked": 0.8, "typed": 0.4, "subsumption": 1, "summary": 0, "overlap": 0}


def test_six_judges_fall_into_the_papers_bands():
    answers = ["aaaaaa", "aaaaab", "aaaabc", "aaabcd", "aabbcc", "abcdef"]
    marks = [Attribution("s", str(n), str(j), doc) for n, row in enumerate(answers) for j, doc in enumerate(row)]
    found = provenance_agreement(marks + marks[:1])
    assert (found.high, found.medium, found.low) == (2, 2, 2)
    assert list(found.contributions["a"].values()) == [6, 5, 4, 3, 2, 1]


def test_provenance_from_a_file_needs_no_store(command, write, tmp_path):
    marks = write("marks.csv", "sentence,judge,document\n1,ann,=post\n1,bo,=post\n2,ann,\n2,bo,wire\n")
    done = command("evaluate", "agreement", "--provenance", marks, "--format", "csv", "--plot", tmp_path / "a.svg")
    assert "Provenance: agreement,high,sentences,1\r\n" in done.stdout
    assert "Provenance: agreement,low,sentences,1\r\n" in done.stdout
    assert ",'=post,mean,1.0" in done.stdout
    assert "<svg" in (tmp_path / "a.svg").read_text()
