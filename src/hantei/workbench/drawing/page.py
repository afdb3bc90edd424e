"""A whole chart: its title, its panels in as many columns as fit, and its notes."""

from collections.abc import Iterable

from hantei.words import Lang
from hantei.workbench.charts import Chart, Heat, Plot
from hantei.workbench.drawing.axes import Frame
from hantei.workbench.drawing.canvas import SMALL, Canvas, shortened, wrapped
from hantei.workbench.drawing.heat import draw_heat, wanted_width
from hantei.workbench.drawing.plots import draw_legend, draw_plot, shared_ticks

WIDTH = 760
_GAP = 18
_NARROWEST_PLOT = 320


def svg(chart: Chart, lang: Lang, width: int = WIDTH) -> str:
    canvas = Canvas()
    edge = 16 if width > 480 else 8
    room = Frame(edge, edge, width - 2 * edge)
    y = _paragraphs(canvas, [chart.title], room, size=16, is_title=True)
    y = _paragraphs(canvas, chart.about, room._replace(top=y + 2))
    y = _panels(canvas, chart, room._replace(top=y + 6))
    y = _paragraphs(canvas, chart.notes, room._replace(top=y + 6))
    return canvas.svg(width, y + edge, chart.title, " / ".join([*chart.about, *chart.notes]), lang)


def png(drawn: str) -> bytes:
    """An SVG on its light ground at twice its size, lettered in this computer's fonts."""
    from resvg_py import svg_to_bytes

    return svg_to_bytes(drawn, zoom=2)


def _paragraphs(
    canvas: Canvas, texts: Iterable[str], room: Frame, size: float = SMALL, is_title: bool = False
) -> float:
    y = room.top
    for text in texts:
        for line in wrapped(text, room.width, size):
            canvas.text(
                room.left, y + size * 0.75, line, "text" if is_title else "quiet", size, bold=is_title
            )
            y += size * 1.5
    return y


def _panels(canvas: Canvas, chart: Chart, room: Frame) -> float:
    panels, first, y = chart.panels, chart.panels[0], room.top
    plots = [panel for panel in panels if isinstance(panel, Plot)]
    ticks = shared_ticks(plots) if plots else []
    if isinstance(first, Plot) and any(series.name for series in first.series):
        y = draw_legend(canvas, first, chart.legend, room)
    wanted = wanted_width(first) if isinstance(first, Heat) else _NARROWEST_PLOT
    abreast = max(1, min(len(panels), int((room.width + _GAP) // (wanted + _GAP))))
    width = (room.width + _GAP) / abreast - _GAP
    for start in range(0, len(panels), abreast):
        top = y + (_GAP / 2 if start else 0)
        for column, panel in enumerate(panels[start : start + abreast]):
            place = Frame(room.left + column * (width + _GAP), top, width)
            if panel.caption:
                canvas.text(place.left, top + 10, shortened(panel.caption, width, 13), size=13, bold=True)
                place = place._replace(top=top + 18)
            if isinstance(panel, Heat):
                y = max(y, draw_heat(canvas, panel, place))
            else:
                y = max(y, draw_plot(canvas, panel, ticks, place))
    return y
