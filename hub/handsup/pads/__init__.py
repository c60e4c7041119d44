"""One adapter for each kind of pad. Adapters know no rules."""
