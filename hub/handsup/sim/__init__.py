"""Virtual pads, links and players, shared by the demo, the benchmark and the tests."""
