"""Measures, each written once for data and models."""
