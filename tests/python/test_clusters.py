import os
import shlex
from pathlib import Path

import pytest

RUN = "--games 300000 --strategy hunt,density --fleet 'Big One:5,3,2'"

# What a shell, GNU parallel or Slurm might take for its own.
ODD = "it's {} {.} {#} {1} {=1=} %a 5%% $HOME naïve"
ODD_RUN = shlex.join(["--games", "1000", "--strategy", "hunt", "--fleet", f"A {ODD[:27]}:5,3"])

# Stands in for battlesim. It notes its arguments, and holds up or fails shard 2 while a file
# says so.
UNRELIABLE = """#!/bin/sh
printf '%s\\n' "$@" >>"$MARKS/arguments"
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


def prepare(sh, monkeypatch, mark="nothing", run=RUN):
    sh(f"battlesim {run} --output whole.csv --per-game whole-games.csv")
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


def arguments():
    """Every argument that battlesim has had since the last call."""
    noted = Path("arguments").read_text().splitlines()
    Path("arguments").unlink()
    return noted


def threads_given():
    noted = arguments()
    return [noted[index + 1] for index, word in enumerate(noted) if word == "--threads"]


def on_a_cluster(sh, story):
    drain = 'drain() { while [ -n "$(squeue --noheader)" ]; do sleep 0.3; done; }'
    Path("story.sh").write_text(f"{drain}\n{story}")
    root = "" if os.geteuid() == 0 else 'sudo -E env "PATH=$PATH:/usr/sbin"'
    return sh(f"{root} unshare --net python3 $ROOT/tests/python/cluster.py bash -e story.sh")


@pytest.mark.parametrize("shell", ["dash", "bash --posix"])
def test_the_scripts_need_only_posix(sh, monkeypatch, shell):
    prepare(sh, monkeypatch, run="")
    Path("realpath").symlink_to("/bin/false")
    script = f"PATH=$PWD:$PATH BATTLESIM=./unreliable {shell} $ROOT/scripts/parallel.sh"
    sh(f"{script} run 2; cmp whole.csv run/results.csv")
    assert "FOLDER SHARDS" in sh(f"{script} --games 100", status=2)
    assert "FOLDER SHARDS" in sh(f"{shell} $ROOT/scripts/slurm.sh run 0", status=2)


@pytest.mark.parametrize("login", ["", "2/$MARKS/ssh north"])
def test_parallel_leaves_text_as_it_is(sh, monkeypatch, login):
    prepare(sh, monkeypatch, run=ODD_RUN)
    sh(f'SSHLOGIN="{login}" $ROOT/scripts/parallel.sh {shlex.quote(ODD)} 2 --per-game {ODD_RUN}')
    assert Path(ODD, "games.csv").read_text() == Path("whole-games.csv").read_text()
    assert arguments().count(shlex.split(ODD_RUN)[-1]) == 2


def test_parallel_gives_a_shard_one_thread_unless_told(sh, monkeypatch):
    prepare(sh, monkeypatch, run="--games 10")
    bot = f"bot:python3 {os.environ['ROOT']}/examples/bot.py --threads 4 {shlex.quote(ODD)} '\\n'"
    sh(f"$ROOT/scripts/parallel.sh bot 1 --games 1 --strategy {shlex.quote(bot)}")
    assert bot in Path("arguments").read_text().splitlines()
    assert threads_given() == ["1"]
    sh("$ROOT/scripts/parallel.sh told 1 --games 10 --threads 3")
    assert threads_given() == ["3"]


def test_slurm_leaves_text_as_it_is(sh, monkeypatch):
    prepare(sh, monkeypatch, run=ODD_RUN)
    on_a_cluster(sh, f"$ROOT/scripts/slurm.sh {shlex.quote(ODD)} 2 {ODD_RUN}; drain")
    assert Path(ODD, "results.csv").read_text() == Path("whole.csv").read_text()
    assert "hunt" in Path(ODD, "merge.log").read_text()
    assert Path(ODD, "shards/2.log").exists()


def test_slurm_gives_a_shard_the_cpus_of_its_task(sh, monkeypatch):
    prepare(sh, monkeypatch, run="--games 10")
    story = """
        SLURM_OPTIONS="-c 2" $ROOT/scripts/slurm.sh two 1 --games 10; drain
        $ROOT/scripts/slurm.sh one 1 --games 10; drain
        SLURM_OPTIONS="-c 2" $ROOT/scripts/slurm.sh told 1 --games 10 --threads 3; drain
    """
    on_a_cluster(sh, story)
    assert threads_given() == ["2", "1", "3"]


def test_slurm_refuses_what_the_cluster_cannot_take(sh):
    story = r"""
        $ROOT/scripts/slurm.sh run 5 2>&1 || echo "status $?"
        $ROOT/scripts/slurm.sh 'a\b' 2 2>&1 || echo "status $?"
    """
    said = on_a_cluster(sh, story)
    assert "at most 4 shards\nstatus 2" in said
    assert "without a backslash\nstatus 2" in said


def test_slurm_resumes_a_cancelled_task(sh, monkeypatch):
    prepare(sh, monkeypatch, "hang")
    story = f"""
        $ROOT/scripts/slurm.sh run 4 --per-game {RUN}
        until [ -e hanging ]; do sleep 0.2; done
        scancel "$(squeue --noheader --name battlesim --format=%F | head -1)_2"
        drain
        test ! -e run/results.csv
        rm hang
        $ROOT/scripts/slurm.sh run 4 --per-game {RUN} 2>&1 | grep "Submitted 1 of 4"
        drain
    """
    on_a_cluster(sh, story)
    sh("cmp whole.csv run/results.csv; cmp whole-games.csv run/games.csv")
