"""A game's own commands: its checks by name, in their terse forms, and in the book's notation."""
