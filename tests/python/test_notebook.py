"""Two reports on one page, as a notebook puts them, in Chromium."""

import sys

import pytest
from conftest import ROOT
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import id3_rules as id3

sys.path.append(str(ROOT / "tests" / "browser"))
from browser import start_chromium  # noqa: E402


@pytest.fixture
def browser():
    with start_chromium() as chromium:
        yield chromium


def test_two_models_disturb_neither_each_other_nor_the_notebook(browser, tmp_path):
    hostile = '"><script>top.document.title = "taken"</script>'
    models = [id3.train({"sky": ["rain", "sun"] * 5, hostile: answers * 5}) for answers in (["in", "out"], ["A", "B"])]
    page = tmp_path / "notebook.html"
    page.write_text("<!DOCTYPE html><meta charset=utf-8><title>mine</title><h1>Notes</h1>"
                    + "".join(model._repr_html_() for model in models), encoding="utf-8")
    browser.get(page.as_uri())

    def find_in(frame, selector):
        browser.switch_to.default_content()
        browser.switch_to.frame(frame)
        return WebDriverWait(browser, 60).until(lambda _: browser.find_element(By.CSS_SELECTOR, selector))

    find_in(0, "#row select").send_keys("sun")
    find_in(1, "#row select").send_keys("rain")
    browser.execute_script("arguments[0].click()", find_in(0, 'nav a[href="#read"]'))
    assert find_in(0, ":target").get_attribute("id") == "read"
    for frame, answer in enumerate(["out", "A"]):
        assert answer in find_in(frame, "tr.lit").get_attribute("textContent")
        assert hostile in find_in(frame, "h1").get_attribute("textContent")

    browser.switch_to.default_content()
    assert (browser.title, browser.current_url) == ("mine", page.as_uri())
    assert browser.find_element(By.TAG_NAME, "h1").value_of_css_property("font-size") == "32px"
    assert browser.get_log("browser") == []
