from functools import partial
from itertools import count

from handsup import Stage, View, wire_seats


def begin(stage: Stage) -> None:
    """Bots buzz on simulated pads, for a quizmaster who makes a move every four seconds."""
    seats, chance, glances = wire_seats(stage), stage.chance, count()

    def look(view: View) -> None:
        if next(glances) % 16 == 0:
            verbs = ["end"] if max(view["scores"].values()) == 3 else view["actions"]
            verb = "wrong" if "wrong" in verbs and chance.random() < 0.3 else verbs[0]
            tied = view["offers"]["pick"]["player"]
            stage.act({"do": verb, "player": tied[0]} if verb == "pick" else {"do": verb})
            for seat in seats:
                if verb == "go" or (verb == "ask" and chance.random() < 0.1):
                    stage.time.after(stage.between(0.9, 1.1), partial(seat.press, "dome"))

    stage.play(look, seating={seat.name: seat.pad_ids for seat in seats})
