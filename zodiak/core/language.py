"""English and French. Texts are written in English and looked up in `zodiak/locale/fr/*.po`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from zodiak.core.errors import ZodiakError

if TYPE_CHECKING:
    from gettext import NullTranslations

LANGUAGES = {"en": "English", "fr": "Français"}
_chosen: str | None = None


@cache
def _system_language() -> str:
    for name in ("ZODIAK_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if setting := os.environ.get(name):
            return "fr" if setting.lower().startswith("fr") else "en"
    if sys.platform == "win32":
        import ctypes

        french_id = 0x0C
        return "fr" if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0xFF == french_id else "en"
    return "en"


def language() -> str:
    """The language in use: "en" or "fr"."""
    return _chosen or _system_language()


def set_language(code: str | None) -> None:
    """Speak "en" or "fr" from now on. None goes back to the system's language."""
    global _chosen
    if code is not None and code not in LANGUAGES:
        raise ZodiakError(_("Unknown language {code}: choose en or fr.").format(code=repr(code)))
    _chosen = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = _chosen
    set_language(code)
    try:
        yield
    finally:
        set_language(before)


@cache
def _translations(code: str) -> NullTranslations:
    from gettext import GNUTranslations
    from io import BytesIO
    from pathlib import Path

    from babel.messages import Catalog, mofile, pofile

    # Compiled in memory, so that no generated file can fall behind its source.
    merged = Catalog(locale=code, fuzzy=False)
    for path in sorted((Path(__file__).parent.parent / "locale" / code).glob("*.po")):
        with path.open("rb") as file:
            for message in pofile.read_po(file, locale=code):
                if message.id:
                    merged[message.id] = message
    compiled = BytesIO()
    mofile.write_mo(compiled, merged)
    compiled.seek(0)
    return GNUTranslations(compiled)


def _(text: str) -> str:
    code = language()
    return str(text) if code == "en" or not text else _translations(code).gettext(str(text))


def pgettext(context: str, text: str) -> str:
    """Translate a text whose French depends on the game, such as "Health"."""
    code = language()
    return str(text) if code == "en" else _translations(code).pgettext(context, str(text))


def ngettext(singular: str, plural: str, count: int) -> str:
    code = language()
    if code == "en":
        return singular if count == 1 else plural
    return _translations(code).ngettext(singular, plural, count)


class Word(str):
    """An English text that `say` translates. Plain strings, which may be the user's, never are."""

    context: str | None = None


def N_(text: str) -> Word:
    """Mark a constant now, to be translated when it is shown."""
    return Word(text)


def NP_(context: str, text: str) -> Word:
    word = Word(text)
    word.context = context
    return word


def say(text: str) -> str:
    if not isinstance(text, Word):
        return text
    return pgettext(text.context, text) if text.context else _(text)


def spellings(text: str) -> set[str]:
    """The text in every language, folded, for matching what a user typed."""
    found = set()
    for code in LANGUAGES:
        with speaking(code):
            found.add(fold(say(text)))
    return found


def fold(text: str) -> str:
    """Lower case, without accents or stray spaces."""
    from unicodedata import category, normalize

    letters = (c for c in normalize("NFKD", text.replace("’", "'")) if category(c) not in ("Mn", "Cf"))
    return " ".join("".join(letters).casefold().split())


def listed(items: list[str]) -> str:
    """ "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return _("{first} and {last}").format(first=", ".join(items[:-1]), last=items[-1])
