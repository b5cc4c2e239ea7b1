import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.errors import UnreadableError, UsageError
from graphstore.evaluation import files, mead_files
from graphstore.evaluation.mead_files import LEGENDS, Label, Query
from graphstore.model.evaluation import Address, Grade
from graphstore.model.links import TYPES

names = st.text("ab<>&\"'é港", min_size=1, max_size=6)
addresses = st.builds(Address, names, st.integers(1, 500))
SENTREL = "<TABLE><R SDID='a' SSENT='1' TDID='b' TSENT='2'><RELATION TYPE='{}' JUDGE='1'/></R></TABLE>"


@given(
    st.lists(addresses, unique=True), st.lists(st.builds(Label, addresses, addresses, st.sampled_from(TYPES), names))
)
def test_extracts_and_links_come_back_as_they_were_written(write, extract, labels):
    assert mead_files.read_extract(write("e", mead_files.write_extract(extract, "c", 500, "s"))) == extract
    for legend in (None, LEGENDS["paper"]):
        path = write("r", mead_files.write_sentrel(labels, legend))
        assert mead_files.read_sentrel(path, legend) == sorted(set(labels))


@given(st.dictionaries(names, st.dictionaries(addresses, st.integers(0, 10), min_size=1), min_size=1), names)
def test_utilities_and_queries_come_back_as_they_were_written(write, utilities, title):
    assert mead_files.read_sentjudge(write("j", mead_files.write_sentjudge(utilities, "c"))) == utilities
    query = Query("c", title, "", "Why?")
    assert mead_files.read_query(write("q", mead_files.write_query(query))) == query


def test_type_numbers_need_a_legend(write):
    path = write("links.sentrel", SENTREL.format(12))
    with pytest.raises(UnreadableError, match=r"links\.sentrel.*--legend"):
        mead_files.read_sentrel(path)
    assert mead_files.read_sentrel(path, files.read_legend("milan"))[0].type == "indirect_speech"
    assert mead_files.read_sentrel(path, files.read_legend("gulfair"), 1) == [(("a", 2), ("b", 3), "follow_up", "1")]
    own = files.read_legend(write("legend.csv", "Number;Type\n12;Historical background\n"))
    assert mead_files.read_sentrel(path, own)[0].type == "historical_background"
    with pytest.raises(UnreadableError, match="TYPE='7' on line 1"):
        mead_files.read_sentrel(write("other", SENTREL.format(7)), own)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<QUERY/>", "starts with <QUERY>"),
        ("<EXTRACT><S DID='a'/></EXTRACT>", "has no SNO"),
        ("<EXTRACT><S DID='a' SNO='nan'/></EXTRACT>", "must be a number"),
        ("<EXTRACT><S", "not well-formed"),
    ],
)
def test_a_bad_extract_is_named_with_its_fault(write, text, message):
    with pytest.raises(UnreadableError, match=rf"bad\.extract.*{message}"):
        mead_files.read_extract(write("bad.extract", text))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("collection,system,judge,grade\ndocks,lead,Zoë,3.5\ndocks,other,Zoë,NA\n", "utf-8"),
        (
            "Grades, March\r\n\r\nCollection;System;Judge;Grade\r\ndocks; lead ;Zoë;3,5\r\ndocks;other;Zoë;\r\n;;;\r\n",
            "utf-8-sig",
        ),
        ("Cluster\tSystem\tAssessor\tScore\tNote\ndocks\tlead\tZoë\t3.50\n", "utf-16"),
    ],
)
def test_grades_as_spreadsheets_save_them(write, text, encoding):
    assert files.read_grades(write("grades.csv", text, encoding)) == [Grade("people", "docks", "lead", 3.5, "Zoë")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("collection,system\na,b\n", "needs a column named grade"),
        ("collection,system,grade\na,b,good\n", "'good' on line 2"),
        ("collection,system,grade\na,b,3,5\n", "line 2 .* more cells"),
        ("collection;system;grade\na;b;1,234\n", "'1,234' on line 2"),
        ("collection,system,grade\n,b,3\n", "line 2 has no collection"),
        ("collection,system,grade,score\na,b,3,4\n", "two columns could be the grade"),
    ],
)
def test_doubtful_grades_are_refused(write, text, message):
    with pytest.raises(UnreadableError, match=message):
        files.read_grades(write("grades.csv", text))


def test_a_folder_of_summaries(write, tmp_path):
    paths = [
        write(name, "x") for name in ("out/lead/d.1", "out/mead/d.1.extract", "out/mead/.DS_Store", "out/notes.txt")
    ]
    assert files.read_folder(tmp_path / "out") == {"d.1": {"lead": paths[0], "mead": paths[1]}}
    with pytest.raises(UsageError, match="Lay it out as"):
        files.read_folder(tmp_path / "out" / "lead")
    write("out/mead/d.1.txt", "x")
    with pytest.raises(UsageError, match="both for the collection"):
        files.read_folder(tmp_path / "out")
