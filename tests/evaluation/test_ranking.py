import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from graphstore.errors import UsageError
from graphstore.evaluation.ranking import rank
from graphstore.model.evaluation import Grade

SYSTEMS = ["16", "19", "20", "21", "22", "24", "25", "28", "29", "31"]
TABLE_2 = {
    ("similar", "DG"): [8, 3, 6, 4, 9, 7, 5, 10, 2, 1],
    ("similar", "S"): [9, 1, 4, 3, 10, 2, 7, 5, 6, 8],
    ("similar", "H"): [9, 2, 4, 3, 10, 1, 7.5, 7.5, 5, 6],
    ("diverse", "DG"): [6, 4, 5, 3, 10, 1, 8, 9, 2, 7],
    ("diverse", "S"): [8, 6, 4, 1, 10, 3, 9, 2, 5, 7],
    ("diverse", "H"): [10, 3.5, 5, 1.5, 9, 3.5, 6, 8, 7, 1.5],
}


def grades(method="people", judge="", **systems):
    return [Grade(method, f"c{i}", name, x, judge) for name, row in systems.items() for i, x in enumerate(row)]


def test_the_papers_table_2_gives_its_tables_3_and_4(command, write):
    rows = [
        f"{g},{m},{s},{-place}" for (g, m), places in TABLE_2.items() for s, place in zip(SYSTEMS, places, strict=True)
    ]
    table = write("grades.csv", "\n".join(["collection,method,system,grade", *rows]))
    groups = write("groups.csv", "collection,group\nsimilar,similar\ndiverse,diverse\n")
    found = command("evaluate", "rank", "--grades", table, "--groups", groups, "--format", "json").json

    places = {(s["group"], s["method"], s["system"]): s["rank"] for s in found["standings"]}
    assert {key: [places[*key, system] for system in SYSTEMS] for key in TABLE_2} == TABLE_2

    def printed(c):
        return f"{c['r']:.2f}" + "*" * ((c["p"] < 0.05) + (c["p"] < 0.01))

    assert {(c["within"], c["a"], c["b"]): printed(c) for c in found["between_methods"] if c["within"] != "all"} == {
        ("similar", "DG", "S"): "0.21",
        ("similar", "DG", "H"): "0.45",
        ("similar", "S", "H"): "0.92**",
        ("diverse", "DG", "S"): "0.54",
        ("diverse", "DG", "H"): "0.48",
        ("diverse", "S", "H"): "0.44",
    }
    assert {c["within"]: printed(c) for c in found["between_groups"]} == {"DG": "0.45", "S": "0.72**", "H": "0.75**"}
    assert round(found["between_groups"][2]["p"], 3) == 0.006


def test_a_steady_lead_is_a_win_and_noise_is_not():
    random = np.random.default_rng(1)
    base = random.normal(3, 1, 40)
    table = {"good": base + 1 + random.normal(0, 0.3, 40), "a": base + random.normal(0, 0.3, 40), "b": base}
    standings = rank(grades(**table), {}).standings
    assert [sorted(s.beats) for s in standings] == [["a", "b"], [], []]
    assert standings[0].p_next < 0.001
    assert standings[1].p_next > 0.05
    normal = stats.norm.interval(0.95, table["good"].mean(), stats.sem(table["good"]))
    assert (standings[0].low, standings[0].high) == pytest.approx(normal, abs=0.03)


def test_three_collections_prove_nothing():
    assert not rank(grades(a=[5, 5, 5], b=[1, 1, 1]), {}).standings[0].beats


def test_a_system_gains_nothing_by_skipping_a_hard_collection(caplog):
    standings = rank(grades(steady=[4, 4, 1], shirker=[3.5, 3.5]), {}).standings
    assert [(s.system, s.collections) for s in standings] == [("steady", 2), ("shirker", 2)]
    assert "c2, which lacks shirker" in caplog.text
    with pytest.raises(UsageError, match="No collection has a score for every system"):
        rank([Grade("m", "c0", "a", 1), Grade("m", "c1", "b", 1)], {})


def test_judges_are_correlated_though_they_graded_different_collections():
    first = [Grade("people", "c0", system, value, "ann") for system, value in zip("abcd", [1, 2, 3, 4], strict=True)]
    second = [Grade("people", "c1", system, value, "bo") for system, value in zip("abcd", [1, 3, 2, 4], strict=True)]
    (found,) = rank(first + second, {}).between_judges
    assert (found.a, found.b, found.r, found.p) == ("ann", "bo", pytest.approx(0.8), pytest.approx(0.1))


@given(st.lists(st.lists(st.integers(1, 3), min_size=3, max_size=3), min_size=1, max_size=4), st.randoms())
def test_a_ranking_has_no_nan_and_does_not_depend_on_order(rows, random):
    given_ = [g for method in "xy" for g in grades(method, **{f"s{i}": row for i, row in enumerate(rows)})]
    groups = {"c0": "similar", "c1": "similar", "c2": "diverse"}
    found = rank(given_, groups)
    assert "nan" not in repr(found)
    assert rank(sorted(given_, key=lambda grade: (grade.method, random.random())), groups) == found
