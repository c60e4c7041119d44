"""A sensor's calibration, in a file on the board."""

import os

FILE = "tuning.txt"


class TuningFile:
    def load(self) -> "list[int]":
        try:
            with open(FILE) as file:
                return [int(word) for word in file.read(256).split()]
        except (OSError, ValueError):
            return []

    def save(self, values: "list[int]") -> None:
        # Renamed into place, so that a power cut leaves the old one or the new.
        with open(FILE + ".new", "w") as file:
            file.write(" ".join([str(value) for value in values]))
        os.rename(FILE + ".new", FILE)
