"""Follows docs/tutorial.md outside the checkout, beside the built wheel."""

import shlex
from itertools import dropwhile

from tests import tutorial
from tests.rig import wait_for

# pip reads "0" here as "no isolation". With no index, nothing can be fetched.
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0", "BROWSER": "true"}


def test_the_tutorial_works_as_written(environment):
    environment.away["env"] |= OFFLINE
    environment.run("-m", "ensurepip")
    said, served = [], []
    # The `environment` stands for the first step, which ends by leaving the repository.
    _, *steps = dropwhile(lambda step: not step[1].startswith("cd "), tutorial.steps())
    for place, text in steps:
        if place != "run":
            assert (environment.folder / place).is_file()
            (environment.folder / place).write_text(text)
            continue
        match shlex.split(text):
            case ["handsup", "demo" | "serve" as command, *flags]:
                with environment.hub(*flags, command=command) as hub:
                    served.append(watch(hub) if command == "demo" else host(hub))
            case words:
                said.append(environment.run("-m", *words))
    assert served == ["Round 1", "Duel 1"]
    assert "quick-draw/handsup_quick_draw/rules.py" in said[0]
    assert "1 passed" in said[-2] and "2 passed" in said[-1]


def watch(hub):
    """The bots press their simulated pads."""
    wait_for(lambda: (hub.state().get("race") or {}).get("presses"))
    return hub.state()["headline"]


def host(hub):
    hub.start(["Ana", "Ben"], "quick-draw", options={"target": 1})
    assert hub.act("ready")["race"]["status"] == "held"
    assert [form["label"] for form in hub.ask("games/quick-draw/forms")["actions"]] == ["Ready"]
    return hub.state()["headline"]
