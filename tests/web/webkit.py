"""Debian's WebKitGTK has Safari's engine. Its driver serves one browser at a time, and needs a screen."""

import os
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx

from tests.browser import PATIENCE_MS
from tests.web.webdriver import DrivenWindow, eventually

_NOTE_ERRORS = """() => {
    const note = (text) => sessionStorage.setItem("error", text);
    window.onerror = note;
    window.onunhandledrejection = (event) => note(event.reason);
}"""


@contextmanager
def _process(command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def running(driver, xvfb, home):
    """Yields a way to open a link in a browser of its own."""
    with ExitStack() as stack:

        def opened(link, size):
            # Each has its own screen, so that no window covers another or takes its keys.
            command = [xvfb, "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
            screen = stack.enter_context(_process(command, stdout=subprocess.PIPE, text=True))
            settings = {
                "PATH": os.environ["PATH"],
                "HOME": str(home),
                "DISPLAY": f":{screen.stdout.readline().strip()}",
            }
            settings |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
            with socket.create_server(("127.0.0.1", 0)) as probe:
                port = probe.getsockname()[1]
            command = [driver, "--host=127.0.0.1", f"--port={port}"]
            stack.enter_context(_process(command, env=settings, stdout=subprocess.DEVNULL))
            line = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=2 * PATIENCE_MS / 1000)
            window = WebKitWindow(stack.enter_context(line))
            stack.callback(window.send, "DELETE", "")
            window.send("POST", "/window/rect", **size)
            window.send("POST", "/url", url=link)
            return window

        yield opened


class WebKitWindow(DrivenWindow):
    def __init__(self, line):
        self._line, self._session = line, ""
        eventually(self._listens, "its driver")
        self._session = "/" + self.send("POST", "", capabilities={})["sessionId"]

    def _listens(self):
        with suppress(httpx.TransportError):
            return self._line.get("/status").is_success
        return False

    def send(self, method, path, **body):
        answer = self._line.request(method, f"/session{self._session}{path}", json=body if method == "POST" else None)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def call(self, function, *texts):
        """Give the function's result, or None if it was cut short by a reload. From then on, errors are noted."""
        with suppress(AssertionError):
            script = f"({_NOTE_ERRORS})(); return ({function})(...arguments)"
            return self.send("POST", "/execute/sync", script=script, args=texts)
        return None

    def perform(self, source):
        self.send("POST", "/actions", actions=[source])

    def origin_of(self, found):
        return found

    def reload(self):
        self.send("POST", "/refresh")

    @property
    def error(self):
        return self.call("() => sessionStorage.getItem('error')")
