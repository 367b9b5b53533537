"""The home page of the app and of the site, and the bar above each of their activities."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from zodiak.charts.dice_faces import die_face
from zodiak.core.language import LANGUAGES, _, language, speaking
from zodiak.core.markup import Content, Html, tag
from zodiak.publish import pages
from zodiak.publish.activities import Activity, Kind

# The address of an activity, from its path.
Linker = Callable[[str], str]
_THROW = ((4, 3), (6, 5), (8, 7), (10, 9), (20, 20))


def in_each_language(make: Callable[[], str]) -> dict[str, str]:
    """The home pages by file name. The index is in the language in use."""
    made = {}
    for code in LANGUAGES:
        with speaking(code):
            made[f"{code}.html"] = make()
    return {"index.html": made[f"{language()}.html"], **made}


def _other_languages(address: Callable[[str], str]) -> list[Html]:
    others = {code: name for code, name in LANGUAGES.items() if code != language()}
    return [tag("a", name, href=address(code), lang=code, hreflang=code) for code, name in others.items()]


def card(address: str, title: str, about: str, picture: Content = None) -> Html:
    words = tag("span", tag("b", title), tag("small", about) if about else None)
    return tag("li", tag("a", picture, words, href=address))


def home_page(offered: Sequence[Activity], link: Linker, notice: Content, more_tools: Content = None) -> str:
    def section(kind: Kind, title: str, about: str, more: Content = None) -> Html:
        chosen = [activity for activity in offered if activity.kind == kind]
        cards = []
        for number, activity in enumerate(chosen, 1):
            die = tag("span", die_face(6, number), aria_hidden="true") if kind == "lesson" else None
            name = f"{number}. {activity.title}" if die else activity.title
            cards.append(card(link(activity.path()), name, activity.about, die))
        return tag("section", tag("h2", title), tag("p", about) if about else None, tag("ul", cards, more))

    header = tag(
        "header",
        tag("div", tag("h1", "zodiak"), tag("p", _("Roll the dice, then find their exact chances."))),
        tag("div", (die_face(*die) for die in _THROW), class_="throw", aria_hidden="true"),
        tag("nav", _other_languages(lambda code: f"{code}.html")),
    )
    main = tag(
        "main",
        section("lesson", _("Lessons"), _("Predict, experiment, then check. About 50 minutes each.")),
        section("arena", _("Arenas"), _("Fight the computer or a friend, with the odds beside you.")),
        section("tool", _("Tools"), "", more_tools),
        tag("aside", notice),
        tag("footer", pages.credit()),
    )
    return pages.page("zodiak", tag("div", header, main, class_="zk home"), style="home.css")


def bar_button(label: str, action: str, **attributes: str) -> Html:
    return tag("button", label, type="button", data_do=action, **attributes)


def bar(
    activity: Activity, root: str, link: Linker, warning: str, button: Content = None, below: Content = None
) -> Html:
    """The way home, the other language, and a download of what the pupil did. `root` is the home's folder."""
    links = tag("a", "← ", _("Home"), href=f"{root}{language()}.html")
    others = _other_languages(lambda code: link(activity.path(code)))
    return tag(
        "nav",
        tag("div", links, others, tag("span", button, bar_button(_("Download my work"), "work"))),
        below,
        tag("p", warning),
        id="zodiak-bar",
        lang=language(),
        data_name=activity.name,
        data_title=activity.title,
    )
