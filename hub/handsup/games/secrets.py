"""How a game marks what its views must hide."""

from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass

from handsup.games.live import Viewer


@dataclass(frozen=True, slots=True)
class Secret:
    """Something in a state that only some viewers may learn. Give `value`, `otherwise` or both."""

    what: str
    """Words for a failure's message, such as "Ana's hand"."""
    _: KW_ONLY
    value: str | int | float | None = None
    """A telltale word or number, which must be nowhere in the others' views."""
    otherwise: object = None
    """The state as it would be were the secret different. It must look the same to the others."""
    known_to: str | Collection[str] = ()
    """The player, or players, whose seats may see it."""
    referee: bool = False
    """Whether the referee may see it, as a quizmaster may. Usually the referee plays too."""

    @property
    def knowers(self) -> Collection[str]:
        return (self.known_to,) if isinstance(self.known_to, str) else self.known_to

    def is_hidden_from(self, viewer: Viewer) -> bool:
        return not self.referee if viewer.role == "referee" else viewer.player not in self.knowers
