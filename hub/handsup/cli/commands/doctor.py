"""`handsup doctor`."""

import json
import os
import platform
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from handsup.blame import is_ours
from handsup.cli import options
from handsup.cli.hub import SWITCH_INTERVAL_S
from handsup.cli.sources import read_settings, real_sources
from handsup.cli.terminal import Terminal
from handsup.errors import HandsUpError
from handsup.findings import Finding
from handsup.games.catalog import GAMES
from handsup.machine import ROOT, board_model
from handsup.maker import service
from handsup.maker.checks import Computer
from handsup.maker.guided import GuidedTest
from handsup.maker.listener import Listener, copy_of_shelf
from handsup.maker.twins import Twins, verdict
from handsup.maker.walkthrough import Walkthrough, pad_health
from handsup.pads import kinds
from handsup.pads.capabilities import Searches
from handsup.pads.guard import GuardedSource
from handsup.sim.demos import rehearse

_COLOURS = {"ok": "green", "skip": None, "warn": "yellow", "fail": "red"}
_BUSY = "A hub is running, and holds the pads."


@click.command("doctor")
@options.data
@options.config
@click.option("--serial", multiple=True, metavar="PATH", help="A pad's port, as for `serve`.")
@click.option("--guided", is_flag=True, help="Test a new table step by step, and write a report.")
@click.option("--timing", is_flag=True, help="Measure two pads that are wired to one switch.")
@click.option(
    "--presses",
    type=click.IntRange(1, 10_000),
    default=50,
    help="Of the one switch. By default, 50.",
)
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Where --guided or --timing writes. By default, a new file here.",
)
@options.as_json
def command(
    data: Path,
    config: Path | None,
    serial: tuple[str, ...],
    guided: bool,
    timing: bool,
    presses: int,
    report: Path | None,
    as_json: bool,
) -> None:
    """Check the computer, and then each pad's light and buttons.

    Where the service is installed, this uses its settings and data folder. Exits with 1 if a check
    fails.
    """
    given = click.get_current_context().get_parameter_source
    if guided and (timing or as_json):
        raise click.UsageError("--guided has the timing test in it, and writes its JSON to a file.")
    if not (timing or guided) and (report or given("presses") is not ParameterSource.DEFAULT):
        raise click.UsageError("--presses and --report go with --guided or --timing.")
    if service.is_installed(ROOT):
        config = config or ROOT / service.CONFIG
        data = ROOT / service.DATA if given("data") is ParameterSource.DEFAULT else data
    computer = Computer(read_settings(config, serial), data.expanduser().absolute())
    if guided:
        result = _guide(computer, presses, report)
    elif timing:
        result = _measure(computer, presses, report, as_json)
    else:
        result = _examine(computer, as_json)
    if as_json:
        click.echo(json.dumps(result, indent=2))
    if not result["ok"]:
        raise SystemExit(1)


def _examine(computer: Computer, as_json: bool) -> dict[str, Any]:
    findings: list[Finding] = []
    for finding in _findings(computer, sys.stdin.isatty() and sys.stdout.isatty() and not as_json):
        findings.append(finding)
        if not as_json:
            _show(finding)
    if not as_json:
        click.echo(f"\n{_tally(findings)}")
    return {
        "ok": all(each.status != "fail" for each in findings),
        "findings": [asdict(finding) for finding in findings],
    }


def _computer_findings(computer: Computer) -> Iterator[Finding]:
    yield from computer.findings()
    yield from (Finding.of_problem("games", "fail", problem) for problem in GAMES.check())
    for name, game in GAMES.items():
        if not is_ours(type(game)) and (found := rehearse(name)) is not None:
            bugs = [Finding.of_problem("games", "fail", bug) for bug in found]
            yield from bugs or [Finding("games", "ok", f"Bots met no bug in {game.title}.")]


def _not_yet_said(problems: list[Finding], said: list[Finding]) -> list[Finding]:
    """The sources repeat what the checks of pins, permissions and radios have said."""
    return [new for new in problems if not any(old.cure and old.cure in new.cure for old in said)]


def _findings(computer: Computer, interactive: bool) -> Iterator[Finding]:
    said = []
    for finding in _computer_findings(computer):
        said.append(finding)
        yield finding
    if computer.hub_is_running():
        yield Finding("pads", "skip", _BUSY, service.STOP_THE_HUB)
        return
    with _listening(computer, search=interactive) as (listener, problems):
        yield from _not_yet_said(problems, said)
        yield from pad_health(listener)
        if interactive:
            yield from Walkthrough(listener, Terminal()).findings()
        elif listener.pads:
            cure = "To try them, run handsup doctor in a terminal, without --json."
            yield Finding("buttons", "skip", "Lights and buttons need someone to try them.", cure)


