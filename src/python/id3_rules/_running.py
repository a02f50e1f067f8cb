"""Runs one call of the library, and passes on its notes, its warnings and its progress."""

import logging
import os
import sys
import time
import warnings
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from . import _core

Result = TypeVar("Result")

_logger = logging.getLogger("id3_rules")
_SECONDS_BEFORE_PROGRESS = 1
_SECONDS_BETWEEN_LOOKS = 0.1


class Id3Warning(UserWarning):
    """The result may be wrong unless you act on this. `column` is the column that it is about, if there is one."""

    column: str | None = None


class Call:
    """Of the keywords, it heeds `threads` and `quiet`. A page says that it was made by `command`."""

    def __init__(self, keywords: Mapping[str, Any] = {}, command: str = "") -> None:
        self.notes: list[str] = []
        self._is_quiet = keywords.get("quiet", False)
        self._job = _core.Job(dict(keywords), command)
        self._progress = ""

    def run(self, work: Callable[[_core.Job], Result]) -> Result:
        """Python handles Ctrl-C only in its main thread, and only outside C++, so the work gets another thread."""
        executor = ThreadPoolExecutor(1, "id3")
        try:
            future = executor.submit(work, self._job)
            self._watch(future)
            return future.result()
        finally:
            self._job.stop()
            executor.shutdown(wait=False)
            self._show_progress("")

    def note(self, text: str) -> None:
        self.notes.append(text)
        _logger.log(logging.INFO if self._is_quiet else logging.WARNING, "%s", text)

    def _watch(self, future: Future[Result]) -> None:
        show_from = time.monotonic() + _SECONDS_BEFORE_PROGRESS
        shows_progress = not self._is_quiet and _is_watched()
        while True:
            is_done = bool(wait([future], _SECONDS_BETWEEN_LOOKS).done)
            for note in self._job.take_notes():
                self._show_progress("")
                if note.is_warning:
                    self._warn(note)
                else:
                    self.note(note.text)
            if is_done:
                return
            stage, percent = self._job.progress()
            if shows_progress and stage and time.monotonic() > show_from:
                self._show_progress(f"{stage}..." if percent is None else f"{stage}... {percent}%")

    def _warn(self, note: _core.Note) -> None:
        self.notes.append(note.text)
        warning = Id3Warning(note.text)
        warning.column = note.column
        warnings.warn(warning, stacklevel=_frames_in_package())

    def _show_progress(self, text: str) -> None:
        """Spaces wipe the last text, since a notebook knows no terminal codes."""
        if text != self._progress:
            print(f"\r{' ' * len(self._progress)}\r{text}", end="", file=sys.stderr, flush=True)
            self._progress = text


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


def _frames_in_package() -> int:
    """The `stacklevel` at which a warning names the user's own line."""
    level = 1
    frame = sys._getframe(1)
    while frame.f_back is not None and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        level, frame = level + 1, frame.f_back
    return level
