import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore import Document
from graphstore.agreement.wording import Utterance
from graphstore.api import provenance
from graphstore.ingest.reports import parse_report
from graphstore.provenance.tracing import trace

DOCUMENTS = [
    Document(
        id="post",
        date="2026-03-03",
        text="Fire closed the Port Ellin docks on Monday. The blaze killed three people and injured 42. "
        "The harbour office reopened the ferry terminal. It was the worst fire there since 1984.",
    ),
    Document(
        id="wire",
        date="2026-03-04",
        text="Insurers put the damage to the cranes at $2.5 million. Smoke drifted 16 km along the coast. "
        "Inspectors did not find any fault in the fuel store.",
    ),
    Document(
        id="radio",
        date="2026-03-09",
        text="Mayor Ilse Varrow promised a public inquiry into the fire. Fire closed the Port Ellin docks on Monday.",
    ),
]


@pytest.fixture(scope="module")
def reports():
    return [parse_report(document) for document in DOCUMENTS]


def traced(text, reports):
    summary = parse_report(Document(id="summary", text=text, language="en"))
    (line,) = trace([Utterance(summary, sentence) for sentence in summary.sentences], reports)
    return line


@pytest.mark.parametrize(
    ("text", "status", "document"),
    [
        ("The mayor has promised an inquiry.", "supported", "radio"),
        ("The blaze killed 3 people and injured more than 40.", "supported", "post"),
        ("Smoke drifted 10 miles along the coast.", "supported", "wire"),
        ("Inspectors found no fault in the fuel store.", "supported", "wire"),
        ("Inspectors failed to find any fault in the fuel store.", "supported", "wire"),
        ("Mayor Oren Maddick promised a public inquiry into the fire.", "contradicted", "radio"),
        ("The blaze killed 42 people and injured three.", "number_differs", "post"),
        ("Insurers put the damage to the cranes at $25 million.", "number_differs", "wire"),
        ("It was the worst fire there since 1994.", "number_differs", "post"),
        ("The harbour office reopened the ferry terminal with 70 guards.", "partial", "post"),
        ("The harbour office has not reopened the ferry terminal.", "negation_differs", "post"),
        ("Inspectors found a fault in the fuel store.", "negation_differs", "wire"),
        ("The cranes were sold to Lufthansa.", "unsupported", None),
        ("Bananas are rich in potassium.", "unsupported", None),
    ],
)
def test_status_and_first_source(reports, text, status, document):
    line = traced(text, reports)
    assert (line.status, line.sources[0].document if line.sources else None) == (status, document)


def test_a_changed_number_is_shown_beside_the_sources(reports):
    (number,) = traced("The blaze killed three people and injured 24.", reports).numbers
    assert (number.text, [(s.text, s.document) for s in number.stated]) == ("24", [("42", "post")])


def test_a_sentence_that_fuses_two_reports_names_both(reports):
    line = traced("Varrow promised a public inquiry after insurers put the damage at $2.5 million.", reports)
    assert {source.document for source in line.sources} == {"radio", "wire"}


@given(st.data())
def test_a_copied_sentence_is_traced_to_every_copy_first(reports, data):
    report, sentence = data.draw(st.sampled_from([(report, s) for report in reports for s in report.sentences]))
    (line,) = trace([Utterance(report, sentence)], data.draw(st.permutations(reports)))
    holders = {report.document.id for report in reports if sentence.text in report.document.text}
    assert {source.document for source in line.sources if source.score == 1} == holders
    assert (line.status, line.support, line.sources[0].text) == ("supported", 1, sentence.text)


def test_the_command_gives_each_articles_contribution_and_features(store, cli, tmp_path):
    store.ingest(DOCUMENTS, "docks")
    path = tmp_path / "summary.txt"
    path.write_text("- Smoke drifted 16 km along the coast. [2]\n- Insurers put the damage at $4 million.\n")
    found = cli("trace", "docks", path, "--term", "Fires", "--format", "json").json
    assert [line["status"] for line in found["sentences"]] == ["supported", "number_differs"]
    features = [
        (a["document"], a["contribution"], a["sentences"], a["occurrences"], a["period"]) for a in found["articles"]
    ]
    assert features == [("wire", 2, 3, 0, "middle"), ("post", 0, 4, 2, "early"), ("radio", 0, 2, 2, "late")]
    assert "! $4 million: the sources have $2.5 million (wire#1)" in cli("trace", "docks", path).stdout
    for content, message in [(b"", "no sentences"), (b'{"a": 1}', "not a briefing"), (b"word " * 20_001, "limit")]:
        path.write_bytes(content)
        assert message in cli("trace", "docks", path).stderr
    assert "No such file" in cli("trace", "docks", tmp_path / "gone.txt").stderr


def test_a_large_collection_is_searched_by_the_summarys_concepts(store, monkeypatch):
    store.ingest(DOCUMENTS, "docks")
    store.ingest([Document(id="other", text="Smoke drifted along the coast.")], "elsewhere")
    monkeypatch.setattr(provenance, "SEARCHED", 2)
    found = store.trace("docks", "Smoke spread along the coast.")
    assert [article.document for article in found.articles] == ["wire"]
    assert found.sentences[0].sources[0].position == 1


def test_a_saved_briefing_tells_what_became_of_its_sources(store, tmp_path):
    store.ingest(DOCUMENTS, "docks")
    path = tmp_path / "briefing.json"
    store.summarize("docks", pin=["post#2", "post#3", "wire#1", "radio#1"], sentences=5).save(path)
    assert {source.state for source in store.trace("docks", path).cited} == {"intact"}

    store.ingest([Document(id="post", text=DOCUMENTS[0].text.replace("42", "24"))], "docks")
    store.remove("docks", ["wire"])
    found = store.trace("docks", path)
    assert {s.document: s.state for s in found.cited} == {"post": "changed", "wire": "removed", "radio": "intact"}
    assert {line.text.split()[1]: (line.quoted, line.status) for line in found.sentences} == {
        "closed": ("intact", "supported"),
        "blaze": ("changed", "number_differs"),
        "harbour": ("intact", "supported"),
        "put": ("removed", "unsupported"),
        "Ilse": ("intact", "supported"),
    }
    store.remove("docks")
    assert {source.state for source in store.trace("docks", path).cited} == {"removed"}
