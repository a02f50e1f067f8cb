"""The page as a reader uses it: by mouse and keyboard, on a phone, in the dark, on paper and without scripts."""

import random
import re
import string

from selenium.webdriver.common.keys import Keys

from browser import DATA, PageTest

TENNIS = ("train", DATA / "play_tennis.csv")
PENGUINS = DATA / "penguins_train.csv"
EVERY_KIND = (
    ("train", PENGUINS, "-t", "species", "--auto", "--holdout", "25%"),
    ("train", PENGUINS, "-t", "species", "--rule-list", "--positive", "Adelie", "--cv", "3", "--holdout", "25%"),
    ("train", PENGUINS, "-t", "bill_length_mm", "--leaves", "linear", "--holdout", "25%"),
    ("train", PENGUINS, "-t", "sex", "--points", "--cv", "3", "--holdout", "25%"),
    ("regress", PENGUINS, "-t", "body_mass_g", "--degree", "2", "--cv", "3"),
)

# Rules that run out of their box, and tests of the tree that have next to no room.
SQUEEZED = """
return [...document.querySelectorAll('.rules .scroll, .test')]
    .filter((each) => each.scrollWidth > each.clientWidth + 1 || each.clientWidth < 100).map((each) => each.className);
"""


class Use(PageTest):
    def press(self, *keys):
        for key in keys:
            self.browser.switch_to.active_element.send_keys(key)

    def focus(self, selector):
        self.browser.execute_script("arguments[0].focus()", self.find(selector))

    def page_width(self):
        return self.browser.execute_script("return document.documentElement.scrollWidth")

    def brightness(self, colour):
        text = self.find("#summary" if colour == "background-color" else "h1").value_of_css_property(colour)
        return sum(map(int, re.findall(r"\d+", text)[:3])) / 3

    def test_typing_a_row_lights_its_rule_and_path(self):
        self.open_report(*TENNIS)
        self.assertEqual(self.texts("#row label"), ["Outlook", "Humidity", "Wind"])
        self.focus("#row select")
        self.press("S")
        self.assertIn("No rule covers this row's Humidity", self.find("#result").text)
        self.press(Keys.TAB, "N")
        self.assertEqual(self.texts("#result data"), ["Yes"])
        self.assertEqual(self.texts(".rules .lit a"), ["5"])
        self.assertEqual(self.texts(".on-path .test, .lit .test"), ["all rows", "Outlook = Sunny", "Humidity = Normal"])
        self.press(Keys.TAB, Keys.TAB, Keys.ENTER)
        self.browser.execute_async_script("setTimeout(arguments[0], 10)")
        self.assertEqual(self.texts(".lit"), [])

    def test_a_doubtful_number_is_named_and_not_guessed(self):
        self.write_table("line.csv", [{"x": x, "y": 2 * x + 1} for x in range(5)])
        self.open_report("regress", "line.csv")
        field = self.find("#row input")
        for typed in ("-", "1,5", "2 3", "1e999"):
            field.clear()
            field.send_keys(typed)
            self.assertIn("x needs a plain number", self.find("#result").text)
        field.clear()
        field.send_keys("-0.5", Keys.ENTER)
        self.assertEqual(self.texts("#result data, #result .caution"), ["0"])
        field.send_keys("e1")
        self.assertIn("x is far outside the training range, 0 to 4", self.find("#result").text)

    def test_a_date_needs_its_whole_year_and_a_time_no_seconds(self):
        hours = [(day, hour) for day in range(10, 20) for hour in range(10, 24)]
        self.write_table("t.csv", [{"at": f"2024-08-{day} {hour}:00", "y": hour > 18} for day, hour in hours])
        self.open_report("train", "t.csv", "--dates", "at")
        date, time = self.find_all("#row input")
        date.send_keys("080524")
        self.assertIn("at needs a whole date", self.find("#result").text)
        self.press("2024")
        self.assertEqual(self.texts("#result data"), ["False"])
        time.send_keys("0715P")
        self.assertEqual(self.texts("#result data"), ["True"])

    def test_a_name_from_right_to_left_stays_before_its_bound(self):
        self.write_table("t.csv", [{"גיל הלקוח": age, "y": age > 5} for age in range(10)])
        self.open_report("train", "t.csv")
        keyword, name = self.find(".rules td small").rect, self.find(".rules td bdi")
        self.assertEqual(name.text, "גיל הלקוח")
        self.assertLess(name.rect["x"] - keyword["x"] - keyword["width"], 10)

    def test_choosing_a_rule_unfolds_and_lights_its_path(self):
        self.open_report(*TENNIS)
        self.focus("#node-2 > summary")
        self.press(Keys.ENTER)
        self.assertIsNone(self.find("#node-2").get_attribute("open"))
        self.focus("tr[data-node='3'] a")
        self.press(Keys.ENTER)
        self.assertTrue(self.find("#node-2").get_attribute("open"))
        self.assertEqual(self.texts(".on-path .test, .lit .test"), ["all rows", "Outlook = Rain", "Wind = Strong"])
        self.find("tr[data-node='1'] td").click()
        self.assertEqual(self.texts(".on-path .test, .lit .test"), ["all rows", "Outlook = Overcast"])

    def test_rules_sort_by_a_heading_in_both_directions(self):
        self.open_report(*TENNIS)
        self.focus(".rules th:nth-child(5) button")
        self.press(Keys.ENTER)
        self.assertEqual(self.texts(".rules td:nth-child(5)"), ["4", "3", "3", "2", "2"])
        self.press(Keys.SPACE)
        self.assertEqual(self.texts(".rules td:nth-child(5)"), ["2", "2", "3", "3", "4"])
        self.find(".rules th:nth-child(3) button").click()
        self.assertEqual(self.texts(".rules td:nth-child(3)"), ["No", "No", "Yes", "Yes", "Yes"])

    def test_markup_in_the_data_stays_text(self):
        markup = ["</script><b>", "<img src=x>", "</title></style>", '"><b>', "<!--<script>", "&amp;"]
        self.write_table("<b>.csv", [{"</script><b>": text, "<b>y": text} for text in markup * 2])
        self.open_report("train", "<b>.csv", "--positive", "<img src=x>", "--prune", "none", "--test", "<b>.csv")
        self.assertEqual(self.find_all("b, img"), [])
        self.assertEqual(self.texts("#row label"), ["</script><b>"])
        self.assertCountEqual(self.texts("#row option")[1:-1], markup)
        self.assertCountEqual(self.texts(".rules td:nth-child(3)"), markup)

    def test_without_scripts_only_the_form_is_gone(self):
        self.emulate(scripts=False)
        self.open_report(*TENNIS)
        self.assertFalse(self.find("#row").is_displayed())
        self.assertIn("Outlook = Overcast", self.find(".rules").text)
        self.find("tr[data-node='3'] a").click()
        self.assertEqual(self.find(".line:target .test").text, "Wind = Strong")

    def test_every_kind_fits_a_phone_and_a_laptop(self):
        self.write_table("long.csv", [{"x" * 90: x % 9, "y" * 90: "abc"[x % 9 % 4 % 3] * 120} for x in range(90)])
        for arguments in (*EVERY_KIND, ("train", "long.csv", "--holdout", "25%")):
            self.open_report(*arguments)
            for width in (360, 850, 960, 1280):
                self.set_width(width)
                self.assertLessEqual(self.page_width(), width, arguments)
                self.assertEqual(self.browser.execute_script(SQUEEZED), [], (width, arguments))

    def test_dark_mode_is_dark_but_paper_is_not(self):
        self.open_report(*TENNIS)
        self.emulate(scheme="dark")
        self.assertGreater(self.brightness("color") - self.brightness("background-color"), 150)
        self.emulate(scheme="dark", media="print")
        self.assertGreater(self.brightness("background-color") - self.brightness("color"), 150)
        self.assertFalse(self.find("#row").is_displayed())

    def test_a_thousand_rules_and_26_classes_stay_within_reach(self):
        dice = random.Random(1)
        rows = [{"a": dice.random(), "b": dice.random(), "y": dice.choice(string.ascii_uppercase)} for _ in range(1400)]
        self.write_table("noise.csv", rows)
        self.open_report("train", "noise.csv", "--holdout", "10%", "--verbose")
        self.assertGreater(len(self.texts(".rules tbody tr")), 1000)
        self.assertEqual(len(self.texts(".matrix tbody tr")), 26)
        for width in (360, 1280):
            self.set_width(width)
            self.assertLessEqual(self.page_width(), width)
            self.assertLess(self.find("#rules").size["height"] + self.find("#tree").size["height"], 3 * 800)
        for field in self.find_all("#row input"):
            field.send_keys("0.9")
        box, rule = self.find(".rules .scroll").rect, self.find(".rules .lit").rect
        self.assertTrue(box["y"] <= rule["y"] <= box["y"] + box["height"])

    def test_the_deepest_tree_lights_the_line_that_stands_for_its_rule(self):
        self.write_table("parity.csv", [{"x": x, "y": "ab"[x % 2]} for x in range(700)])
        self.open_report("train", "parity.csv", "--verbose")
        self.find("#row input").send_keys("351")
        self.assertEqual(self.texts("#result data"), ["b"])
        self.assertRegex(self.texts(".outline .lit small")[0], r"rules \d+–\d+")
