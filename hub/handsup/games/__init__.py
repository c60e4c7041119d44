"""One package for each game: actions, rules and views, with no I/O, clocks or threads."""
