"""The papers' claims, and the quantities that test them: simulated, or read from result tables."""
