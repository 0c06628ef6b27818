import os
from pathlib import Path

RUN = "--games 300000 --strategy hunt,density --fleet 'Big One:5,3,2'"

# Stands in for battlesim, and holds up or fails shard 2 while a file says so.
UNRELIABLE = """#!/bin/sh
case "$*" in *"--shard 2/"*)
  [ -e "$MARKS/fail" ] && exit 1
  [ -e "$MARKS/hang" ] && touch "$MARKS/hanging" && exec sleep 200
esac
exec battlesim "$@"
"""

# Stands in for ssh: another home folder, so that files must be brought back. While a file says so,
# it cuts off the transfer of one of them.
SSH = """#!/bin/sh
shift; [ "$1" = -- ] && shift
case "$*" in *--sender*2.games.csv*) [ -e "$MARKS/cut" ] && exit 255 ;; esac
cd "$MARKS/elsewhere" && exec sh -c "$*"
"""


def prepare(sh, monkeypatch, mark):
    sh(f"battlesim {RUN} --output whole.csv --per-game whole-games.csv")
    Path("unreliable").write_text(UNRELIABLE)
    Path("unreliable").chmod(0o755)
    Path(mark).touch()
    monkeypatch.setenv("BATTLESIM", str(Path("unreliable").absolute()))
    monkeypatch.setenv("MARKS", os.getcwd())
    monkeypatch.delenv("SHELL", raising=False)
    Path("elsewhere").mkdir()
    Path("ssh").write_text(SSH)
    Path("ssh").chmod(0o755)


def test_parallel_resumes_failed_shards_here_and_over_ssh(sh, monkeypatch):
    prepare(sh, monkeypatch, "fail")
    for folder, login in [("'my run'", ""), ("far", "2/$MARKS/ssh north")]:
        line = f'SSHLOGIN="{login}" $ROOT/scripts/parallel.sh {folder} 5 --per-game {RUN}'
        Path("fail").touch()
        assert "run this again" in sh(line, status=1)
        Path("fail").unlink()
        sh(f"{line}; cmp whole.csv {folder}/results.csv; cmp whole-games.csv {folder}/games.csv")
        assert "another run" in sh(f"{line} --seed 2", status=2)
    assert Path("elsewhere/far/shards/2.csv").exists()


def test_parallel_fetches_again_what_did_not_come_back(sh, monkeypatch):
    prepare(sh, monkeypatch, "cut")
    line = f'SSHLOGIN="2/$MARKS/ssh north" $ROOT/scripts/parallel.sh far 3 --per-game {RUN}'
    assert "1 of 3 shards failed" in sh(line, status=1)
    Path("cut").unlink()
    sh(f"{line}; cmp whole.csv far/results.csv; cmp whole-games.csv far/games.csv")


def test_slurm_resumes_a_cancelled_task(sh, monkeypatch):
    prepare(sh, monkeypatch, "hang")
    Path("story.sh").write_text(f"""
        drain() {{ while [ -n "$(squeue --noheader)" ]; do sleep 0.3; done; }}
        $ROOT/scripts/slurm.sh run 4 --per-game {RUN}
        until [ -e hanging ]; do sleep 0.2; done
        scancel "$(squeue --noheader --name battlesim --format=%F | head -1)_2"
        drain
        test ! -e run/results.csv
        rm hang
        $ROOT/scripts/slurm.sh run 4 --per-game {RUN} 2>&1 | grep "Submitted 1 of 4"
        drain
    """)
    root = "" if os.geteuid() == 0 else 'sudo -E env "PATH=$PATH:/usr/sbin"'
    sh(f"{root} unshare --net python3 $ROOT/tests/python/cluster.py bash -e story.sh")
    sh("cmp whole.csv run/results.csv; cmp whole-games.csv run/games.csv")
