"""The scoreboard for streamers."""

from flask import Blueprint, render_template

from handsup.games.catalog import GAMES
from handsup_web.edition import edition

blueprint = Blueprint("overlay", __name__)


@blueprint.get("/overlay")
def overlay() -> str:
    """A scoreboard to lay over a video. It goes to strangers, so it is told no address or code."""
    files = [
        f"games/{game}/overlay.js"
        for game in GAMES
        if (folder := GAMES.folder(game)) and (folder / "static" / "overlay.js").exists()
    ]
    return render_template("overlay.html", site={"files": files, "edition": edition()})
