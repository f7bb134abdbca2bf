"""Tables, LaTeX, exports, figures and the report. Nothing here computes a result."""
