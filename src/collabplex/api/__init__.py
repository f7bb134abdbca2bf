"""The functions that a notebook calls. They check their arguments and call the other stages."""
