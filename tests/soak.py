"""Parameters for a test that is short in `make test` and whole in `make soak`."""

import pytest


def only(*values):
    """One case that only the soak runs."""
    return pytest.param(*values, marks=pytest.mark.soak)


def sizes(short, whole):
    return [short, only(whole)]


def seeds(short, whole):
    """The first `short` seeds, and for the soak the first `whole`."""
    soaked = (pytest.param(n, marks=pytest.mark.soak, id=f"soak{n}") for n in range(whole))
    return [*range(short), *soaked]
