"""Print .po entries for the texts that have no French yet, in the given files or folders.

python scripts/translations.py zodiak/games/marvel >> zodiak/locale/fr/marvel.po
"""

import ast
import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from babel.messages import Message, pofile

from zodiak.publish.notebooks import is_bilingual, is_translated, source_of

ROOT = Path(__file__).parent.parent
SOURCES = (ROOT / "zodiak", ROOT / "widgets", ROOT / "notebooks")
# How many of each marker's first arguments are texts, and whether the first is a context.
MARKERS = {"_": (1, False), "N_": (1, False), "ngettext": (2, False), "pgettext": (2, True), "NP_": (2, True)}
# A context, and a text or its singular and plural.
Key = tuple[str | None, str | tuple[str, ...]]


def marked_in(source: str) -> Iterator[Key]:
    # Not Babel's extractor, which misses calls inside f-strings before Python 3.12.
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in MARKERS:
            count, has_context = MARKERS[node.func.id]
            texts = [str(text.value) for text in node.args[:count] if isinstance(text, ast.Constant)]
            if len(texts) == count:
                yield (
                    (texts[0], texts[1]) if has_context else (None, texts[0] if count == 1 else tuple(texts))
                )


def marked(paths: Iterable[Path] = SOURCES) -> dict[Key, Path]:
    found: dict[Key, Path] = {}
    for path in paths:
        for file in [path] if path.is_file() else sorted(path.rglob("*.py")):
            for key in marked_in(file.read_text(encoding="utf-8")):
                found.setdefault(key, file)
        for file in sorted(path.rglob("*.ipynb")):
            notebook = json.loads(file.read_bytes())
            if is_bilingual(notebook) and ".ipynb_checkpoints" not in file.parts:
                found |= {(None, source_of(c)): file for c in filter(is_translated, notebook["cells"])}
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
