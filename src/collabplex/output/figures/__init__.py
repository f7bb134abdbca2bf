"""Figures. They draw result tables and compute nothing; `collabplex.plot` has them all."""
