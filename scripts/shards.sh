# Shared by slurm.sh and parallel.sh: reads their arguments, and finds the shards still to play.
# All three keep to POSIX sh and its tools, for macOS has an old bash and none of GNU's.
# shellcheck shell=sh

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 2
}

usage() {
  sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0" >&2
  exit 2
}

# Any text as one word of a shell command.
quoted() {
  printf '%s\n' "$1" | LC_ALL=C sed -e "s/'/'\\\\''/g" -e "1s/^/'/" -e "\$s/\$/'/"
}

[ $# -ge 2 ] || usage
folder=$1 shards=$2
case $folder in '' | -*) usage ;; esac
case $shards in '' | 0* | *[!0-9]*) usage ;; esac

battlesim=${BATTLESIM:-battlesim} settings="$shards " flags='' per_game='' has_threads=''
shift 2
[ $# -eq 0 ] || settings="$shards $*"
for flag; do
  case $flag in
    --per-game) per_game=1 && continue ;;
    --output* | --shard* | --resume | --overwrite | --per-game=*) fail "the script sets ${flag%%=*} itself" ;;
    --threads | --threads=*) has_threads=1 ;;
  esac
  flags="$flags $(quoted "$flag")"
done
program=$(command -v "$battlesim") || fail "cannot find $battlesim; install it, or set BATTLESIM"
case $program in /*) ;; *) program=$PWD/$program ;; esac
mkdir -p "$folder/shards"

# A shard that is marked as done is not looked at again, so the run must be the same.
for saved in "$folder"/shards/*.csv; do
  if [ -e "$saved" ] && [ "$settings" != "$(cat "$folder/settings")" ]; then
    fail "$folder holds another run ($(cat "$folder/settings")); use another folder"
  fi
  break
done
printf '%s\n' "$settings" >"$folder/settings"

# A finished shard has a file with each of these endings.
endings="csv ${per_game:+games.csv} done"

# Prints their numbers, one to a line.
unfinished_shards() {
  shard=1
  while [ "$shard" -le "$shards" ]; do
    for ending in $endings; do
      [ -e "$folder/shards/$shard.$ending" ] || { echo "$shard" && break; }
    done
    shard=$((shard + 1))
  done
}

count_unfinished() {
  unfinished_shards | awk 'END { print NR }'
}

# The shell command that plays a shard, given shell words for its number and its default threads.
play_command() {
  stem=$(quoted "$folder/shards/")$1
  threads="--threads $2"
  [ -z "$has_threads" ] || threads=''
  printf '%s ' "mkdir -p $(quoted "$folder/shards") &&" \
    "$(quoted "$battlesim") run $flags $threads --shard $1/$shards --resume" \
    "--output $stem.csv ${per_game:+--per-game $stem.games.csv} >/dev/null && touch $stem.done"
}

# From inside the folder, the names of many shards still fit on a command line.
merge_command() {
  printf '%s ' "CDPATH='' cd $(quoted "$folder/shards") && $(quoted "$program") merge *.csv" \
    "--output ../results.csv ${per_game:+--per-game ../games.csv}"
}
