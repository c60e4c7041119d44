"""A match in lines that a player can read."""

from collections.abc import Iterator

from handsup.games.bounty_hunter.shapes import RoundView, TableView
from handsup.text import either

_OUTCOMES = {
    "open": "is still open",
    "escaped": "escaped",
    "captured": "was captured",
    "forfeit": "forfeited",
}


def account(table: TableView) -> Iterator[str]:
    goal = "a standoff" if table["options"]["standoff"] else f"first to {table['target']}"
    yield f"Bounty Hunter, {goal}: {either(table['players'], 'and')}."
    for round_ in table["rounds"]:
        yield ""
        yield from _round(round_)
    yield ""
    for heat in table["heats"]:
        out = f" Out: {either(heat['out'], 'and')}." if heat["out"] else ""
        yield f"Standoff, heat {heat['number']}: {heat['reason']}{out}"
    if not table["options"]["standoff"]:
        ranked = sorted(table["scores"].items(), key=lambda score: -score[1])
        yield "Scores: " + ", ".join(f"{player} {points}" for player, points in ranked) + "."
    for player, points in table["left"].items():
        yield f"{player} left with {points}."
    if table["winners"]:
        yield f"{table['winners'][0]} wins."
    elif table["standoff"]:
        yield f"Still in the standoff: {either(table['standoff'], 'and')}."
    elif table["lesson"]:
        yield "The real match has not begun."
    elif table["phase"] == "discovery":
        yield f"Round {table['round']} is armed, and nobody has declared."
    for award in table["awards"]:
        yield f"  {award['title']}: {award['player']}, {award['detail']}."


def _round(round_: RoundView) -> Iterator[str]:
    unscored = "" if round_["scored"] else " (not yet scored)"
    yield f"Round {round_['number']}{unscored}: {round_['hunter']} is the hunter."
    if round_["stacked"]:
        yield "  The deal was stacked: a program chose the cards."
    if round_["misdeal"]:
        yield f"  {round_['misdeal']}"
    for player, verdict in round_["verdicts"].items():
        bounty = f" (${round_['bounties'][player]:,})" if round_["scored"] else ""
        yield f"  {player}{bounty} {_OUTCOMES[verdict['outcome']]}. {verdict['reason']}"
    for note in round_["notes"]:
        yield f"  Note: {note}"
    if gains := [f"{player} +{points}" for player, points in round_["points"].items() if points]:
        yield f"  Points: {', '.join(gains)}."
