"""usage: screenshot.py ID3   Remakes docs/report.png, from the command in docs/reports.md."""

import base64
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from selenium.webdriver.common.by import By

from browser import DATA, start_chromium

DOCS = DATA.parent / "docs"
WIDTH = 1180


def main() -> None:
    manual = (DOCS / "reports.md").read_text(encoding="utf-8")
    command = re.findall(r"^id3 (train .*)$", manual, re.MULTILINE)[0].split()
    with tempfile.TemporaryDirectory() as folder, start_chromium() as browser:
        Path(folder, "data").symlink_to(DATA)
        subprocess.run([os.path.abspath(sys.argv[1]), *command], cwd=folder, stdout=subprocess.DEVNULL, check=True)
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                {"width": WIDTH, "height": 3000, "deviceScaleFactor": 1, "mobile": False})
        browser.execute_cdp_cmd("Emulation.setScrollbarsHidden", {"hidden": True})
        browser.get(Path(folder, command[-1]).as_uri())
        for field, key in zip(browser.find_elements(By.CSS_SELECTOR, "#row select"), "2FA"):
            field.send_keys(key)
        bottom = browser.find_element(By.ID, "plots").rect["y"] - 1
        shot = browser.execute_cdp_cmd("Page.captureScreenshot",
                                       {"clip": {"x": 0, "y": 0, "width": WIDTH, "height": bottom, "scale": 1}})
    (DOCS / "report.png").write_bytes(base64.b64decode(shot["data"]))


if __name__ == "__main__":
    main()
