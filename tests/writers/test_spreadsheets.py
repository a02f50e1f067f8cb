"""Workbooks as openpyxl, XlsxWriter and LibreOffice save them."""

import subprocess
import zipfile
from pathlib import Path

import openpyxl
import xlsxwriter
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from same_table import NAMES, SameTable


class Spreadsheets(SameTable):
    def workbook(self, **options):
        book = openpyxl.Workbook(**options)
        sheet = book.active or book.create_sheet()
        for row in [NAMES] + self.rows:
            sheet.append(row)
        return book

    def through_libreoffice(self, *names):
        profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
        subprocess.run(["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved", *names],
                       check=True, capture_output=True)

    def test_each_way_of_saving_gives_the_model_and_the_scores_of_the_csv(self):
        self.workbook().save("plain.xlsx")
        self.workbook(write_only=True).save("streamed.xlsx")
        self.workbook(iso_dates=True).save("iso.xlsx")
        from_a_mac = self.workbook()
        from_a_mac.epoch = CALENDAR_MAC_1904
        from_a_mac.save("mac.xlsx")
        options = {"constant_memory": True, "default_date_format": "d mmm yy"}
        with xlsxwriter.Workbook("inline.xlsx", options) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate([NAMES] + self.rows):
                sheet.write_row(number + 2, 1, row)
        with zipfile.ZipFile("sent.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write("plain.xlsx")

        report = self.workbook()
        sheet = report.active
        for cell in sheet["B"][1:]:
            cell.value = f"={cell.value - 1}+1"
        sheet.insert_rows(1, 2)
        sheet["A1"] = "Loans, 2023"
        sheet.merge_cells("A1:F1")
        sheet.append(["Total", "=SUM(B4:B403)", "=SUM(C4:C403)"])
        report.create_sheet("Notes", 0)["A1"] = "Ask the desk"
        report.save("report.xlsx")
        self.assertIn('report.xlsx:4: in "age", this formula has not', self.id3("train", "report.xlsx", status=1))
        self.assertIn("400 rows", self.id3("train", "report.xlsx", "--ignore", "age"))

        self.through_libreoffice("mac.xlsx", "report.xlsx")
        for name in ["plain.xlsx", "streamed.xlsx", "iso.xlsx", "mac.xlsx", "inline.xlsx", "sent.zip",
                     "saved/mac.xlsx", "saved/report.xlsx"]:
            self.check_like_csv(name)

    def test_several_tables_are_listed_and_sheet_names_one(self):
        book = self.workbook()
        book.active.title = "Raw data"
        for title, state in [("Pivot", "visible"), ("Old", "hidden")]:
            other = book.create_sheet(title, 0)
            other.sheet_state = state
            for row in [["x", "y"], [1, "a"], [2, "b"]]:
                other.append(row)
        book.create_chartsheet().add_chart(openpyxl.chart.BarChart())
        book.save("book.xlsx")
        self.assertIn('2 sheets could be the table: "Pivot" (3 rows by 2 columns) and '
                      '"Raw data" (401 rows by 6 columns); name one with --sheet',
                      self.id3("train", "book.xlsx", status=1))
        self.check_like_csv("book.xlsx", "--sheet", "raw data")
        self.assertIn("y from 1 column", self.id3("train", "book.xlsx", "--sheet", "Old"))
        self.assertIn('it has "Old", "Pivot" and "Raw data"', self.id3("train", "book.xlsx", "--sheet", "x", status=2))
        self.assertIn("400 of 400", self.id3("train", "book.xlsx", "--sheet", "Raw data", "--test", "table.csv"))
        self.assertIn("--sheet 'Raw data' -t bad", self.id3("describe", "book.xlsx", "--sheet", "Raw data"))

    def test_the_zeros_that_xlsxwriter_stores_for_formulas_are_not_taken_for_results(self):
        with xlsxwriter.Workbook("zeros.xlsx") as book:
            sheet = book.add_worksheet()
            for number, row in enumerate([["x", "y"], ["=1+1", "a"], ["=2+2", "b"]]):
                sheet.write_row(number, 0, row)
        self.assertIn("has not been calculated", self.id3("train", "zeros.xlsx", status=1))
