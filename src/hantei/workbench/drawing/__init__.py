"""Charts as standalone SVG. Text stays text, in the reader's own fonts."""

from hantei.workbench.drawing.page import WIDTH, png, svg

__all__ = ["WIDTH", "png", "svg"]
