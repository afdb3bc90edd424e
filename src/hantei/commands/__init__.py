"""The command language: text becomes a `Command`, which can be rolled and asked for its odds."""
