"""arXiv's metadata snapshot."""
