"""Collaboration networks: from records to measures, calibrated models and figures."""
