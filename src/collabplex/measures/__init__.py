"""Measures of networks. Each is written once, and serves both the data and the models."""
