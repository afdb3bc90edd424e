"""Dice sources, and the rolls that a game's rules make with them."""
