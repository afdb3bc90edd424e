"""Heat maps."""

from hantei.workbench.charts import Heat
from hantei.workbench.drawing.axes import Frame, label_across, label_down, widest
from hantei.workbench.drawing.canvas import Canvas, shortened, width_of
from hantei.workbench.drawing.colours import BOTH_WAYS, RISING, along, legible_on

_TINY = 11
_ROW = 24
_TALLEST = 640
_KEY_SHADES = 24


def wanted_width(heat: Heat) -> float:
    """Enough for a number in every cell."""
    return _margin(heat) + 40 * len(heat.across.ticks)


def draw_heat(canvas: Canvas, heat: Heat, room: Frame) -> float:
    """Draw within the width of `room`, and give the bottom."""
    margin, rows, count = _margin(heat), len(heat.down.ticks), len(heat.across.ticks)
    wide = min((room.width - margin) / count, 140)
    tall = min(_TALLEST / rows, max(_ROW, min(wide * 0.6, 280 / rows)))
    frame = Frame(room.left + margin, room.top + 2, wide * count, tall * rows)
    frame = frame._replace(top=label_across(canvas, heat.across, frame, label_first=True))
    label_down(canvas, heat.down.ticks, frame)
    label = shortened(heat.down.label, margin - 6)
    canvas.text(frame.left - 6, frame.top - 11, label, "quiet", anchor="end")
    ramp = BOTH_WAYS if heat.is_difference else RISING
    gap = 1 if min(wide, tall) > 8 else -0.3  # small cells overlap, or seams would show
    texts = _texts(heat, wide) if tall > _TINY + 2 else None
    for row, numbers in enumerate(heat.cells):
        for column, number in enumerate(numbers):
            if number == heat.blank:
                continue
            x, y = frame.left + wide * column, frame.top + tall * row
            part = (
                (number - heat.low) / (heat.high - heat.low)
                if heat.high > heat.low
                else heat.is_difference / 2
            )
            canvas.box(x, y, wide - gap, tall - gap, ink := along(ramp, part))
            if texts:
                middle = x + (wide - gap) / 2, y + (tall - gap) / 2
                canvas.text(*middle, texts[row][column], legible_on(ink), _TINY, "middle")
    if heat.high <= heat.low:
        return frame.bottom
    return _key(canvas, heat, ramp, Frame(frame.left, frame.bottom + 10, min(180, room.width - margin), 8))


def _margin(heat: Heat) -> float:
    return max(widest(heat.down.ticks), min(width_of(heat.down.label), 96)) + 8


def _texts(heat: Heat, wide: float) -> list[list[str]] | None:
    """The cells' numbers, as fully as they fit."""
    for places, unit in ((1, "%"), (0, "%"), (0, "")):
        texts = [[heat.write(number, places).replace("%", unit) for number in row] for row in heat.cells]
        if max(width_of(text, _TINY) for row in texts for text in row) <= wide - 1:
            return texts
    return None


def _key(canvas: Canvas, heat: Heat, ramp: tuple[str, ...], frame: Frame) -> float:
    each = frame.width / _KEY_SHADES
    for shade in range(_KEY_SHADES):
        canvas.box(
            frame.left + each * shade,
            frame.top,
            each + 0.5,
            frame.height,
            along(ramp, shade / (_KEY_SHADES - 1)),
        )
    canvas.text(frame.left, frame.bottom + 10, heat.write(heat.low, 1), "quiet", _TINY)
    canvas.text(frame.right, frame.bottom + 10, heat.write(heat.high, 1), "quiet", _TINY, "end")
    return frame.bottom + 18
