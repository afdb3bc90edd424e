"""hantei beside its peers. Run `python -m bench`, or name some parts: `python -m bench odds rolls`."""
