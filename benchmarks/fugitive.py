"""Fugitive's computer against simple opponents, and its notepad in the hardest positions.

Run it with `python -m benchmarks.fugitive`.
"""

import statistics
import time
from dataclasses import replace
from random import Random

import click

from handsup.games.fugitive import actions, cards, computer, notepad, play
from handsup.games.fugitive.options import Options
from handsup.games.fugitive.sight import Sight, sight_of
from handsup.games.fugitive.state import State

PLAYERS = ("Fay", "Max")


def any_draw(sight, name, chance):
    stocked = [pile for pile, left in enumerate(sight.left, 1) if left]
    return actions.Draw(by=name, pile=chance.choice(stocked))


def lowest_card(sight, name, chance):
    """The simple Fugitive. She draws from the lowest pile that has a card ahead of her."""
    if sight.step == "draw":
        stocked = [pile for pile, left in enumerate(sight.left, 1) if left]
        ahead = (pile for pile in stocked if cards.PILES[pile - 1][-1] > sight.last)
        return actions.Draw(by=name, pile=next(ahead, stocked[-1]))
    for card, sprint in sight.reach().items():
        return actions.Hide(by=name, card=card, sprint=sprint)
    return actions.Pass(by=name)


def any_possible_number(sight, name, chance):
    """The simple Marshal. She has the exact notepad, and draws at random."""
    if sight.step == "draw":
        return any_draw(sight, name, chance)
    numbers = sorted({number for each in notepad.possible(sight).values() for number in each})
    return actions.Guess(by=name, numbers=(chance.choice(numbers),))


def positions(players, chance, options=None):
    """Each state of one game between two players, who see only their own side."""
    state = play.start(PLAYERS, (options or Options()).shuffled(chance))
    yield state
    while side := state.mover:
        action = players[side](sight_of(state, side), state.team(side)[0], chance)
        yield (state := play.apply(state, action))


def fugitive_wins(fugitive, marshal, games):
    sides = {"fugitive": fugitive, "marshal": marshal}
    ends = (list(positions(sides, Random(f"game {seed}")))[-1] for seed in range(games))
    return sum(end.winner == "fugitive" for end in ends) / games


def murky_position(chance) -> State:
    """A legal game with long sprints, in which every guess is of several numbers and misses."""
    state, bluff = play.start(PLAYERS, Options().shuffled(chance)), chance.random() ** 2
    hurry, width = chance.uniform(0.3, 1), chance.randint(2, 4)
    while state.phase != "manhunt" and state.turn < 44:
        side = state.mover
        sight, name = sight_of(state, side), state.team(side)[0]
        if state.step == "draw":
            action = any_draw(sight, name, chance)
        elif side == "marshal":
            action = actions.Guess(by=name, numbers=_near_miss(state, width, chance))
        elif (reach := sight.reach()) and (not state.may_pass or chance.random() < hurry):
            card = min(reach)
            spare = [c for c in sight.hand if c < card or (c > card + 8 and c != cards.ESCAPE)]
            sprint = {*reach[card], *(c for c in spare if chance.random() < bluff)}
            action = actions.Hide(by=name, card=card, sprint=tuple(sprint))
        else:
            action = actions.Pass(by=name)
        state = play.apply(state, action)
    return state


def _near_miss(state, width, chance):
    route = {out.card for out in state.trail}
    open_numbers = sorted(set(range(1, min(42, max(route) + 8))) - set(state.marshal.cards))
    for _ in range(100):
        numbers = chance.sample(open_numbers, min(width, len(open_numbers)))
        if not route.issuperset(numbers):
            return tuple(numbers)
    return (state.marshal.cards[0],)


def notepad_ms(sight: Sight, runs=1):
    """The processor's time, so that other programs do not count."""
    spans = []
    for _ in range(runs):
        began = time.process_time()
        notepad.possible(sight)
        spans.append((time.process_time() - began) * 1000)
    return min(spans)


def hardened(state, steps, chance):
    """Change one miss at a time, and keep each change that slows the notepad."""
    hardest = sight_of(state, "marshal")
    slowest = notepad_ms(hardest, 2)
    guesses = [n for n, note in enumerate(hardest.log) if note["do"] == "guess"]
    for _ in range(steps):
        log, n = list(hardest.log), chance.choice(guesses)
        log[n] = {**log[n], "numbers": _near_miss(state, chance.randint(1, 3), chance)}
        sight = replace(hardest, log=tuple(log))
        if notepad_ms(sight) > slowest and (span := notepad_ms(sight, 2)) > slowest:
            hardest, slowest = sight, span
    return hardest


@click.command(help=__doc__)
@click.option("--games", default=1000, help="Seeded games for each pairing.")
@click.option("--positions", "count", default=1000, help="Hard positions to try on the notepad.")
@click.option("--steps", default=150, help="Tries at making each of the five slowest slower.")
def main(games, count, steps):
    pairings = {
        "computer Fugitive, simple Marshal": (computer.fugitive, any_possible_number),
        "simple Fugitive, computer Marshal": (lowest_card, computer.marshal),
        "simple Fugitive, simple Marshal": (lowest_card, any_possible_number),
        "computer Fugitive, gentle Marshal": (computer.fugitive, computer.gentle_marshal),
        "computer Fugitive, computer Marshal": (computer.fugitive, computer.marshal),
    }
    for label, pair in pairings.items() if games else ():
        share = fugitive_wins(*pair, games)
        click.echo(f"{label}: Fugitive wins {share:.1%}, Marshal {1 - share:.1%}")
    if not count:
        return
    games_played = (positions(computer.SHARP, Random(seed)) for seed in range(20))
    usual = [notepad_ms(sight_of(state, "marshal")) for game in games_played for state in game]
    click.echo(f"notepad, ordinary play: median {statistics.median(usual):.1f} ms")
    murky = [murky_position(Random(seed)) for seed in range(count)]
    murky.sort(key=lambda state: notepad_ms(sight_of(state, "marshal")))
    slowest = [sight_of(state, "marshal") for state in murky[-5:]]
    hardest = [hardened(state, steps, Random(0)) for state in murky[-5:]]
    for label, sights in (("murky", slowest), ("hardened", hardest)):
        worst = max(notepad_ms(sight, 3) for sight in sights)
        click.echo(f"notepad, worst {label} position: {worst:.1f} ms")


if __name__ == "__main__":
    main()
