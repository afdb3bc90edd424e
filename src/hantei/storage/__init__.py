"""Tables at rest, in SQLite or PostgreSQL. Events and snapshots are opaque bytes here."""
