"""A real JupyterLab on loopback, driven by Playwright."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat

SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command, port, folder, **environment):
    log = Path(folder) / ".server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            command, cwd=folder, env=os.environ | environment, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + 180
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield log
    finally:
        server.terminate()
        try:
            server.wait(20)
        except subprocess.TimeoutExpired:
            server.kill()


def private_jupyter(folder):
    """Environment variables that keep a server away from the user's own settings."""
    home = Path(folder) / ".jupyter"
    for name, values in SETTINGS.items():
        path = home / "settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    return {
        "JUPYTER_CONFIG_DIR": str(home),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
    }


class Lab:
    def __init__(self, folder, port, token):
        self.folder, self.url, self.token = Path(folder), f"http://127.0.0.1:{port}", token

    def notebook(self, *cells):
        name = f"{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
        nbformat.write(notebook, self.folder / name)
        return name

    def run(self, page, name):
        """Open a notebook alone on the page, and run all its cells."""
        page.goto(f"{self.url}/doc/workspaces/{secrets.token_hex(4)}/tree/{name}?token={self.token}")
        run_all(page)

    def stop_kernels(self, page):
        headers = {"Authorization": f"token {self.token}"}
        for session in page.request.get(f"{self.url}/api/sessions", headers=headers).json():
            page.request.delete(f"{self.url}/api/sessions/{session['id']}", headers=headers)


def command(page, name, **arguments):
    page.evaluate(
        "([name, args]) => jupyterapp.commands.execute(name, args).then(() => null)", [name, arguments]
    )


def run_all(page):
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'",
        timeout=180_000,
    )
    page.evaluate("jupyterapp.shell.collapseLeft()")
    command(page, "notebook:run-all-cells")


def settle(page, timeout=180_000):
    """Wait until every widget has finished its work and drawn its charts."""
    page.wait_for_function(
        """() => document.querySelector('.zk')
            && !document.querySelector('.zk-progress:not(.zk-idle)')
            && [...document.querySelectorAll('.zk-plot')].every(p => p.drawn?.endsWith(p.dataset.figure))""",
        timeout=timeout,
    )


@contextmanager
def jupyter_lab(folder, **environment):
    port, token = free_port(), secrets.token_hex(16)
    options = ["--no-browser", "--allow-root", "--expose-app-in-browser", "--ip=127.0.0.1", f"--port={port}"]
    options += ["--LabApp.extension_manager=readonly"]
    environment |= {"JUPYTER_TOKEN": token, **private_jupyter(folder)}
    with serving([sys.executable, "-m", "jupyterlab", *options], port, folder, **environment):
        yield Lab(folder, port, token)
