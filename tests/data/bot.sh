# A bot for `--board 3x2 --fleet 2` that shoots in reading order. In games whose seed is odd, it
# has the fault that its argument names. It notes its processes in the file `pids`.
echo $$ >>pids
while read -r word rest; do
  case $word in
  battlesim)
    case $1 in
    slow-start) sleep 8 ;;
    bom) printf '\357\273\277' ;;
    zero-width) printf '\342\200\213ready\n' ;;
    utf-16) printf '\377\376r\000e\000a\000d\000y\000\n\000' ;;
    chatty) printf 'thinking\033[2J\n' >&2 ;;
    never-flushes) continue ;;
    child | hangs) sleep 600 & echo $! >>pids ;;
    places | bad-layout) echo "can fly" && echo "can place" ;;
    esac
    printf 'ready =Evil\033[31m\n'
    ;;
  game)
    cells="A1 B1 C1 A2 B2 C2 "
    case $rest in *[13579]) fault=$1 ;; *) fault= ;; esac
    ;;
  place) if [ "$fault" = bad-layout ]; then echo A1-B2; else echo C2-B2; fi ;;
  shoot)
    cell=${cells%% *} cells=${cells#* }
    [ "$1" = hangs ] && wait
    case $fault in
    exits) echo "out of cheese" >&2 && exit 1 ;;
    killed) kill -9 $$ ;;
    orphans) sleep 600 & echo $! >>pids && exit ;;
    twice) printf '%s\n%s\n' "$cell" "$cell" ;;
    tires) if [ "$cell" = A1 ]; then echo A1; fi ;;
    no-newline) printf %s "$cell" ;;
    repeats) echo A1 ;;
    off-board) echo K11 ;;
    bytes) printf '\377\376\n' ;;
    endless) while :; do printf AAAAAAAAAAAAAAAA; done ;;
    stops-reading) exec sleep 600 ;;
    floods) head -c 300000 /dev/zero >&2 && echo "$cell" ;;
    *) echo "$cell" ;;
    esac
    ;;
  over)
    if [ "$fault" != no-done ]; then echo "done"; fi
    if [ "$fault" = done-twice ]; then echo "done"; fi
    ;;
  quit) exit ;;
  esac
done
