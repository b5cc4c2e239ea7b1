import json

import pytest

ROWS = [
    {"id": "first", "date": "2027-03-01", "text": "A fire in Port Ellin killed at least 12 people and injured 40."},
    {"id": "second", "date": "2027-03-02", "text": "The death toll in the Port Ellin fire rose to 19."},
]
NODES = "MATCH (:Sentence)-[:STATES]->(f:Figure) RETURN f.what, f.value, f.bound, f.place ORDER BY f.value"


@pytest.fixture
def stored(cli, tmp_path):
    path = tmp_path / "fire.jsonl"
    path.write_text("\n".join(map(json.dumps, ROWS)), encoding="utf-8")
    assert cli("ingest", path).code == 0
    return "fire"


def test_the_command_shows_histories_and_filters_them(cli, stored):
    dead, injured = cli("figures", stored, "--format", "json").json["figures"]
    assert [(step["text"], step["status"], step["statements"][0]["document"]) for step in dead["history"]] == [
        ("at least 12", "superseded", "first"),
        ("19", "current", "second"),
    ]
    assert cli("figures", stored, "--changing", "--format", "json").json["figures"] == [dead]
    assert cli("figures", stored, "--what", "Injured", "--format", "json").json["figures"] == [injured]
    shown = cli("figures", stored, "--quotes", "--limit", 1)
    assert ROWS[1]["text"] in shown.stdout
    assert "1 less important figure left out" in shown.stderr
    assert cli("figures", stored, "--what", "missing").stdout == "No figures found.\n"
    assert cli("figures", "absent").code == 1


def test_figure_nodes_come_and_go_with_their_sentences(cli, store, stored):
    def nodes():
        return [tuple(record) for record in store.driver.execute_query(NODES).records]

    assert nodes() == [
        ("dead", 12, "at_least", "Port Ellin"),
        ("dead", 19, "exact", "Port Ellin"),
        ("injured", 40, "exact", "Port Ellin"),
    ]
    store.remove(stored, ["first"])
    assert nodes() == [("dead", 19, "exact", "Port Ellin")]
    assert store.driver.execute_query("MATCH (f:Figure) RETURN count(f)").records[0][0] == 1


def test_differences_are_listed_and_dismissed(cli, stored):
    (found,) = cli("differences", stored, "--format", "json").json["differences"]
    assert (found["label"], found["kind"], found["sure"]) == ("dead in the Port Ellin fire", "update", True)
    assert [version["statements"][0]["sentence"] for version in found["versions"]] == [row["text"] for row in ROWS]
    assert cli("differences", stored).stdout.startswith(f"What changed\n{found['id']}  {found['label']}\n")
    assert cli("judgements", "dismiss", stored, found["id"], "--judge", "ann").code == 0
    assert cli("differences", stored).stdout == "No differences found.\n"
