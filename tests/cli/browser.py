"""Headless browsers: Chromium over WebDriver, and Firefox over Marionette, which carries the same commands."""

import base64
import json
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
import unittest
import urllib.request
from pathlib import Path

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1100,900",
]

needs_chromium = unittest.skipUnless(shutil.which("chromedriver"), "chromedriver is not installed")
needs_firefox = unittest.skipUnless(shutil.which("firefox-esr"), "firefox-esr is not installed")

DOWN, UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}


def cleanup_of(owner):
    """A browser lasts as long as a test, or a class of tests."""
    return owner.addClassCleanup if isinstance(owner, type) else owner.addCleanup


class Commands:
    """A place is a selector, for the middle of that element, or a pixel of the window."""

    def open(self, url):
        self.command("Navigate", "/url", {"url": url})

    def value(self, expression):
        return self.command("ExecuteScript", "/execute/sync", {"script": f"return {expression}", "args": []})

    def element(self, selector):
        found = self.command("FindElement", "/element", {"using": "css selector", "value": selector})
        return next(iter(found.values()))

    def click(self, selector):
        name = self.element(selector)
        self.command("ElementClick", f"/element/{name}/click", {"id": name})

    def type(self, selector, text):
        """In place of what the field holds."""
        name = self.element(selector)
        self.value(f"[document.querySelector({json.dumps(selector)})].forEach((it) => [it.focus(), it.select()])")
        self.command("ElementSendKeys", f"/element/{name}/value", {"id": name, "text": text})

    def box(self, selector):
        return self.value(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()")

    def pixel(self, place):
        if not isinstance(place, str):
            return place
        box = self.box(place)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def towards(self, place, duration=0):
        x, y = map(round, self.pixel(place))
        return {"type": "pointerMove", "x": x, "y": y, "duration": duration}

    def act(self, *devices):
        self.command("PerformActions", "/actions", {"actions": devices})

    def point(self, pointer, *sequences):
        """With a "mouse", or by "touch" with a finger for each sequence of actions."""
        device = {"type": "pointer", "parameters": {"pointerType": pointer}}
        self.act(*({**device, "id": f"{pointer}{i}", "actions": actions} for i, actions in enumerate(sequences)))

    def drag(self, source, target, pointer="mouse"):
        self.point(pointer, [self.towards(source), DOWN, self.towards(target, 100), UP])

    def double_click(self, place):
        self.point("mouse", [self.towards(place), DOWN, UP, DOWN, UP])

    def scroll(self, place, amount):
        turn = self.towards(place) | {"type": "scroll", "deltaX": 0, "deltaY": amount}
        self.act({"type": "wheel", "id": "wheel", "actions": [turn]})

    def press(self, key):
        actions = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self.act({"type": "key", "id": "keys", "actions": actions})


def driver_port(later):
    # chromedriver takes a port that is free in IPv6, and exits if another test holds it in IPv4.
    for _ in range(5):
        driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
        later(driver.communicate)
        later(driver.terminate)
        for line in driver.stdout:
            if match := re.search(r"successfully on port (\d+)", line):
                return match[1]
    raise RuntimeError("chromedriver does not start")


class Browser(Commands):
    def __init__(self, owner):
        later = cleanup_of(owner)
        self.url = f"http://127.0.0.1:{driver_port(later)}/session"
        options = {"args": FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else [])}
        capabilities = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "ALL"}}
        self.url += "/" + self.send("", {"capabilities": {"alwaysMatch": capabilities}})["sessionId"]
        later(self.send, "", None, "DELETE")

    def send(self, path, body, method=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, {"Content-Type": "application/json"}, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120) as reply:
            return json.load(reply)["value"]

    def command(self, name, path, body):
        return self.send(path, body)

    def errors(self):
        return [entry["message"] for entry in self.send("/se/log", {"type": "browser"}) if entry["level"] == "SEVERE"]

    def picture(self):
        return base64.b64decode(self.send("/screenshot", None))

    def emulate(self, width=1100, height=800, **media):
        """A screen, and media features such as prefers_color_scheme="dark"."""
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        features = [{"name": name.replace("_", "-"), "value": value} for name, value in media.items()]
        for name, params in [("setDeviceMetricsOverride", screen), ("setEmulatedMedia", {"features": features})]:
            self.send("/goog/cdp/execute", {"cmd": f"Emulation.{name}", "params": params})


class Firefox(Commands):
    def __init__(self, owner):
        later = cleanup_of(owner)
        profile = Path(tempfile.mkdtemp(prefix="nearhit firefox "))
        later(shutil.rmtree, profile, ignore_errors=True)
        # It takes any free port, and may reach nothing but this machine.
        settings = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0}
        lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items()]
        (profile / "user.js").write_text("".join(lines))
        words = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        firefox = subprocess.Popen(words, env={**os.environ, "HOME": str(profile)}, **quiet)
        later(firefox.wait)
        later(firefox.terminate)
        port, deadline = profile / "MarionetteActivePort", time.monotonic() + 180
        while not (port.exists() and port.read_text()):
            if firefox.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("Firefox did not start")
            time.sleep(0.1)
        connection = socket.create_connection(("127.0.0.1", int(port.read_text())), 180)
        later(connection.close)
        self.stream = connection.makefile("rwb")
        later(self.stream.close)
        self.receive()
        self.command("NewSession", "", {})

    def receive(self):
        digits = b""
        while (byte := self.stream.read(1)).isdigit():
            digits += byte
        return json.loads(self.stream.read(int(digits)))

    def command(self, name, path, body):
        data = json.dumps([0, 0, f"WebDriver:{name}", body]).encode()
        self.stream.write(b"%d:%s" % (len(data), data))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise RuntimeError(f"{name}: {error['message']}")
        return result and result.get("value")

    def picture(self):
        return base64.b64decode(self.command("TakeScreenshot", "", {"full": False}))
