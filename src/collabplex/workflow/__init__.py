"""What the rules and scripts need beside the science."""
