"""The play table, with no I/O: actions become events, events fold into a state, and each viewer gets a view."""
