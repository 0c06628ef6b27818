#!/usr/bin/env bash
# Submits a run to Slurm as a job array, with a merge that waits for it.
#
#   slurm.sh FOLDER SHARDS [--per-game] [flags of battlesim run]
#
# It ends in FOLDER/results.csv, with the summary in FOLDER/merge.log. Run it again to resume the
# shards that failed. SLURM_OPTIONS goes to sbatch, as in SLURM_OPTIONS="-c 8 -t 2:00:00".
set -euo pipefail
# shellcheck source=scripts/shards.sh
source "$(dirname "$0")/shards.sh"
command -v sbatch >/dev/null || fail "cannot find sbatch; run this on a Slurm cluster"
read -ra options <<<"${SLURM_OPTIONS:-}"

after=()
if [ ${#unfinished[@]} -gt 0 ]; then
  # Runs of numbers go as ranges, for Slurm limits the length of the list.
  tasks=$(printf '%s\n' "${unfinished[@]}" |
    awk 'NR == 1 { printf "%s-", $1 } NR > 1 && $1 > last + 1 { printf "%s,%s-", last, $1 }
      { last = $1 } END { print last }')
  # shellcheck disable=SC2016
  array=$(sbatch --parsable --job-name battlesim --array "$tasks" --requeue "${options[@]}" \
    --output "$folder/shards/%a.log" --wrap "$(play_command '${SLURM_ARRAY_TASK_ID}')")
  after=(--dependency "afterok:${array%%;*}" --kill-on-invalid-dep yes)
  echo "Submitted ${#unfinished[@]} of $shards shards as job ${array%%;*}." >&2
fi
merge=$(sbatch --parsable --job-name battlesim-merge "${after[@]}" "${options[@]}" \
  --output "$folder/merge.log" --wrap "$(merge_command)")
echo "Job ${merge%%;*} will write $folder/results.csv." >&2
