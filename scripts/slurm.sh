#!/bin/sh
# Submits a run to Slurm as a job array, with a merge that waits for it.
#
#   slurm.sh FOLDER SHARDS [--per-game] [flags of battlesim run]
#
# It ends in FOLDER/results.csv, with the summary in FOLDER/merge.log. Run it again to resume the
# shards that failed. SLURM_OPTIONS goes to sbatch, as in SLURM_OPTIONS="-c 8 -t 2:00:00". A shard
# gets a thread for each CPU of its task, unless the flags say otherwise.
set -eu
# shellcheck source=scripts/shards.sh
. "$(dirname "$0")/shards.sh"
command -v sbatch >/dev/null || fail "cannot find sbatch; run this on a Slurm cluster"

# A task has its shard's number, and Slurm counts tasks from 0.
array_size=$(scontrol show config | awk '$1 == "MaxArraySize" { print $3 }')
if [ -n "$array_size" ] && [ "$shards" -ge "$array_size" ]; then
  fail "this cluster's MaxArraySize is $array_size, so use at most $((array_size - 1)) shards"
fi

# The name of a log is a pattern, in which %% is a % and a backslash cannot be written.
case $folder in *\\*) fail "Slurm cannot write logs in $folder; use a folder without a backslash" ;; esac
logs=$(printf '%s/' "$folder" | LC_ALL=C sed 's/%/%%/g')

# submit NAME OPTIONS LOG COMMAND sets $job. Options are split into words, but match no files.
set -f
submit() {
  # shellcheck disable=SC2086
  job=$(sbatch --parsable --job-name "$1" $2 ${SLURM_OPTIONS:-} --output "$logs$3" --wrap "$4")
  job=${job%%;*}
}

after=''
unfinished=$(count_unfinished)
if [ "$unfinished" -gt 0 ]; then
  # Runs of numbers go as ranges, for Slurm limits the length of the list.
  tasks=$(unfinished_shards |
    awk 'NR == 1 { printf "%s-", $1 } NR > 1 && $1 > last + 1 { printf "%s,%s-", last, $1 }
      { last = $1 } END { print last }')
  # Without -c, a task has the CPUs that it was given on its node.
  # shellcheck disable=SC2016
  play=$(play_command '${SLURM_ARRAY_TASK_ID}' '${SLURM_CPUS_PER_TASK:-$SLURM_CPUS_ON_NODE}')
  submit battlesim "--array $tasks --requeue" shards/%a.log "$play"
  echo "Submitted $unfinished of $shards shards as job $job." >&2
  after="--dependency afterok:$job --kill-on-invalid-dep yes"
fi
submit battlesim-merge "$after" merge.log "$(merge_command)"
printf 'Job %s will write %s/results.csv.\n' "$job" "$folder" >&2
