"""Measures that compare layers."""
