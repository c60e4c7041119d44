"""The `tabletop` fixture. Every run of pytest loads this, so it imports the hub only when used."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from handsup.testing import Tabletop


@pytest.fixture
def tabletop() -> Iterator[Callable[..., "Tabletop"]]:
    """Opens a `handsup.testing.Tabletop`, with the same arguments, until the test ends."""
    from handsup.testing import Tabletop

    with ExitStack() as tables:

        def open_table(*arguments: Any, **named: Any) -> Tabletop:
            return tables.enter_context(Tabletop(*arguments, **named))

        yield open_table
