"""Markdown to HTML, with its maths as MathML, which browsers draw without any script."""

from __future__ import annotations

import base64
import mimetypes
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote
from xml.etree import ElementTree

import mistune
from latex2mathml.converter import convert_to_element

from zodiak.core.errors import ZodiakError
from zodiak.core.files import read_bytes
from zodiak.core.language import _
from zodiak.core.markup import Html

# Code comes first so that dollar signs inside it are left alone.
_MATHS = re.compile(
    r"(?P<code>```.*?```|`[^`\n]*`|\\\$)|\$\$(?P<block>.+?)\$\$|\$(?P<inline>(?:[^$\n]|\n(?!\n))+?)\$",
    re.DOTALL,
)
_HELD = "\ue000{}\ue001"
_IMAGE = re.compile(r"""(!\[[^\]]*\]\(\s*|<img\b[^>]*?\bsrc=["'])([^)"'\s]+)""")


def maths(latex: str, *, block: bool) -> Html:
    try:
        element = convert_to_element(latex.strip(), display="block" if block else "inline")
    except Exception as error:
        raise ZodiakError(
            _("This formula cannot be read: {formula}").format(formula=latex.strip()[:80])
        ) from error
    # The converter leaves its character references as text, which serialising escapes once more.
    return Html(re.sub(r"&amp;(#x[0-9A-Fa-f]+;)", r"&\1", ElementTree.tostring(element, encoding="unicode")))


def with_images_inside(markdown: str, folder: Path, attachments: Mapping[str, Any]) -> str:
    """Each image's address replaced by its content."""

    def inlined(found: re.Match[str]) -> str:
        address = unquote(found[2])
        if address.startswith("data:"):
            return found[0]
        if attached := attachments.get(address.removeprefix("attachment:")):
            kind, content = next(iter(attached.items()))
        elif "//" in address:
            problem = _("The image {address} is on the web. Save it beside the notebook, and use that file.")
            raise ZodiakError(problem.format(address=address))
        else:
            kind, content = (
                mimetypes.guess_type(address)[0],
                base64.b64encode(read_bytes(folder / address)).decode(),
            )
        return f"{found[1]}data:{kind};base64,{''.join(content.split())}"

    return _IMAGE.sub(inlined, markdown)


def markdown_html(markdown: str) -> Html:
    formulas: list[str] = []

    def held(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        formulas.append(maths(found["block"] or found["inline"], block=bool(found["block"])))
        return _HELD.format(len(formulas) - 1)

    renderer = mistune.HTMLRenderer(escape=False, allow_harmful_protocols=["data:image/"])
    html = str(
        mistune.create_markdown(renderer=renderer, plugins=["table", "strikethrough"])(
            _MATHS.sub(held, markdown)
        )
    )
    return Html(re.sub(_HELD.format(r"(\d+)"), lambda found: formulas[int(found[1])], html))
