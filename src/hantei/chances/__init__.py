"""Exact odds, as integer weights. A kernel goes by the shape of a question, never by game."""
