"""Keywords, notes, progress and Ctrl-C."""

import logging
import os
import re
import signal
import sys
import threading
import time

import numpy as np
import pytest
from conftest import ROOT, command

import id3_rules as id3
from id3_rules import _keywords

CALLS = {"train": _keywords.Training, "regress": _keywords.Regressing, "refit": _keywords.Refitting,
         "describe": _keywords.Describing, "evaluate": _keywords.Evaluating, "compare": _keywords.Comparing,
         "drift": _keywords.Reading, "show": _keywords.Exporting}


@pytest.mark.parametrize("name", CALLS)
def test_each_flag_is_a_keyword_that_is_typed_and_taken(name, loans):
    listed = re.findall(r"^ +(?:-\w, ?)? *--([a-z-]+)", command(name, "--help"), re.M)
    flags = {flag.replace("-", "_") for flag in listed}
    # These are arguments, methods or results in Python.
    others = {"help", "version", "json", "output", "report", "plot", "target", "as", "fail_above"}
    others |= {"threads", "quiet"} if name == "show" else {"verbose"}
    assert flags - others == set(CALLS[name].__annotations__)

    model = id3.train(loans, max_depth=1)
    call, *arguments = {"refit": [id3.refit, model, loans], "evaluate": [model.evaluate, loans],
                        "compare": [id3.compare, model, model, loans], "drift": [model.drift, loans],
                        "show": [model.export, "sql"]}.get(name) or [getattr(id3, name), loans]
    with pytest.raises(TypeError, match='unexpected keyword "last"'):
        call(*arguments, **dict.fromkeys(CALLS[name].__annotations__), last=1)


def test_messages_name_only_keywords_that_exist():
    options = (ROOT / "src" / "text" / "option.hpp").read_text()
    named = re.findall(r'^constexpr Option (\w+)\{[^}]*?(\w+)=[^,]*\};', options, re.M)
    known = {keyword for call in CALLS.values() for keyword in call.__annotations__} | {"target"}
    assert len(named) > 50
    assert {option for option, keyword in named if keyword not in known} == {"verbatim"}  # of a scored CSV file


@pytest.mark.parametrize("keywords, error, text", [
    ({"max_rule": 3}, TypeError, 'did you mean "max_rules"'),
    ({"max_rules": "3"}, TypeError, "max_rules= needs a whole number, not '3'"),
    ({"max_rules": True}, TypeError, "whole number"),
    ({"max_rules": -1}, ValueError, "from 1 up"),
    ({"max_depth": 2**70}, ValueError, "whole number"),
    ({"auto": "no"}, TypeError, "True or False"),
    ({"holdout": 25}, ValueError, "holdout= needs a share above 0 and below 1"),
    ({"criterion": "entropy"}, ValueError, '"gain", "gain-ratio" and "gini"'),
    ({"ignore": "jb"}, ValueError, 'ignore=: .* did you mean "job"'),
    ({"ignore": [None]}, TypeError, "name of a column"),
    ({"positive": 2}, ValueError, 'positive=: .* no class "2"'),
    ({"cost": 5}, TypeError, "a dict"),
    ({"ordered": ["job"]}, TypeError, "a dict"),
    ({"rule_list": True, "points": True}, ValueError, "points=True"),
    ({"separator": ";"}, ValueError, "separator="),
    ({"thread": 1}, TypeError, 'did you mean "threads"'),
    ({"separator": "ab"}, ValueError, "^separator= needs one character"),
    ({"use": []}, ValueError, "^use= needs at least one"),
    ({"ignore": "\ud800"}, ValueError, "surrogate"),
    ({"threads": 0}, ValueError, "threads="),
])
def test_a_bad_keyword_is_named_as_it_is_typed(keywords, error, text, loans):
    with pytest.raises(error, match=text):
        id3.train(loans, **keywords)


def test_notes_are_log_records_and_stay_with_the_model(loans, caplog):
    loans.insert(0, "mail", [f"user{row}@example.org" for row in loans.index])
    caplog.set_level(logging.INFO)
    model = id3.train(loans, max_depth=np.int64(1))
    id3.train(loans, max_depth=1, quiet=True)
    assert "categorical= keeps it" in model.notes[0]
    assert caplog.record_tuples == [("id3_rules", level, model.notes[0]) for level in (logging.WARNING, logging.INFO)]
    assert "categorical= keeps it" in model._repr_html_()


def long_job():
    random = np.random.default_rng(1)
    features = random.normal(size=(50_000, 40))
    return features, np.digitize(features[:, :8].sum(axis=1), range(-4, 4))


@pytest.fixture
def ctrl_c():
    """A shell starts a background job with SIGINT ignored, and Python then leaves it so."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("ctrl_c")
@pytest.mark.parametrize("quiet", [False, True])
def test_long_work_shows_progress_lets_threads_run_and_stops_at_ctrl_c(quiet, monkeypatch, capsys):
    """The other thread can press Ctrl-C only if training has let go of the GIL. Left alone, it would take hours."""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(id3._running, "_SECONDS_BEFORE_PROGRESS", 0)
    looked = threading.Semaphore(0)
    wait = id3._running.wait
    monkeypatch.setattr(id3._running, "wait", lambda *arguments: (looked.release(), wait(*arguments))[1])

    def press_ctrl_c():
        for _ in range(5):
            looked.acquire()
        os.kill(os.getpid(), signal.SIGINT)

    features, classes = long_job()
    threading.Thread(target=press_ctrl_c, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        id3.train(features, classes, rule_list=True, cv=200, quiet=quiet)
    deadline = time.monotonic() + 60
    while any(thread.name.startswith("id3") for thread in threading.enumerate()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    shown = capsys.readouterr().err
    assert shown == "" if quiet else re.search(r"\r[a-z]+\.\.\..*\r +\r$", shown)
