# Shared by slurm.sh and parallel.sh: reads their arguments, and finds the shards still to play.
# shellcheck shell=bash

fail() {
  echo "error: $*" >&2
  exit 2
}

if [ $# -lt 2 ] || [[ ! $2 =~ ^[1-9][0-9]*$ ]]; then
  sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0" >&2
  exit 2
fi
folder=$1 shards=$2 battlesim=${BATTLESIM:-battlesim} per_game='' flags=()
for flag in "${@:3}"; do
  case $flag in
    --per-game) per_game=1 ;;
    --output* | --shard* | --resume | --overwrite | --per-game=*) fail "the script sets ${flag%%=*} itself" ;;
    *) flags+=("$flag") ;;
  esac
done
command -v "$battlesim" >/dev/null || fail "cannot find $battlesim; install it, or set BATTLESIM"
mkdir -p "$folder/shards"

# A shard that is marked as done is not looked at again, so the run must be the same.
settings="$shards ${*:3}"
if compgen -G "$folder/shards/*.csv" >/dev/null && [ "$settings" != "$(cat "$folder/settings")" ]; then
  fail "$folder holds another run ($(cat "$folder/settings")); use another folder"
fi
echo "$settings" >"$folder/settings"

# A finished shard has a file with each of these endings.
endings=(csv ${per_game:+games.csv} "done")

find_unfinished() {
  local shard ending
  unfinished=()
  for ((shard = 1; shard <= shards; shard++)); do
    for ending in "${endings[@]}"; do
      [ -e "$folder/shards/$shard.$ending" ] || { unfinished+=("$shard"); break; }
    done
  done
}
find_unfinished

quoted() {
  local word
  for word; do printf "'%s' " "${word//\'/\'\\\'\'}"; done
}

# The shell command that plays a shard, given the shell word for its number.
play_command() {
  local stem
  stem=$(quoted "$folder/shards/")
  stem=${stem% }$1
  echo "mkdir -p $(quoted "$folder/shards")&& $(quoted "$battlesim" run "${flags[@]}")" \
    "--shard $1/$shards --resume --output $stem.csv ${per_game:+--per-game $stem.games.csv}" \
    ">/dev/null && touch $stem.done"
}

# From inside the folder, the names of many shards still fit on a command line.
merge_command() {
  echo "cd $(quoted "$folder/shards")&& $(quoted "$(realpath "$(command -v "$battlesim")")")merge" \
    "*.csv --output ../results.csv ${per_game:+--per-game ../games.csv}"
}
