"""What other programs are told of a race."""

from collections.abc import Iterator

from handsup.games.announcements import Announcement
from handsup.games.race import Race


def race_events(race: Race, opened_us: int) -> Iterator[Announcement]:
    def event(name: str, about: str = "", gist: object = None, **data: object) -> Announcement:
        data = {"round": race.number, **data}
        opens = name == "armed"
        return Announcement(name, data, round=race.number, about=about, gist=gist, opens=opens)

    # An undo gives a number out again, and only the time tells that race from the next.
    yield event("armed", gist=opened_us)
    for player in race.false_starts:
        yield event("false-start", about=player, player=player)
    if not race.held:
        yield event("go", gist=race.go_us)
    for player in race.out:
        yield event("out", about=player, player=player)
    if race.first:
        yield event("first", gist=race.first, player=race.first, given=bool(race.given))
    elif race.leaders and race.contenders:
        yield event("doubt", contenders=race.contenders, unheard=race.unheard)
