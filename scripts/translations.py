"""Print .po entries for the texts that have no French yet, in the given files or folders.

python scripts/translations.py zodiak/games/marvel >> zodiak/locale/fr/marvel.po
"""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from babel.messages import Message, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

from zodiak.publish.notebooks import is_bilingual, is_translated

ROOT = Path(__file__).parent.parent
SOURCES = (ROOT / "zodiak", ROOT / "widgets", ROOT / "notebooks")
KEYWORDS = {**DEFAULT_KEYWORDS, "NP_": ((1, "c"), 2)}
# A context, and a text or its singular and plural.
Key = tuple[str | None, str | tuple[str, ...]]


def marked(paths: Iterable[Path] = SOURCES) -> dict[Key, Path]:
    found: dict[Key, Path] = {}
    for path in paths:
        for file in [path] if path.is_file() else sorted(path.rglob("*.py")):
            for _line, text, _comments, context in extract_from_file("python", file, KEYWORDS):
                found.setdefault((context, text), file)
        for file in sorted(path.rglob("*.ipynb")):
            notebook = json.loads(file.read_bytes())
            if is_bilingual(notebook) and ".ipynb_checkpoints" not in file.parts:
                found |= {
                    (None, "".join(c["source"])): file for c in filter(is_translated, notebook["cells"])
                }
    return found


def translated() -> Iterator[tuple[Key, Message, Path]]:
    for path in sorted((ROOT / "zodiak/locale/fr").glob("*.po")):
        with path.open("rb") as file:
            catalog = pofile.read_po(file, abort_invalid=True)
        for message in catalog:
            if message.id:
                text = message.id if isinstance(message.id, str) else tuple(message.id)
                yield (message.context, text), message, path


def entry(key: Key) -> str:
    context, text = key
    lines = [f"msgctxt {pofile.escape(context)}"] if context else []
    if isinstance(text, str):
        lines += [f"msgid {pofile.escape(text)}", 'msgstr ""']
    else:
        lines += [f"msgid {pofile.escape(text[0])}", f"msgid_plural {pofile.escape(text[1])}"]
        lines += ['msgstr[0] ""', 'msgstr[1] ""']
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    known = {key for key, _message, _path in translated()}
    for key in marked([Path(argument) for argument in sys.argv[1:]] or SOURCES):
        if key not in known:
            print(entry(key))
