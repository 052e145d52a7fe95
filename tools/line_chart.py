"""A small SVG line chart, so that the tools need no plotting library."""

from collections.abc import Mapping, Sequence
from html import escape
from math import ceil, floor

_COLOURS = ("#0072b2", "#d55e00", "#009e73")
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 470, 16, 270


def line_chart(curves: Mapping[str, Sequence[tuple[float, float]]], across: str, up: str) -> str:
    """Each curve is named at its right end. The x axis is marked at the first curve's points."""
    points = [point for curve in curves.values() for point in curve]
    widest = max(x for x, _ in points) or 1
    low, high = 5 * floor(min(y for _, y in points) / 5), 5 * ceil(max(y for _, y in points) / 5 + 1e-9)

    def place(x: float, y: float) -> tuple[int, int]:
        height = (y - low) / (high - low)
        return round(_LEFT + x / widest * (_RIGHT - _LEFT)), round(_BOTTOM - height * (_BOTTOM - _TOP))

    def text(x: float, y: float, words: str, more: str = 'text-anchor="middle"') -> str:
        return f'<text x="{x}" y="{y}" {more}>{escape(words)}</text>'

    parts = ['<rect width="620" height="320" fill="white"/>']
    for value in range(low, high + 1, 5):
        y = place(0, value)[1]
        parts += [f'<path d="M{_LEFT} {y}H{_RIGHT}" stroke="#ddd"/>', text(_LEFT - 16, y + 4, str(value))]
    parts += [text(place(x, low)[0], _BOTTOM + 18, f"{x:.0f}") for x, _ in next(iter(curves.values()))]
    parts.append(text((_LEFT + _RIGHT) / 2, _BOTTOM + 40, across))
    parts.append(text(-(_TOP + _BOTTOM) / 2, 18, up, 'text-anchor="middle" transform="rotate(-90)"'))
    for (name, curve), colour in zip(curves.items(), _COLOURS, strict=False):
        path = " ".join("{},{}".format(*place(*point)) for point in curve)
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        x, y = place(*curve[-1])
        parts.append(text(x + 8, y + 4, name, f'fill="{colour}"'))
    font = 'font-family="sans-serif" font-size="13"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 620 320" {font}>'
    return "\n".join([opening, *parts, "</svg>\n"])
