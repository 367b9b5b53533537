"""Voilà with the kit's home page and template. `zodiak app` runs this module on a folder of `app_files`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from tornado.web import RequestHandler, StaticFileHandler
from traitlets import Bool
from traitlets.config import Config
from voila.app import Voila


def _set_token(handler: RequestHandler, **_launch: Any) -> None:
    """Reading the token sets its cookie, without which a closing page cannot stop its kernel."""
    _token = handler.xsrf_token


_SETTINGS: dict[str, Any] = {
    "VoilaConfiguration": {
        "prelaunch_hook": _set_token,
        "template": "zodiak",
        # Voilà's own templates fetch a font from the web.
        "allow_template_override": "NO",
        "extension_denylist": [
            "@jupyterlite/pyodide-kernel-extension",
            "@voila-dashboards/jupyterlab-preview",
        ],
    },
    # A tablet that is switched off never says that its page has closed.
    "MappingKernelManager": {"cull_idle_timeout": 1800},
}


class _Home(StaticFileHandler):
    def set_extra_headers(self, path: str) -> None:
        # The next run may be in another language.
        self.set_header("Cache-Control", "no-cache")


class App(Voila):  # type: ignore[misc]
    local_only = Bool(False, help="Refuse pages asked for under any name but this machine's own.").tag(
        config=True
    )

    def init_settings(self) -> dict[str, Any]:
        return {**super().init_settings(), "allow_remote_access": not self.local_only}

    def init_handlers(self) -> list[Any]:
        home = r"/(|\w+\.html)", _Home, {"path": self.root_dir, "default_filename": "index.html"}
        return [home, *super().init_handlers()]


if __name__ == "__main__":
    templates = str(Path(__file__).parent / "assets")
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [templates, os.environ.get("JUPYTER_PATH")]))
    App.launch_instance(config=Config(_SETTINGS))
