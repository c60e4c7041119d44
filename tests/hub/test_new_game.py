import tomllib
from importlib import import_module
from pathlib import Path

import pytest
from click.testing import CliRunner

from handsup.cli import main
from handsup.testing import Tabletop


@pytest.fixture
def new(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, ["new", "game", *words])


@pytest.mark.parametrize(
    ("typed", "name", "title"),
    [
        (["Quick", " Draw "], "quick-draw", "Quick Draw"),
        (["high-noon"], "high-noon", "High Noon"),
        (["Cafe\u0301 Smørrebrød"], "cafe-smorrebrod", "Café Smørrebrød"),
        (['Who\'s "$name"? 🎲'], "whos-name", 'Who\'s "$name"? 🎲'),
        (["7 Up"], "7-up", "7 Up"),
        (["class"], "class", "Class"),
        (["json"], "json", "Json"),
        (["handsup"], "handsup", "Handsup"),
        (["my_game.py"], "my-game-py", "my_game.py"),
    ],
)
def test_any_usual_name_gives_a_game_that_plays(new, monkeypatch, typed, name, title):
    done = new(*typed)
    assert done.exit_code == 0 and f"pip install -e ./{name} " in done.stdout
    project = tomllib.loads(Path(name, "pyproject.toml").read_text())["project"]
    assert (project["name"], project["dependencies"]) == (f"handsup-{name}", [])
    module, _, kind = project["entry-points"]["handsup.games"][name].partition(":")
    monkeypatch.syspath_prepend(Path(name).absolute())
    with Tabletop(getattr(import_module(module), kind), ["Ana", "Ben"], pads=None) as table:
        view = table.act(do="go")
    assert (view["game"], view["title"], view["headline"]) == (name, title, "Round 1")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("../elsewhere", "looks like a path"),
        ("games\\mine", "looks like a path"),
        (".", "looks like a path"),
        ("  ", "needs a Latin letter or a digit"),
        ("早押し", "needs a Latin letter or a digit"),
        ("x" * 41, "at most 40"),
        ("bell\a", "cannot be shown"),
        pytest.param("Bounty Hunter", "is installed", marks=pytest.mark.game("bounty-hunter")),
        ("web", "handsup_web is installed"),
        ("Mine", '"mine" is here already'),
        ("empty", "is here already"),
        ("dangling", "is here already"),
    ],
)
def test_a_name_that_will_not_do_is_refused_and_nothing_is_written(new, tmp_path, typed, words):
    Path("mine").write_text("precious")
    Path("empty").mkdir()
    Path("dangling").symlink_to("nowhere")
    before = set(tmp_path.rglob("*"))
    done = new(typed)
    assert done.exit_code == 2 and words in done.stderr
    assert set(tmp_path.rglob("*")) == before and Path("mine").read_text() == "precious"


def test_a_full_disk_leaves_no_half_of_a_game(new, tmp_path, monkeypatch):
    def fail(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_text", fail)
    assert "No space left" in new("mine").stderr
    assert list(tmp_path.iterdir()) == []
