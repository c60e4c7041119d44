"""Recordings of sensed dice: reading, analysing, plotting and making them, and calibration."""
