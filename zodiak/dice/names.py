"""A result asked about by name."""

from __future__ import annotations

import re
from typing import Any

from zodiak.core.errors import ZodiakError
from zodiak.core.language import _, fold, spellings
from zodiak.dice.laws import Finite, Law


def known_as(law: Law, value: Any) -> Any:
    """The result that a text names, in any case and either language. Anything else is left as it is."""
    if not isinstance(value, str):
        return value
    results = (law.order or law.weights) if isinstance(law, Finite) else ()
    if value in results:
        return value
    names = [result for result in results if isinstance(result, str)]
    if not names and re.fullmatch(r"\s*[+-]?\d+\s*", value):
        raise ZodiakError(_("Write the result {value} without quotes.").format(value=value.strip()[:40]))
    return next((name for name in names if fold(value) in spellings(name)), value)
