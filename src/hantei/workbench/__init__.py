"""A designer's tools: odds as tables, CSV and pictures, and a game's examples, warnings and templates."""
