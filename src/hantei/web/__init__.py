"""The server: pages, the JSON API, the event stream and BCDice-API."""
