"""Calibration: finding the parameters at which a model matches the measures of the data."""
