"""Measures of a network of actors and ties."""
