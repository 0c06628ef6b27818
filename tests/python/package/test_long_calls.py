"""Long calls let other threads work, report their progress, and stop on Ctrl-C."""

import os
import signal
import threading

import battlesim as bs
import pytest

ENDLESS = {
    "run": lambda: bs.run("hunt", games=1e12),
    "python": lambda: bs.run(bs.Batched(lambda views: views.pick(views.unshot)), games=1e12),
    "sweep": lambda: bs.sweep(vary={"board": [8, 9]}, games=1e12),
    "duel": lambda: bs.duel("hunt", "parity", games=1e12),
    "count": lambda: bs.count(bs.Rules(board=26)),
    "tune": lambda: bs.tune(games=1e12),
    "hide": lambda: bs.hide(games=1e12),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_stops_it(name):
    # A shell starts a job in the background with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread needs the interpreter lock to send the signal.
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        ENDLESS[name]()


def test_an_interrupted_run_is_saved(tmp_path):
    def interrupt(done, total):
        assert total == 10**12
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bs.run("hunt", games=1e12, output=tmp_path / "r.csv", progress=interrupt)
    saved = bs.load(tmp_path / "r.csv")
    assert not saved.finished
    assert saved.distributions == bs.run("hunt", games=saved.games).distributions


def test_progress_is_shown_and_then_wiped(capsys, monkeypatch):
    monkeypatch.setattr(bs._progress, "QUIET_SECONDS", 0)
    bs.run("hunt", games=5000)
    assert capsys.readouterr().err == ""
    bs.run("hunt", games=5000, progress=True)
    shown = capsys.readouterr().err
    assert " of 5,000" in shown and shown.endswith(" \r")
