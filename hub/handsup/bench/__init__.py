"""`handsup bench`: the real hub against simulated pads that know the true time of each press."""
