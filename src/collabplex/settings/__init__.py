"""The settings, as closed pydantic models."""
