"""The figures of the multiplex study."""
