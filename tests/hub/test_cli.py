import json
import re

import pytest
from click.testing import CliRunner

from handsup.cli import main
from handsup.games.catalog import GAMES
from handsup.games.script import replay, write_script
from handsup.sim.demos import play_headless
from handsup.sim.stage import Cast
from handsup.sim.world import World
from tests import soak
from tests.needs import shared

HEADER = '{"handsup": 1, "game": "bounty-hunter", "players": ["Zoë", "Ben", "Cy", "Di"]}'
SCRIPT = f"""{HEADER}
{{"do": "arm"}}
{{"do": "declare", "by": "Zoë", "at_ms": 10}}
{{"do": "hands", "by": "Ben", "at_ms": 900}}
{{"do": "capture", "by": "Zoë", "target": "Ben", "at_ms": 912}}
"""


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    return result.exit_code, result.output


def judge(tmp_path, content, *flags):
    path = tmp_path / "match.jsonl"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return run("replay", path, *flags)


def contains(found, wanted):
    if isinstance(wanted, dict):
        return all(key in found and contains(found[key], value) for key, value in wanted.items())
    if isinstance(wanted, list):
        return len(found) == len(wanted) and all(map(contains, found, wanted))
    return found == wanted


def test_every_reference_script_gives_its_result():
    scripts = sorted(shared("scripts").glob("*.jsonl"))
    assert scripts
    for script in scripts:
        wanted = json.loads(script.with_suffix(".result.json").read_text())
        code, output = run("replay", script, "--json")
        assert code == bool(wanted["refused"]), output
        assert contains(json.loads(output), wanted), script.name


def test_the_account_is_in_words_and_names_refusals(tmp_path):
    code, output = judge(tmp_path, SCRIPT + '{"do": "hnads"}\n{"do": "hands", "by": "Cy"}')
    assert code == 1
    assert "Zoë is the hunter" in output
    assert re.search('line 6: .*Did you mean "hands"', output)
    assert re.search('line 7: .*needs "at_ms"', output)


@pytest.mark.parametrize(
    "saved",
    [
        SCRIPT.encode("utf-8-sig"),
        SCRIPT.encode("utf-16"),
        SCRIPT.encode("utf-16-be"),
        SCRIPT.replace("\n", "\r\n\r\n"),
        SCRIPT.replace("\n", "\r"),
        HEADER + SCRIPT.removeprefix(HEADER).upper(),
        SCRIPT.replace('"by": "Zoë"', '"by": "zoe\u0308"').replace(
            "bounty-hunter", "Bounty-Hunter"
        ),
    ],
)
def test_a_script_reads_the_same_however_it_was_saved(tmp_path, saved):
    clean = judge(tmp_path, SCRIPT, "--json")
    assert clean[0] == 0
    assert judge(tmp_path, saved, "--json") == clean


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "line 1: The script is empty"),
        ('{"do": "arm"}', "line 1: A script starts with a header"),
        (HEADER.replace(": 1", ": 2"), "only version 1"),
        (HEADER.replace("hunter", "huntr"), 'Did you mean "bounty-hunter"'),
        (HEADER.replace("Cy", "BEN"), "Two players"),
        (HEADER.replace("Cy", "x" * 41), "1 to 40"),
        (HEADER.replace("]}", '], "options": {"targt": 9}}'), 'Did you mean "target"'),
        (SCRIPT + "oops", "line 6: This is not JSON"),
        (SCRIPT + '{"do": "go", "at_ms": NaN}', "line 6: This is not JSON"),
        (SCRIPT + "[" * 5000, "line 6: This is nested deeper"),
        (SCRIPT + "9" * 70_000, "line 6: This is longer"),
        (SCRIPT.encode("latin-1"), "line 1: this is not UTF-8"),
    ],
)
@pytest.mark.game("bounty-hunter")
def test_a_script_that_cannot_be_read_says_where_and_why(tmp_path, content, words):
    code, output = judge(tmp_path, content)
    assert (code, words in output) == (2, True), output


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["replay", "no-such-file"], "Cannot read no-such-file"),
        (["serve", "--pin", "abc"], "4 to 12 digits"),
        (["demo", "--headless", "--players", "3"], "4 to 8"),
        (["demo", "--headless", "--players", "9"], "9"),
    ],
)
@pytest.mark.game("bounty-hunter")
def test_bad_arguments_name_the_cause(arguments, words):
    code, output = run(*arguments)
    assert (code, words in output) == (2, True), output


@pytest.mark.game("bounty-hunter")
@pytest.mark.parametrize("seats", soak.sizes(4, 8))
def test_a_seed_fixes_the_headless_match(seats):
    def play(seed):
        return json.loads(
            run("demo", "--headless", "--seed", seed, "--players", seats, "--json")[1]
        )

    result = play(5)
    assert result["phase"] == "over"
    assert result["scores"][result["winners"][0]] >= 50
    assert result == play(5)
    assert result != play(6)


@pytest.mark.parametrize("game", GAMES)
def test_each_demo_match_replays_to_the_same_result(game):
    world = World(3)
    match = play_headless(Cast.of(game, None, 3), world)
    stored = world.journal.match(1)
    script = write_script(stored.header, (action for _, action in stored.actions))
    assert match.result()["winners"]
    assert replay(script).result() == match.result() | {"refused": []}
