"""collabplex beside what a researcher would use instead. docs/performance.md has the figures."""
