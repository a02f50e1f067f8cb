"""Runs id3 in a scratch folder, and opens its pages from there in Chromium."""

import csv
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

DATA = Path(__file__).resolve().parents[2] / "data"


def start_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("--headless", "--disable-gpu", "--disable-quic", "--disable-dev-shm-usage", "--lang=en-US",
                 "--disable-background-networking", "--disable-component-update", "--disable-sync",
                 "--host-resolver-rules=MAP * ~NOTFOUND"):
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # without which it refuses to run as root
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class PageTest(unittest.TestCase):
    """Each test also checks that the console stayed empty, and that the page asked for nothing."""

    @classmethod
    def setUpClass(cls):
        cls.browser = start_chromium()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.opened = set()
        self.set_width(1280)
        self.emulate()

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertEqual(self.requests(), self.opened)

    def requests(self):
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        asked = {event["params"]["request"]["url"] for event in events
                 if event["method"] == "Network.requestWillBeSent"
                 and event["params"]["documentURL"].startswith("file:")}
        return {url for url in asked if not url.startswith("data:")}

    def id3(self, *arguments):
        run = subprocess.run([os.environ["ID3"], *map(str, arguments)], cwd=self.folder, capture_output=True,
                             encoding="utf-8", check=False)
        self.assertEqual(run.returncode, 0, run.stderr)
        return run.stdout

    def write_table(self, name, rows):
        with open(self.folder / name, "w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0].keys())
            writer.writeheader()
            writer.writerows(rows)

    def open_report(self, *arguments):
        page = self.folder / f"page{len(self.opened)}.html"
        self.id3(*arguments, "--report", page)
        self.opened.add(page.as_uri())
        self.browser.get(page.as_uri())
        # On a busy machine, get() can return with only a part of a long page parsed.
        WebDriverWait(self.browser, 60).until(lambda browser: browser.execute_script(
            "return location.href === arguments[0] && document.readyState === 'complete'", page.as_uri()))

    def set_width(self, width):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                     {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})

    def emulate(self, media="screen", scheme="light", scripts=True):
        self.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "media": media, "features": [{"name": "prefers-color-scheme", "value": scheme}]})

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def find_all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent.trim())", selector)
