"""How far the results can be trusted: the recovery of planted values, and the papers' claims."""
