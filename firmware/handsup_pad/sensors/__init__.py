"""Things other than switches that notice rolls and faces."""


class Reading:
    """A roll that began at `at_us`, or with a `face`, a die that came to rest then."""

    def __init__(self, at_us: int, err_us: int = 0, face: "int | None" = None) -> None:
        self.at_us = at_us
        self.err_us = err_us
        self.face = face


class Sensor:
    """Polled by the pad's loop, on the pad's clock. It may report late, but must not block."""

    caps: "tuple[str, ...]" = ("roll",)

    def poll(self, now_us: int) -> "list[Reading]":
        raise NotImplementedError

    def due_us(self) -> "int | None":
        """When it next wants polling. It may be polled sooner."""
        return None

    def mask(self, at_us: int) -> None:
        """A key of this pad was pressed then, which shakes whatever stands near it."""
