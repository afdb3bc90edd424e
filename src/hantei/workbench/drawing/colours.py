"""Colours that people with any colour vision can tell apart, on a light or a dark ground."""

from collections.abc import Sequence

INKS = {
    "ground": ("#ffffff", "#1e2128"),
    "text": ("#1c2128", "#e8eaee"),
    "quiet": ("#57606c", "#a9b1bd"),
    "rule": ("#dde1e6", "#3a404a"),
    # Okabe and Ito's palette, lightened for a dark ground.
    "series0": ("#0072b2", "#56b4e9"),
    "series1": ("#d55e00", "#f58a3c"),
    "series2": ("#009e73", "#2cc79b"),
    "series3": ("#b9558c", "#e39ac3"),
    "series4": ("#b87f00", "#f0e442"),
    "series5": ("#3c9bd5", "#8f9bff"),
    "series6": ("#30343b", "#e8eaee"),
    "series7": ("#7d8590", "#9aa2ad"),
}
"""Each ink's light and dark colour."""

RISING = ("#fbfbd8", "#c3e6b8", "#5fbfc0", "#2481ba", "#1c2f7f")
BOTH_WAYS = ("#a84300", "#f2b377", "#f6f6f4", "#86b9dc", "#0b5596")
SHARES = ("#b8480a", "#f0ac62", "#e4e2d8", "#7db6dc", "#14609f")


def along(ramp: Sequence[str], part: float) -> str:
    """The colour so far along a ramp, from 0 to 1."""
    place = min(max(part, 0), 1) * (len(ramp) - 1)
    at = min(int(place), len(ramp) - 2)
    pairs = zip(bytes.fromhex(ramp[at][1:]), bytes.fromhex(ramp[at + 1][1:]), strict=True)
    return "#" + bytes(round(one + (other - one) * (place - at)) for one, other in pairs).hex()


def legible_on(colour: str) -> str:
    """Black or white, whichever has the more contrast."""
    red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(colour[1:]))
    return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 else "#ffffff"
