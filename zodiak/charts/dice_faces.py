"""Dice drawn as dice: the outline tells the size, and the face is on it."""

from __future__ import annotations

from zodiak.core.language import _
from zodiak.core.markup import Html, tag

# An outline, the edges of the face on top, and the height of the figure, in a box of 48.
_SHAPES = {
    4: ("M24 3 46 43H2Z", "", 32),
    8: ("M24 1 47 24 24 47 1 24Z", "M8 31H40", 23),
    10: ("M24 1 46 20 44 30 24 47 4 30 2 20Z", "M24 1 38 30 24 38 10 30ZM38 30H44M10 30H4M24 38V47", 25),
    12: (
        "M24 2 46 18 38 45H10L2 18Z",
        "M24 10 38 20 33 38H15L10 20ZM24 2V10M46 18 38 20M38 45 33 38M10 45 15 38M2 18 10 20",
        26,
    ),
    20: (
        "M24 1 44 12V36L24 47 4 36V12Z",
        "M24 7 41 36H7ZM24 1V7M4 12 24 7 44 12M4 12 7 36 24 47 41 36 44 12",
        28,
    ),
}
_CUBE = ("M12 5H36Q43 5 43 12V36Q43 43 36 43H12Q5 43 5 36V12Q5 5 12 5Z", "", 25)
_ROUND = ("M24 3A21 21 0 1 0 24.01 3Z", "M24 7A17 17 0 1 0 24.01 7Z", 25)
# Places on a grid of three by three.
_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


def die_name(sides: int, face: int | None) -> str:
    return f"d{sides}" if face is None else _("d{sides} showing {face}").format(sides=sides, face=face)


def die_face(sides: int, face: int | None) -> Html:
    outline, edges, height = _CUBE if sides == 6 else _SHAPES.get(sides, _ROUND)
    if sides == 6 and face in _PIPS:
        pips = (tag("circle", cx=14 + 10 * (p % 3), cy=14 + 10 * (p // 3), r=3.6) for p in _PIPS[face])
        mark = tag("g", pips, class_="zk-pips")
    else:
        shown = f"d{sides}" if face is None else str(face)
        size = 13 if face is None or len(shown) > 2 else 17 if len(shown) == 2 else 21
        mark = tag(
            "text", shown, x=24, y=height, font_size=size, class_="zk-unrolled" if face is None else None
        )
    return tag(
        "svg",
        tag("title", die_name(sides, face)),
        tag("path", d=outline, class_="zk-body"),
        tag("path", d=edges, class_="zk-edges") if edges else None,
        mark,
        viewBox="0 0 48 48",
        class_="zk-die",
        role="img",
    )
