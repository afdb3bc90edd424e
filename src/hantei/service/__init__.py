"""Who may do what, transactions, live updates and the worker processes."""
