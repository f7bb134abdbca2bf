"""Reading files into records: the shared parts here, and the formats in `formats`."""
