#!/usr/bin/env bash
# Plays a run's shards through GNU parallel, and merges them.
#
#   parallel.sh FOLDER SHARDS [--per-game] [flags of battlesim run]
#
# It ends in FOLDER/results.csv. Run it again to resume the shards that failed. SSHLOGIN names other
# machines as parallel's --sshlogin does, as in SSHLOGIN=8/north,8/south; each needs battlesim and
# rsync. A shard gets one thread, unless the flags say otherwise.
set -euo pipefail
# shellcheck source=scripts/shards.sh
source "$(dirname "$0")/shards.sh"
command -v parallel >/dev/null || fail "cannot find parallel; install GNU parallel"
[[ " ${flags[*]}" == *" --threads"* ]] || flags+=(--threads 1)

remote=()
if [ -n "${SSHLOGIN:-}" ]; then
  remote=(--sshlogin "$SSHLOGIN")
  for ending in "${endings[@]}"; do
    remote+=(--return "$folder/shards/{}.$ending")
  done
fi
if [ ${#unfinished[@]} -gt 0 ]; then
  # The command is written for sh, whatever the login shell. The files say what is finished, for
  # parallel's status leaves out a shell that did not start and a transfer that failed.
  printf '%s\n' "${unfinished[@]}" |
    PARALLEL_SHELL=/bin/sh parallel "${remote[@]}" "$(play_command '{}')" || true
  find_unfinished
fi
if [ ${#unfinished[@]} -gt 0 ]; then
  echo "error: ${#unfinished[@]} of $shards shards failed; run this again to resume them" >&2
  exit 1
fi
sh -c "$(merge_command)"
