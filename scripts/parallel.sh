#!/bin/sh
# Plays a run's shards through GNU parallel, and merges them.
#
#   parallel.sh FOLDER SHARDS [--per-game] [flags of battlesim run]
#
# It ends in FOLDER/results.csv. Run it again to resume the shards that failed. SSHLOGIN names other
# machines as parallel's --sshlogin does, as in SSHLOGIN=8/north,8/south; each needs battlesim and
# rsync. A shard gets one thread, unless the flags say otherwise.
set -eu
# shellcheck source=scripts/shards.sh
. "$(dirname "$0")/shards.sh"
command -v parallel >/dev/null || fail "cannot find parallel; install GNU parallel"

# parallel replaces {} and the like in its arguments. So the user's text stays out of them: the
# command goes in a variable, and each line of input is a shard's path without its ending.
# shellcheck disable=SC2016
BATTLESIM_PLAY=$(play_command '"$1"' 1)
export BATTLESIM_PLAY
set -- --null --env BATTLESIM_PLAY
if [ -n "${SSHLOGIN:-}" ]; then
  set -- "$@" --sshlogin "$SSHLOGIN"
  for ending in $endings; do
    set -- "$@" --return "{}.$ending"
  done
fi

# The command is written for sh, whatever the login shell. The files say what is finished, for
# parallel's status leaves out a shell that did not start and a transfer that failed.
# shellcheck disable=SC2016
for number in $(unfinished_shards); do printf '%s\0' "$folder/shards/$number"; done |
  PARALLEL_SHELL=/bin/sh parallel "$@" 'sh -c "$BATTLESIM_PLAY" sh {/}' || true
failed=$(count_unfinished)
if [ "$failed" -gt 0 ]; then
  echo "error: $failed of $shards shards failed; run this again to resume them" >&2
  exit 1
fi
sh -c "$(merge_command)"
