"""Rules and rolls, put into words."""
