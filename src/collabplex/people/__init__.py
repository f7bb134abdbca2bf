"""Who is who: parsing names, the user's corrections, and numbering people."""
