"""Reads a widget's page and acts on it as the browser would."""

import html
import json
import re
from html.parser import HTMLParser


class _Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = []

    def handle_starttag(self, tag, attributes):
        control = {**dict(attributes), "tag": tag}
        if "data-action" in control and "disabled" not in control:
            self.found.append({**control, "options": []})
        elif tag == "option" and self.found:
            self.found[-1]["options"].append(control["value"])


def controls(widget):
    parser = _Controls()
    parser.feed(widget.html)
    return parser.found


def act(widget, action, value=None, name="", content=b""):
    widget._act(action, value, name, content)
    assert widget.error == ""
    widget.wait()
    assert widget.error == ""


def text(widget):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", widget.html)).split())


def figures(widget):
    return [json.loads(html.unescape(found)) for found in re.findall('data-figure="([^"]*)"', widget.html)]


def downloads(widget):
    sent = []
    widget.send = lambda message, _buffers=None: sent.append(message["download"]["text"])
    return sent


def monkey(widget, generator, clicks, typed=("", "3", "2d6", "x", "-1", "d4")):
    """Use controls at random, some from a page that is out of date, and never wait for the work."""
    pages = [controls(widget)]
    for _click in range(clicks):
        pages = [*pages[-2:], controls(widget)]
        control = generator.choice(generator.choice([pages[-1], pages[-1], pages[0]]))
        if control.get("type") == "file":
            continue
        if control["tag"] == "select":
            value = generator.choice(control["options"])
        elif control.get("type") == "checkbox":
            value = "checked" not in control
        elif control.get("type") == "range":
            value = str(generator.randint(int(control["min"]), int(control["max"])))
        else:
            value = (
                generator.choice(typed)
                if control["tag"] in ("input", "textarea")
                else control.get("data-value")
            )
        if control["data-action"] != "language":
            stamp = None if control in pages[-1] else "late"
            widget._act(control["data-action"], value, control.get("data-name") or "", stamp=stamp)
            assert "Something went wrong" not in widget.error, control
