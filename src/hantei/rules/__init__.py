"""A game's rules as frozen data, and a check with its inputs filled in."""
