"""An analyst's own Cypher: its answers, its limits and what it may not do."""

import csv
import io
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.errors import DatabaseError, NotFoundError, UsageError
from graphstore.exports.tables import csv_text
from graphstore.store import guard

OUTSIDE = [
    "LOAD CSV FROM 'file:///none.csv' AS row RETURN row",
    "load /* a */ // b\n csv FROM 'file:///none.csv' AS row RETURN row",
    "LOAD\u00a0CSV FROM 'file:///none.csv' AS row RETURN row",
    "\\u004cOAD CSV FROM 'file:///none.csv' AS row RETURN row",
    "RETURN [x IN [1] | COLLECT { LOAD CSV FROM 'file:///none.csv' AS row RETURN row }]",
    "RETURN [x IN ['\\'//'] | COLLECT { LOAD CSV FROM 'file:///none.csv' AS row RETURN row }]",
    "RETURN [x IN [1] | COLLECT { CALL db.stats.status() YIELD section RETURN section }]",
    "CALL db.clearQueryCaches",
    "CALL `dbms` . `listConfig`()",
    "RETURN apoc.cypher.runFirstColumnSingle('RETURN 1', {})",
    "RETURN `apoc.version`()",
    "SHOW TRANSACTIONS",
    "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
    "SHOW USERS",
    "SHOW SETTINGS",
]


@pytest.mark.parametrize("write", [False, True])
def test_nothing_outside_the_data_is_reached(store, write):
    for cypher in OUTSIDE:
        with pytest.raises(UsageError, match=r"is not allowed|escape"):
            store.query(cypher, write=write)


def test_harmless_queries_are_not_mistaken(store):
    for cypher in [
        "RETURN 'LOAD CSV $x apoc.x()' AS a // CALL a.b() $y",
        "RETURN duration.between(date(), date.truncate('year', date())) AS `load csv`;",
        "CALL db.labels()",
        "CALL () { RETURN {a: {b: 1}} AS m } RETURN m.a.b, '\\u00e9'",
        "SHOW INDEXES",
    ]:
        assert store.query(cypher).columns


def test_writing_takes_the_option(store):
    for cypher in ["CREATE (:Note)", "CREATE INDEX note FOR (n:Note) ON n.text", "MATCH (n) DETACH DELETE n"]:
        with pytest.raises(UsageError, match="--write"):
            store.query(cypher)
    made = store.query("UNWIND range(1, 5) AS i CREATE (:Note) RETURN i", write=True, limit=2)
    assert (len(made), made.cut, made.changes["nodes_created"]) == (2, True, 5)
    assert store.query("MATCH (n:Note) RETURN count(n) AS n").rows == [{"n": 5}]


def test_slow_write_is_given_up_and_never_lands(store):
    slow = "CREATE (:Note) RETURN reduce(sum = 0, i IN range(1, 3000000) | sum + i % 2)"
    with pytest.raises(DatabaseError, match=r"limit of 0\.01 s"):
        store.query(slow, write=True, timeout=0.01)
    # A write waits for the store's lock, and so for the slow one to end.
    assert store.query("CREATE (:Other) RETURN COUNT { (:Note) } AS n", write=True).rows == [{"n": 0}]


@pytest.mark.parametrize(
    "loop",
    [
        "reduce(sum = 0, i IN range(1, 50000000) | sum + i % 2)",
        "any(i IN range(1, 50000000) WHERE i < 0)",
        "size([i IN range(1, 7000) | size([j IN range(1, 7000) WHERE j < 0])])",
    ],
)
def test_a_query_past_its_limit_stops_on_the_server(store, loop):
    with pytest.raises(DatabaseError, match="passed its limit"):
        store.query(f"RETURN {loop}", timeout=0.5)
    running = "SHOW TRANSACTIONS YIELD currentQuery WHERE currentQuery STARTS WITH 'RETURN' RETURN currentQuery"
    deadline = time.monotonic() + 8
    while store.driver.execute_query(running).records:
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_loops_keep_their_values_and_column_names(store):
    cypher = """WITH [1, 2, null] AS l, {where: [1]} AS m, 1 AS x
    RETURN reduce(s = 'a' || '|', i IN ['b'] || ['c'] | s || i), [i IN l WHERE i = 1 OR i IS NULL | [j IN l | j + i]],
           [x IN l, 2], [x IN l], [i IN m.where | i], single(i IN l WHERE NOT i = 1), none(i IN [] WHERE true) // | ]
           , [i IN l WHERE EXISTS { MATCH (n:Store|Collection) WHERE n.name <> '' } | CASE WHEN i > 1 THEN i END],
           [n IN COLLECT { MATCH (s:Store) RETURN s } WHERE NOT (n)-->() | n.name],
           sum(reduce(s = 0, i IN [1, 2] | s + i))"""
    assert store.query(cypher).rows == [record.data() for record in store.driver.execute_query(cypher).records]


