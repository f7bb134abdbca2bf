"""How far the results can be trusted: artefacts, model fit, recovery, and the papers' claims."""
