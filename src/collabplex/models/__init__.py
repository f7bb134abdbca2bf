"""Growth models and their sweeps."""
