"""HTML in which every plain string is text. Only `Html` passes through unescaped."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import TypeAlias

from zodiak.core.language import say

Content: TypeAlias = "str | int | Iterable[Content] | None"
_VOID = {"br", "hr", "img", "input", "meta"}
# Maths renderers pair dollar signs within one text node, and skip these classes.
NO_MATHS = "tex2jax_ignore mathjax_ignore"


class Html(str):
    def _repr_html_(self) -> str:
        return str(self)


def join(*children: Content) -> Html:
    parts: list[str] = []
    for child in children:
        if isinstance(child, Html):
            parts.append(child)
        elif isinstance(child, str):
            parts.append(escape(say(child)))
        elif isinstance(child, int):
            parts.append(str(child))
        elif child is not None:
            parts.append(join(*child))
    return Html("".join(parts))


def tag(name: str, /, *children: Content, **attributes: str | float | None) -> Html:
    """`tag("p", "text", class_="note", data_id=3)`. An attribute that is None or False is left out."""
    opening = name
    for key, value in attributes.items():
        if value is not None and value is not False:
            text = "" if value is True else f"{value:.6g}" if isinstance(value, float) else value
            shown = say(text) if isinstance(text, str) else str(text)
            opening += f' {key.rstrip("_").replace("_", "-")}="{escape(shown)}"'
    if name in _VOID:
        return Html(f"<{opening}>")
    return Html(f"<{opening}>{join(*children)}</{name}>")