def test_values_are_plain(store):
    cypher = "CREATE p = (:A {day: date('2026-03-04')})-[:B {n: 1}]->(:C) RETURN p, point({x: 1, y: 2}) AS at"
    path = [
        {"labels": ["A"], "properties": {"day": "2026-03-04"}},
        {"type": "B", "properties": {"n": 1}},
        {"labels": ["C"], "properties": {}},
    ]
    assert store.query(cypher, write=True).rows == [{"p": path, "at": [1.0, 2.0]}]


def test_rows_go_into_a_data_frame(store):
    import pandas

    frame = pandas.DataFrame(store.query("UNWIND [1, 2] AS z RETURN z, z * $by AS a", {"by": 10}))
    assert frame.to_dict("list") == {"z": [1, 2], "a": [10, 20]}


def test_a_string_is_never_read_as_a_file(store, tmp_path):
    (tmp_path / "q.cypher").write_text("RETURN 1")
    with pytest.raises(NotFoundError):
        store.query(str(tmp_path / "q.cypher"))


def test_cut_rows_are_reported(cli):
    cut = cli("query", "UNWIND range(1, 50000000) AS i RETURN i", "--limit", 2, "--format", "json")
    assert (cut.json["rows"], cut.json["cut"]) == ([{"i": 1}, {"i": 2}], True)
    assert "first 2 rows" in cut.stderr
    assert cli("query", "UNWIND [1, 2] AS i RETURN i", "--limit", 2).stderr == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_file_with_parameters_as_csv(cli, tmp_path, encoding):
    (tmp_path / "q.cypher").write_bytes("// café\r\nRETURN $a AS a, $b AS b, $c AS c, 'é' AS d;\r\n".encode(encoding))
    done = cli("query", tmp_path / "q.cypher", "-p", "a==1+1", "-p", "b=-3", "-p", "c=007", "--format", "csv")
    assert done.stdout == "a,b,c,d\r\n'=1+1,-3,007,é\r\n"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["RETRN 1"], "Invalid input 'RETRN' (line 1, column 1)"),
        (["RETURN 1; RETURN 2"], "one statement"),
        (["RETURN $x"], "--param x="),
        (["RETURN $x", "-p", "x"], "NAME=VALUE"),
        (["RETURN $x", "-p", f"x={2**63}"], "cannot be sent"),
        (["RETURN 1", "--timeout", "0"], "time limit"),
        ([" "], "empty"),
    ],
)
def test_mistakes_get_one_line(cli, arguments, said):
    done = cli("query", *arguments)
    assert (done.code, done.stderr.count("\n")) == (2, 1)
    assert said in done.stderr


@given(st.text())
def test_a_string_hides_nothing_and_shows_nothing(text):
    literal = "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"
    assert guard.parameters(f"RETURN {literal}, $after") == ["after"]
    with pytest.raises(UsageError):
        guard.check_text(f"WITH {literal} AS x LOAD CSV FROM x AS row RETURN row")


@given(st.text("=+-@ \t\r\n\"',a"))
def test_no_cell_is_a_formula(text):
    for (cell,) in csv.reader(io.StringIO(csv_text([text], [[text]]), newline="")):
        assert cell in (text, f"'{text}")
        assert not cell.lstrip().startswith(tuple("=+-@"))
