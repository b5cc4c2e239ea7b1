import re
from pathlib import Path

import pytest
from graphstore.cli.main import app
from typer.main import get_command

ROOT = Path(__file__).parents[2]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.txt").write_text("A fire closed the docks.")
    (tmp_path / "in/b.txt").write_text("A fire injured two \x1b[2J workers.")
    return tmp_path / "in"


def commands(group, prefix=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*prefix, name))
        else:
            yield " ".join((*prefix, name)), command


def test_every_command_and_option_is_documented():
    manual = "\n".join(path.read_text(encoding="utf-8") for path in ROOT.glob("docs/*.md"))
    missing = []
    for name, command in commands(get_command(app)):
        options = [p.secondary_opts + p.opts for p in command.params if p.param_type_name == "option"]
        missing += [name] * (not re.search(rf"(graphstore |`){name}\b", manual))
        missing += [f"{name} {spellings[0]}" for spellings in options if not any(word in manual for word in spellings)]
    assert missing == []


def test_ingest_reports_and_exits_3_when_some_input_is_skipped(cli, folder):
    assert cli("ingest", folder, "--format", "json").json["added"] == 2
    (folder / "empty.txt").write_text("")
    outcome = cli("ingest", folder)
    assert (outcome.code, outcome.stdout) == (3, "Stored in the collection 'in': 2 unchanged, 1 skipped.\n")
    assert "empty.txt" in outcome.stderr


def test_json_of_the_graph_commands(cli, folder):
    cli("ingest", folder)
    assert cli("graph", "in:a.txt", "--format", "json").json == {
        "concepts": ["dock", "fire"],
        "relations": [{"source": "fire", "kind": "related_to", "target": "dock"}],
    }
    same = {"n": 2, "N1": 2, "N2": 2, "m": 1, "M1": 1, "M2": 1, "precision": 1, "recall": 1, "f": 1}
    assert cli("compare", "in:a.txt", folder / "a.txt", "--format", "json").json == same
    assert cli("cohesion", "in", "--format", "json").json["verdict"] == "similar"
    core = cli("core", "in", "--format", "json")
    assert core.json["concepts"] == [{"name": "fire", "votes": 2}]
    assert "nearly empty" in core.stderr


def test_a_document_cannot_drive_the_terminal(cli, folder):
    cli("ingest", folder)
    shown = cli("show", "in:b.txt").stdout
    assert "workers" in shown
    assert "\x1b" not in shown


def test_remove_asks_first(cli, folder):
    cli("ingest", folder)
    assert cli("remove", "in").code == 2
    removed = cli("remove", "in:a.txt", "--yes")
    assert "db purge" in removed.stderr
    assert [entry["id"] for entry in cli("list", "in", "--format", "json").json["documents"]] == ["b.txt"]


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["ingest", "no-such-folder"], 2, "No such file"),
        (["core", "nothing"], 1, "no collection 'nothing'"),
        (["graph", "nothing:a"], 1, "neither a file nor"),
        (["alias", "c", "name"], 2, "Give NAME with"),
    ],
)
def test_an_error_is_one_line(cli, arguments, code, said):
    outcome = cli(*arguments)
    assert (outcome.code, outcome.stdout, outcome.stderr.count("\n")) == (code, "", 1)
    assert said in outcome.stderr


def test_show_cypher_works_after_the_command(cli):
    assert "MATCH (collection:Collection)" in cli("list", "--show-cypher").stderr
    assert cli("list").stderr == ""
