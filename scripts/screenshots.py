"""Stages a game night in Chromium, and writes the pictures in docs/images/.

Run it with `make screenshots`. The pads are simulated and the stamps are written below; the
verdicts and the pages are the real hub's.
"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect

from handsup_web.address import HubAddress
from tests.browser.screens import HOST, Screens, chromium
from tests.browser.tablet import Tablet, slap_until
from tests.rig import LiveHub, live_hub

IMAGES = Path(__file__).parent.parent / "docs" / "images"
PLAYERS = ("Mia", "Omar", "Zoë", "Priya", "Jack", "Lena")
FACES = (0, 13, 0, 15851, 23770, 0)
SPEEDS = ("medium", "fast", "slow", "fast", "slow", "medium")

# Each earlier round: the hunter, who was caught, and the bounties in thousands, in seat order.
EARLIER_ROUNDS = (
    ("Priya", ("Jack", "Zoë"), (10, 15, 8, 6, 2)),
    ("Lena", ("Priya",), (15, 4, 6, 10, 8)),
    ("Zoë", ("Omar", "Jack"), (8, 1, 15, 10, 4)),
)
HUNTER = "Omar"
# The round in the pictures: each player's first roll in ms from the declaration, and the faces.
ROLLS = {
    "Mia": (290, (5, 1, 3)),
    "Omar": (360, (5, 2, 6, 4)),
    "Zoë": (470, (4,)),
    "Priya": (410, (6,)),
    "Jack": (-640, (2,)),  # Too early for a close-up, which would take turns with the other.
    "Lena": (520, (6, 4, 1, 5)),
}
ROLL_EVERY_MS = 1150
PRESSES = (
    ("capture", HUNTER, 1090, {"target": "Zoë"}),
    ("hands", "Priya", 1210, {}),
    ("hands", "Mia", 3462, {"error_ms": 4.2}),
    ("capture", HUNTER, 3500, {"target": "Mia"}),
    ("capture", HUNTER, 4620, {"target": "Lena"}),
)


def save(page: Page, name: str, width: int) -> None:
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.thumbnail((width, 10 * width), Image.Resampling.LANCZOS)
    picture = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2)
    picture.save(IMAGES / f"{name}.png", optimize=True)
    print(f"Wrote docs/images/{name}.png")


def gather(hub: LiveHub, screens: Screens) -> None:
    board = screens.board(hub)
    board.locator("main").click()  # As a host does, to allow sound.
    for name, face in zip(PLAYERS, FACES, strict=True):
        hub.ask("seats", {"player": name})
        hub.ask("portraits", {"player": name, "face": face})
    expect(board.get_by_text(f"{len(PLAYERS)} outlaws at the table")).to_be_visible()
    save(board, "lobby", 1440)
    board.close()
    for name in PLAYERS:
        hub.services.seats.release(name)


def set_up(hub: LiveHub, tablet: Tablet) -> None:
    pads = [hub.plug_in(f"pad{seat}", seed=seat) for seat in range(1, len(PLAYERS))]
    tablet.add(*PLAYERS)
    for seat, name in enumerate(PLAYERS[:4], 1):
        tablet.sees(f"{name}, slap your pad!")
        slap_until(hub, pads[seat - 1], tablet.button(f"Pads for {name}: pad{seat}"))
    tablet.sees(f"{PLAYERS[4]}, slap your pad!")
    save(tablet.page, "set-up", 944)


def play_earlier_rounds(hub: LiveHub) -> None:
    hub.start(PLAYERS, options={"dealer": "Omar"})
    for hunter, caught, thousands in EARLIER_ROUNDS:
        fugitives = [name for name in PLAYERS if name != hunter]
        hub.act("arm")
        hub.act("declare", by=hunter)
        for name in fugitives:
            hub.act("rule", player=name, outcome="captured" if name in caught else "escaped")
        bounties = {name: 1000 * k for name, k in zip(fugitives, thousands, strict=True)}
        hub.act("score", bounties=bounties)


def race(hub: LiveHub, phone: Page) -> None:
    def stamp(do: str, by: str, ms: float, **more: object) -> None:
        hub.act(do, **{"by": by, "at_ms": zero_ms + ms, "error_ms": 0.3, **more})

    expect(phone.get_by_text("Pad ready")).to_be_visible()
    zero_ms = round(hub.act("arm", speeds=dict(zip(PLAYERS, SPEEDS, strict=True)))["now_ms"]) + 1000
    stamp("declare", HUNTER, 0)
    expect(phone.get_by_text("Roll!")).to_be_visible()
    save(phone, "phone", 312)
    for name, (first_ms, faces) in ROLLS.items():
        for n, face in enumerate(faces):
            stamp("roll", name, first_ms + n * ROLL_EVERY_MS, face=face)
    for do, by, ms, more in PRESSES:
        stamp(do, by, ms, **more)


def show_review(tablet: Tablet, board: Page) -> None:
    board.locator(".scoreboard").click()  # As a host does, to allow sound.
    expect(board.locator(".headline")).to_have_text("Mia escaped by 38 ms")
    save(board, "scoreboard", 1440)
    tablet.tap("Mia: $15,000", "Zoë: $4,000", "Priya: $6,000", "Jack: $2,000", "Lena: $8,000")
    expect(tablet.button("Score the round")).to_be_enabled()
    save(tablet.page, "review", 944)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data, live_hub(Path(data)) as hub, chromium() as browser:
        hub.services.location = HubAddress(HOST, 8080)
        screens = Screens(browser)
        gather(hub, screens)
        setting_up = screens.referee(hub)
        set_up(hub, Tablet(setting_up))
        setting_up.close()
        play_earlier_rounds(hub)
        race(hub, screens.seat(hub, "Mia"))
        show_review(Tablet(screens.referee(hub)), screens.board(hub))
        screens.close()
    if screens.faults:
        raise SystemExit(f"The pages reported faults: {screens.faults}")


if __name__ == "__main__":
    main()
