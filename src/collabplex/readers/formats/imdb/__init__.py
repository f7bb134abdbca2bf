"""IMDb's two formats."""
