"""The results of a call: as data, as text, as a file to send, and in a notebook."""

import html
import json
import os
from collections.abc import Callable, Mapping
from typing import Any

from . import _core
from ._files import FilePath, encoded
from ._running import Call
from ._tables import Table


class Writer:
    """Writes the results of one call in any style."""

    def __init__(self, results: _core.Results, function: str, keywords: Mapping[str, Any]) -> None:
        self.results = results
        # A further table shows as dots, so that a page gives none of its cells away.
        shown = (f", {key}={'...' if isinstance(value, _core.Source) else repr(value)}"
                 for key, value in keywords.items() if value is not None and key not in ("threads", "quiet"))
        self._command = f"{function}(data{''.join(shown)})"

    def write(self, style: _core.Style, verbose: bool = False, first_rules: int | None = None) -> str:
        return Call(command=self._command).run(lambda job: self.results.report(job, style, verbose, first_rules))


def style_of_file(path: FilePath) -> _core.Style:
    ending = os.path.splitext(path)[1].lower()
    if ending not in (".html", ".htm", ".md"):
        raise ValueError(f"a report is HTML or Markdown, so name a file that ends in .html or .md, not {path}")
    return _core.Style.markdown if ending == ".md" else _core.Style.html


def in_a_frame(page: str) -> str:
    """A page in its own frame shares no style, script or element ID with the notebook, or with another page."""
    # Without a base of its own, a link to one of its sections would load the notebook into the frame.
    page = page.replace("<head>", '<head>\n<base href="about:srcdoc">', 1)
    return (f'<iframe title="id3 report" sandbox="allow-scripts" srcdoc="{html.escape(page)}" '
            'style="width: 100%; height: 40rem; border: 1px solid #8884; resize: vertical"></iframe>')


class Svg(str):
    """The text of a picture, which a notebook draws."""

    def _repr_svg_(self) -> str:
        return self


class Report(dict[str, Any]):
    """A dict with the keys of the command's `--json`. `print` shows it as text, and a notebook as a page."""

    def __init__(self, writer: Writer) -> None:
        super().__init__(json.loads(writer.write(_core.Style.json)))
        self._writer = writer

    def save_report(self, path: FilePath, *, verbose: bool = False) -> None:
        """Writes the page to a .html or .md file. It replaces only an empty file or another report."""
        _core.save_report(encoded(path), self._writer.write(style_of_file(path), verbose))

    def __str__(self) -> str:
        return self._writer.write(_core.Style.text).rstrip("\n")

    def _repr_html_(self) -> str:
        return in_a_frame(self._writer.write(_core.Style.html))

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle is a plain dict."""
        return dict, (dict(self),)


def report_of(function: str, work: Callable[[_core.Job, _core.Source, dict[str, Any]], _core.Results], table: Table,
              keywords: Mapping[str, Any]) -> Report:
    source = table.source()
    return Report(Writer(Call(keywords).run(lambda job: work(job, source, dict(keywords))), function, keywords))
