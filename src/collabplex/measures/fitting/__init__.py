"""Binning curves, and fitting lines and distributions to them."""
