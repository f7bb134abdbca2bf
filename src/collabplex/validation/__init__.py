"""Checks on the results: the model's fit, recovery of planted values, and the papers' claims."""
