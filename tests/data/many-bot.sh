# A bot for `--board 3x2 --fleet 2` that plays many games at once, and shoots in reading order. In
# games whose seed ends in 1 or 2, it has the fault that its argument names, at its second shot.
kind=$1 held= busy=0 is_spoilt=
say() {
  case $kind in
  backwards) held="$*\n$held" ;;
  slow) sleep 0.05 && held="$held$*\n" ;;
  *) echo "$*" ;;
  esac
}
while read -r table word rest; do
  case $table in
  battlesim) printf 'can place many\nready Many\n' ;;
  go)
    [ "$kind" = slow-rounds ] && sleep 0.2 && echo "$busy" >>busy
    printf %b "$held" && held=
    ;;
  quit) exit ;;
  esac
  case $table in @*) number=${table#@} ;; *) continue ;; esac
  [ "$kind" = one-memory ] && number=1
  [ "$word" = game ] && eval "seed_$number=$rest cells_$number='A1 B1 C1 A2 B2 C2 '"
  eval "seed=\$seed_$number cells=\$cells_$number"
  case $seed in *[12]) fault=$kind ;; *) fault= ;; esac
  case $word in
  game) busy=$((busy + 1)) ;;
  place) say "$table C2-B2" ;;
  shoot)
    cell=${cells%% *}
    eval "cells_$number='${cells#* }'"
    [ "$is_spoilt" ] && cell=K11
    [ "$kind" = hangs ] && exec sleep 600
    [ "$kind" = shy ] && [ "$busy" -gt 1 ] && continue
    [ "$cell" = B1 ] || fault=
    case $fault in
    exits) echo "out of cheese" >&2 && exit 1 ;;
    killed) kill -9 $$ ;;
    stops-reading) exec sleep 600 ;;
    skips) ;;
    repeats) say "$table A1" ;;
    off-board) say "$table K11" ;;
    spoils) say "$table K11" && is_spoilt=yes ;;
    bytes) printf '%s \377\376\n' "$table" ;;
    endless) while :; do printf AAAAAAAAAAAAAAAA; done ;;
    twice) say "$table $cell" && say "$table $cell" ;;
    no-table) say "$cell" ;;
    idle-table) say "@9999 $cell" ;;
    next-table) say "@$((number + 1)) K11" ;;
    meddles) say "$table $cell" && say "@$((number + 1)) K11" ;;
    *) say "$table $cell" ;;
    esac
    ;;
  over)
    busy=$((busy - 1))
    if [ "$fault" = not-done ]; then say "$table A1"; else say "$table done"; fi
    if [ "$fault" = done-twice ]; then say "$table done"; fi
    ;;
  esac
done
