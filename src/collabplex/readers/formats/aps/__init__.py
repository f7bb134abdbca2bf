"""The APS Data Sets for Research."""
