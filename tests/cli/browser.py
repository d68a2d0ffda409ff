"""Headless Chromium, driven over WebDriver."""

import base64
import json
import os
import re
import shutil
import subprocess
import unittest
import urllib.request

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


class Browser:
    def __init__(self, test):
        driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
        test.addCleanup(driver.communicate)
        test.addCleanup(driver.terminate)
        port = next(match for line in driver.stdout if (match := re.search(r"successfully on port (\d+)", line)))[1]
        self.url = f"http://127.0.0.1:{port}/session"
        options = {"args": FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else [])}
        capabilities = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "ALL"}}
        self.url += "/" + self.send("", {"capabilities": {"alwaysMatch": capabilities}})["sessionId"]
        test.addCleanup(self.send, "", None, "DELETE")

    def send(self, path, body, method=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, {"Content-Type": "application/json"}, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120) as reply:
            return json.load(reply)["value"]

    def open(self, url):
        self.send("/url", {"url": url})

    def value(self, expression):
        return self.send("/execute/sync", {"script": f"return {expression}", "args": []})

    def errors(self):
        return [entry["message"] for entry in self.send("/se/log", {"type": "browser"}) if entry["level"] == "SEVERE"]

    def picture(self):
        return base64.b64decode(self.send("/screenshot", None))

    def element(self, selector):
        return self.send("/element", {"using": "css selector", "value": selector})

    def click(self, selector):
        [name] = self.element(selector).values()
        self.send(f"/element/{name}/click", {})

    def drag(self, source, target, pointer):
        """From the middle of one element to that of another, with a "mouse" or by "touch"."""
        start, end = ({"type": "pointerMove", "origin": self.element(it), "x": 0, "y": 0} for it in (source, target))
        actions = [
            start,
            {"type": "pointerDown", "button": 0},
            end | {"duration": 100},
            {"type": "pointerUp", "button": 0},
        ]
        device = {"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}, "actions": actions}
        self.send("/actions", {"actions": [device]})

    def press(self, key):
        actions = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self.send("/actions", {"actions": [{"type": "key", "id": "keys", "actions": actions}]})
