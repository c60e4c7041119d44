"""Parameters for a test that is short in `make test` and whole in `make soak`."""

import pytest


def sizes(short, whole):
    return [short, pytest.param(whole, marks=pytest.mark.soak)]


def seeds(short, whole):
    """The first `short` seeds, and for the soak the first `whole`."""
    soaked = (pytest.param(n, marks=pytest.mark.soak, id=f"soak{n}") for n in range(whole))
    return [*range(short), *soaked]
