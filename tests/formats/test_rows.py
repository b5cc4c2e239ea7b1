"""CSV, TSV, JSON and JSON Lines."""

import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

EXPECTED = [("a", "Mill floods", "2026-03-04", "It flooded, he said."), ("b", None, "2026-03-14", 'A "dry" day.')]


def fields(outcome):
    assert (outcome.skipped, outcome.notes) == ([], [])
    return [(document.id, document.title, document.date, document.text) for document in outcome.documents]


@pytest.mark.parametrize(
    "table",
    [
        'id,title,date,text\na,Mill floods,2026-03-04,"It flooded, he said."\nb,,2026-03-14,"A ""dry"" day."',
        "\ufeffsep=;\r\nID ;Headline;Published At;Body;\r\na;Mill floods;04.03.2026;It flooded, he said.;\r\n;;;;\r\n"
        'b;;14.03.2026;A "dry" day.;\r\n',
        "Report\n\nSource,Archive\ntext\tid\tdate\ttitle"
        '\nIt flooded, he said.\ta\t3/4/2026\tMill floods\nA "dry" day.\tb\t3/14/2026',
        'id, title, date, text\na, Mill floods, 46085, "It flooded, he said."\nid, title, date, text'
        '\nb, , 46095, "A "dry" day."',
    ],
)
def test_tables_as_they_are_saved(read, table):
    assert fields(read("a.csv", table)) == EXPECTED


ROWS = [dict(zip(("id", "title", "date", "text"), row, strict=True)) for row in EXPECTED]


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a"])
@pytest.mark.parametrize(
    "content",
    [
        "\n".join(map(json.dumps, ROWS)),
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        json.dumps({"response": {"docs": ROWS}}),
        json.dumps({row["id"]: {key: row[key] for key in ("title", "date", "text")} for row in ROWS}),
        json.dumps({"description": "An export", "articles": ROWS}, indent=1),
        "\n".join(json.dumps(row, indent=2) for row in ROWS),
    ],
)
def test_json_layouts(read, name, content):
    assert fields(read(name, content)) == EXPECTED


def test_json_values(read):
    row = '{"id": 1.10, "text": ["One.", "Two."], "source": {"name": "Post"}, "url": null, "collection": "mill"}'
    document = read("a.jsonl", row).only
    assert (document.id, document.text, document.source, document.collection) == (
        "1.10",
        "One.\n\nTwo.",
        "Post",
        "mill",
    )


TEXTS = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\r\ufffd"), max_size=40).map(
    "A{}".format
)


@given(st.lists(TEXTS, min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_a_rows_text_is_kept_exactly(read, texts, separator):
    rows = [{"id": number, "text": text} for number, text in enumerate(texts)]
    assert read("a.jsonl", "\n".join(json.dumps(row, ensure_ascii=False) for row in rows)).texts == texts
    csv.writer(table := io.StringIO(), delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    assert read("a.csv", table.getvalue()).texts == texts


def test_broken_unicode_keeps_its_length(read):
    outcome = read("a.jsonl", r'{"text": "a\ud800b\u0000c"}')
    assert outcome.texts == ["a\ufffdb c"]
    assert "broken characters" in outcome.notes[0]


def test_a_very_long_cell(read):
    assert len(read("a.csv", f"title,text\n{'t' * 200_000},{'x' * 500_000}").only.text) == 500_000


def test_a_bad_row_costs_only_itself(read):
    outcome = read(
        "a.jsonl", '{"text": "One."}\n{"text": \n[1]\n{"text": null}\n' + "[" * 100_000 + '\n{"text": "Two."}'
    )
    assert outcome.texts == ["One.", "Two."]
    assert [reason[:6] for reason in outcome.skipped] == ["line 2", "line 3", "line 4", "line 5"]
    outcome = read("a.csv", 'id,text\na,"Never closed\nb,Two.\nc,One, two.\nd,"Three."\n')
    assert outcome.texts == ["Two.", "Three."]
    assert "line 2: a quotation mark" in outcome.skipped[0]
    assert "line 4: more cells" in outcome.skipped[1]


def test_tsv_whose_text_opens_with_a_quotation(read):
    assert read("a.tsv", 'id\ttext\na\t"Run," he said.\nb\tThey ran.').texts == ['"Run," he said.', "They ran."]


def test_columns_can_be_named(read):
    table = "ref,words,when\n7,It flooded.,03/04/2026"
    assert read("a.csv", table).skipped == ["no column of text among: ref, words, when; name it with --text-column"]
    document = read("a.csv", table, text_column="Words", id_column="ref", date_column="when", date_order="mdy").only
    assert (document.id, document.text, document.date) == ("7", "It flooded.", "2026-03-04")
    assert read("a.csv", table, text_column="words", title_column="name").notes == [
        "no column 'name', which --title-column names"
    ]


def test_ambiguous_dates_are_reported_without_a_flood_of_notes(read):
    outcome = read("a.csv", "date,text\n" + "".join(f"03/04/2026,Report {n}.\n" for n in range(50)))
    assert [document.date for document in outcome.documents] == [None] * 50
    assert "line 2" in outcome.notes[0] and "--date-order" in outcome.notes[0]
    assert len(outcome.notes) == 11 and outcome.notes[-1].startswith("40 more")


def test_a_row_without_an_id_keeps_the_one_it_is_given(read):
    before = read("a.csv", "title,text\nMill,It flooded.\n,No title.").documents
    after = read("a.csv", "title,text\nNew,First now.\n,No title.\nMill,It flooded twice.").documents
    assert [document.id for document in before] == [after[2].id, after[1].id]


def test_rows_that_share_an_id_are_all_kept(read):
    outcome = read("a.csv", "id,text,collection\n1,One.,x\n1,Two.,x\n1,One.,x\n1,One.,y")
    assert [(d.collection, d.id[:2], d.text) for d in outcome.documents] == [
        ("x", "1", "One."),
        ("x", "1~", "Two."),
        ("y", "1", "One."),
    ]
    assert len(outcome.notes) == 2
