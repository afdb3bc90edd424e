"""Game files: TOML text becomes a document, and a document becomes checked rules."""
