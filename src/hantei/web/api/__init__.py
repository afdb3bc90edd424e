"""The endpoints of `/api` for games and tables."""
