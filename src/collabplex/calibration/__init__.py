"""From measures to model parameters."""
