"""A promise that a game has broken."""

from typing import Literal

Promise = Literal["replay", "undo", "refusal", "purity", "secret", "answer", "exception", "play"]


class Breach(Exception):
    """Which promise was broken, how, and the game's method that is most likely at fault."""

    def __init__(self, promise: Promise, method: str, words: str) -> None:
        super().__init__(words)
        self.promise, self.method = promise, method
