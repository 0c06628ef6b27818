"""Runs a command with a one-node Slurm cluster. It needs root.

The daemons check nobody's identity, so this must be run under `unshare --net`.
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

assert "eth0" not in dict(socket.if_nameindex()).values(), "run this under `unshare --net`"
subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
# The resolver answers only on a machine that has some address beside the usual one.
subprocess.run(["ip", "address", "add", "127.0.1.1/8", "dev", "lo"], check=True)

with tempfile.TemporaryDirectory() as folder:
    paths = ["StateSaveLocation", "SlurmdSpoolDir", "SlurmctldPidFile", "SlurmdPidFile"]
    settings = {name: f"{folder}/{name}" for name in paths} | {
        "ClusterName": "test",
        "SlurmUser": "root",
        "SlurmctldHost": "localhost(127.0.0.1)",
        "CommunicationParameters": "NoCtldInAddrAny,NoInAddrAny",
        "AuthType": "auth/none",
        "CredType": "cred/none",
        "ProctrackType": "proctrack/linuxproc",
        "SelectType": "select/cons_tres",
        "SelectTypeParameters": "CR_CPU",
        "SchedulerParameters": "sched_interval=1,batch_sched_delay=0",
        "MaxArraySize": "5",
        "SlurmdParameters": "config_overrides",
        "NodeName": "localhost NodeAddr=127.0.0.1 CPUs=2",
        "PartitionName": "test Nodes=localhost Default=YES",
    }
    os.environ["SLURM_CONF"] = f"{folder}/slurm.conf"
    lines = [f"{name}={value}\n" for name, value in settings.items()]
    Path(os.environ["SLURM_CONF"]).write_text("".join(lines))
    for name in paths[:2]:
        Path(settings[name]).mkdir()
    commands = [["slurmctld", "-D"], ["slurmd", "-D", "-N", "localhost"]]
    daemons = [subprocess.Popen(command, stdout=sys.stderr) for command in commands]
    try:
        deadline = time.monotonic() + 60
        while subprocess.getoutput("sinfo --noheader --format=%t") != "idle":
            assert time.monotonic() < deadline, "the cluster did not start"
            time.sleep(0.3)
        sys.exit(subprocess.run(sys.argv[1:], timeout=240).returncode)
    finally:
        for daemon in daemons:
            daemon.terminate()
            daemon.wait()
