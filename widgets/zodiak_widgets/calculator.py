"""`Calculator`: forms whose results follow as the user types."""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping, Sequence
from typing import Any, NamedTuple

from zodiak.core.errors import ZodiakError
from zodiak.core.fields import Field, Values, unknown_setting
from zodiak.core.markup import Content, Html, tag
from zodiak.core.work import Work
from zodiak_widgets.blocks import Block, blocks_html
from zodiak_widgets.controls import note, stack, tabs
from zodiak_widgets.forms import Form
from zodiak_widgets.panel import Action, Panel


class Page(NamedTuple):
    """`compute` takes the fields' values and returns blocks. A slow one is a Work generator."""

    title: str
    fields: Sequence[Field]
    compute: Callable[[Values], Sequence[Block] | Work[Sequence[Block]]]
    intro: str = ""


class Calculator(Panel):
    """One tab a page. `values` replace the defaults of the fields with those keys."""

    def __init__(self, title: str, pages: Sequence[Page], values: Mapping[str, Any] | None = None) -> None:
        given = dict(values or {})
        keys = [field.key for page in pages for field in page.fields]
        if unknown := given.keys() - keys:
            raise unknown_setting(min(unknown), keys)
        super().__init__()
        self._title, self._pages, self._index = title, pages, 0
        self._forms = [
            Form(p.fields, {f.key: given[f.key] for f in p.fields if f.key in given}) for p in pages
        ]
        self._results, self._fresh = Html(), False
        self._open()

    def _work(self) -> Work[None]:
        self._fresh = False
        return self._computing(self._pages[self._index], self._forms[self._index])

    def _computing(self, page: Page, form: Form) -> Work[None]:
        if (values := form.read()) is None:
            return
        try:
            found = page.compute(values)
            self._results = blocks_html((yield from found) if isinstance(found, Generator) else found)
            self._fresh = True
        except ZodiakError as error:
            form.blame(error)

    def _tabs(self) -> Content:
        titles = {str(index): page.title for index, page in enumerate(self._pages)}
        return tabs("page", titles, str(self._index)) if len(titles) > 1 else None

    def _body(self) -> Content:
        page, form = self._pages[self._index], self._forms[self._index]
        # Results of other inputs fade while new ones are on their way, and go when none are.
        shown = self._results if self._fresh or self._job else None
        results = tag("div", shown, class_=None if self._fresh else "zk-stale", aria_live="polite")
        return stack(note(page.intro), form.html(), results, classes="zk-content")

    def _picture(self) -> Content:
        form = self._forms[self._index]
        if form.problems:
            raise ZodiakError(next(iter(form.problems.values())))
        return stack(form.picture(), self._results, classes="zk-content")

    def _on_page(self, action: Action) -> None:
        self._index, self._results = int(action.value), Html()
        self._restart()

    def _on_type(self, action: Action) -> None:
        if action.name in (typed := self._forms[self._index].typed):
            typed[action.name] = action.value
            self._restart()