@contextmanager
def _listening(
    computer: Computer, search: bool = False
) -> Iterator[tuple[Listener, list[Finding]]]:
    """The hub's own sources of pads, and what they say is amiss."""
    sys.setswitchinterval(SWITCH_INTERVAL_S)
    listener, problems, notes, started = Listener(), [], [], []
    with ExitStack() as stack:
        shelf = stack.enter_context(copy_of_shelf(computer.data))
        sources = real_sources(computer.settings, listener.sink, listener.clock, shelf)
        for source in map(GuardedSource, sources):
            try:
                source.start()
            except HandsUpError as error:
                problems.append(str(error))
            else:
                stack.callback(source.stop)
                started.append(source)
                if search and isinstance(source.source, Searches) and not source.advice():
                    source.source.search()
        listener.settle()
        titles = {kind.source_class: kind.title for kind in kinds.installed().loaded.values()}
        for source in started:
            problems += source.problems()
            # Most tables have no such devices, so a missing library or adapter is no failure.
            if advice := source.advice():
                notes.append(
                    Finding.of_problem(titles.get(type(source.source), "pads"), "skip", advice)
                )
        yield listener, notes + [Finding.of_problem("pads", "fail", each) for each in problems]


def _guide(computer: Computer, presses: int, path: Path | None) -> dict[str, Any]:
    path = _get_ready(computer, path, "report")
    findings: list[Finding] = []

    def note(more: Iterable[Finding]) -> None:
        for finding in more:
            findings.append(finding)
            _show(finding)

    note(_computer_findings(computer))
    with _listening(computer, search=True) as (listener, problems):
        note(_not_yet_said(problems, findings))
        note(each for each in pad_health(listener) if each.status != "ok")
        test = GuidedTest(listener, Terminal(), presses)
        # What was tried before Ctrl-C is still worth a report.
        with suppress(KeyboardInterrupt):
            note(test.findings())
        result = {"ok": all(each.status != "fail" for each in findings), **test.report(findings)}
    _save(result, path)
    click.echo(
        f"\n{_tally(findings)} The report, to share, is in {path}. It holds no name or secret."
    )
    return result


def _get_ready(computer: Computer, path: Path | None, title: str) -> Path:
    """Where the report will go. Whatever would waste the builder's presses is refused now."""
    if computer.hub_is_running():
        raise HandsUpError(f"{_BUSY} {service.STOP_THE_HUB}")
    names = (Path(f"handsup-{title}-{n}.json") for n in count(1))
    path = path or next(name for name in names if not os.path.lexists(name))
    if not os.access(path.parent, os.W_OK):
        raise HandsUpError(f"Cannot write {path}. Name another file with --report.")
    return path


def _save(report: dict[str, Any], path: Path) -> None:
    try:
        path.write_text(json.dumps(report, indent=2) + "\n")
    except OSError as error:
        raise HandsUpError(f"Cannot write {path}: {error.strerror}.") from None


def _tally(findings: list[Finding]) -> str:
    failures = sum(finding.status == "fail" for finding in findings)
    return f"Checks that failed: {failures}." if failures else "No check failed."


def _measure(computer: Computer, presses: int, path: Path | None, as_json: bool) -> dict[str, Any]:
    def say(text: str) -> None:
        click.echo(text, err=as_json)

    path = _get_ready(computer, path, "timing")
    with _listening(computer) as (listener, problems):
        if sum(pad.health().ready for pad in listener.pads.values()) < 2:
            faults = [f"{each.detail} {each.cure}" for each in problems if each.status == "fail"]
            advice = " ".join(faults) or "Plug them in, and run: handsup doctor"
            raise HandsUpError(f"The timing test needs two pads that are ready. {advice}")
        say(
            "Link two pads' main button pins, and their grounds, so that one switch presses both.\n"
            f"Press it {presses} times, about twice a second. Ctrl-C ends early."
        )
        twins = Twins(listener)
        with suppress(KeyboardInterrupt):
            twins.run(presses, say)
        measured = twins.report()
    finding = verdict(measured)
    result = {
        "ok": finding.status != "fail",
        "verdict": asdict(finding),
        "handsup": version("handsup"),
        "board": board_model(),
        "kernel": platform.release(),
        "python": platform.python_version(),
        "pins": next((each.detail for each in computer.pad_kinds() if each.check == "pins"), ""),
        "power": computer.power().detail,
        **measured,
    }
    if not as_json:
        _show(finding)
    if measured["presses"]:
        _save(result, path)
        say(f"The report, to share, is in {path}. Take the link off before you play.")
    return result


def _show(finding: Finding) -> None:
    status = click.style(f"{finding.status:4}", fg=_COLOURS[finding.status], bold=True)
    click.echo(f"{status}  {finding.check:11}  {finding.detail}")
    if finding.cure:
        click.echo(f"{'':19}{finding.cure}")
