"""From a switch's edges to what the player did, stamped at the first edge.

Give an input its edges in order, then `poll` it with a time up to which it has had them all. Only
the stamps matter, so the result is the same however late that happens. Any clock will do that
counts microseconds and does not wrap.
"""

SPIKE_US = 80
"""A contact this short is noise, or bounce: it may date a press but never proves one."""
CONFIRM_US = 300
"""Contact that adds up to this much is a press."""
BOUNCE_US = 5_000
"""An unproved contact is forgotten once the switch has been open this long..."""
UNDECIDED_US = 20_000
"""...or, on a wire that never falls quiet, this long after it began."""
RELEASE_US = 15_000
"""A pressed switch must stay open this long before it can be pressed again."""
HOLD_US = 2_000_000

BURST_PULSES = 3
BURST_US = 20_000
"""A roll is at least `BURST_PULSES` pulses, spread over at least this long."""
QUIET_US = 300_000
"""A burst ends after this much quiet. The impacts of recorded rolls are up to 173 ms apart."""
MASK_US = 150_000


class Input:
    def __init__(self, down: bool = False) -> None:
        self.down = down
        self._edge_us = 0
        self._found: list[tuple[str, int]] = []

    def edge(self, down: bool, at_us: int) -> None:
        """The switch was seen closed (`down`) or open, just after changing at `at_us`."""
        raise NotImplementedError

    def due_us(self) -> "int | None":
        """When to poll next if no edge comes. None if there is no need."""
        raise NotImplementedError

    def clear_us(self, now_us: int) -> int:
        """After `poll(now_us)`: no press still to be reported has a stamp before this."""
        return now_us

    def mask(self, at_us: int) -> None:
        """A key of the same pad was pressed, which shakes whatever stands near it."""

    def poll(self, now_us: int) -> "list[tuple[str, int]]":
        """What was decided since the last poll: `("press", at_us)` or `("hold", at_us)`."""
        self._advance(now_us)
        found, self._found = self._found, []
        return found

    def _advance(self, now_us: int) -> None:
        """Decide whatever the passing of time decides."""


class Button(Input):
    """One that starts `down` reports nothing until it is released and pressed afresh."""

    def __init__(self, down: bool = False) -> None:
        super().__init__(down)
        self.pressed = down
        self._first_us: int | None = None
        self._contact_us = 0
        self._hold_us: int | None = None

    def edge(self, down: bool, at_us: int) -> None:
        at_us = max(at_us, self._edge_us)
        self._advance(at_us)
        if not self.pressed:
            # An edge that reads open counts too: the contact was over before the pin was read.
            if self._first_us is None or at_us - self._first_us > UNDECIDED_US:
                self._first_us = at_us
                self._contact_us = 0
            elif self.down and at_us - self._edge_us > SPIKE_US:
                self._contact_us += at_us - self._edge_us
        self.down = down
        self._edge_us = at_us

    def due_us(self) -> "int | None":
        if self.pressed:
            return self._hold_us if self.down else self._edge_us + RELEASE_US
        if self._first_us is None:
            return None
        if self.down:
            return self._edge_us + max(CONFIRM_US - self._contact_us, SPIKE_US + 1)
        return self._edge_us + BOUNCE_US

    def clear_us(self, now_us: int) -> int:
        return now_us if self._first_us is None else min(now_us, self._first_us)

    def _advance(self, now_us: int) -> None:
        while True:
            due_us = self.due_us()
            if due_us is None or now_us < due_us:
                return
            if not self.down:
                self.pressed = False
                self._first_us = self._hold_us = None
            elif self._first_us is not None:
                self._found.append(("press", self._first_us))
                self.pressed = True
                self._hold_us = self._first_us + HOLD_US
                self._first_us = None
            else:
                self._found.append(("hold", due_us))
                self._hold_us = None


class Vibration(Input):
    """A vibration switch: a burst of short pulses is one `press`, dated to its first edge.

    It takes a while to be sure, and like any sensor it does not hold `clear_us` back.
    """

    def __init__(self, down: bool = False) -> None:
        super().__init__(down)
        self._rests_down = down
        self._first_us: int | None = None
        self._pulses = 0
        self._reported = False
        self._masked_until_us = 0

    def edge(self, down: bool, at_us: int) -> None:
        # The same level twice is a whole pulse, too short to be read.
        pulse = down != self._rests_down or down == self.down
        self.down = down
        if at_us - self._edge_us >= QUIET_US:
            self._first_us = None
            self._reported = False
        self._edge_us = at_us
        if self._reported or not pulse or at_us < self._masked_until_us:
            return
        if self._first_us is None:
            self._first_us = at_us
            self._pulses = 0
        self._pulses += 1
        if self._pulses >= BURST_PULSES and at_us - self._first_us >= BURST_US:
            self._found.append(("press", self._first_us))
            self._reported = True

    def due_us(self) -> "int | None":
        return None

    def mask(self, at_us: int) -> None:
        self._first_us = None
        self._masked_until_us = at_us + MASK_US
