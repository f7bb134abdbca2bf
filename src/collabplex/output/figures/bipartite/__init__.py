"""The figures of the bipartite study."""
