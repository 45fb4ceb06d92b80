#!/usr/bin/env bash
# Does the main job with an installed swimtracker, outside the checkout. Needs an X display and xdotool.
set -euo pipefail
program=$(realpath "$1")
cd "$(mktemp -d)"
export SWIMTRACKER_HOME=$PWD/home
window_pid=
trap '[ -z "$window_pid" ] || kill "$window_pid"; rm -rf "$PWD"' EXIT

eventually() {
  for _ in $(seq 150); do "$@" >/dev/null 2>&1 && return; sleep 0.2; done
  echo "Never happened: $*" >&2
  return 1
}
open_window() {
  "$program" "${@:2}" &
  window_pid=$!
  xdotool windowfocus --sync "$(timeout 60 xdotool search --sync --onlyvisible --name "$1")"
  sleep 1
}
close_window() {
  xdotool key ctrl+q
  timeout 30 tail --pid="$window_pid" -f /dev/null
  wait "$window_pid"
  window_pid=
}
reached_round_two() { "$program" export home/encounters/*.swim --format html | grep 'Round 2'; }

# Space starts or ends a turn, and Enter has the app roll whatever is asked.
open_window 'Overboard in a storm' --sample storm
for _ in 1 2 3 4 5 6; do xdotool key space Return Return; done
eventually reached_round_two
close_window

# A file this large is read in a second process, and goes to the library.
{ echo 'Name,HP,Str,Con,Speed,Swim'; seq -f 'Oarsman %g,11,12,13,30,4' 5000; } >crew.csv
open_window 'Untitled encounter' crew.csv
eventually grep -qa 'Oarsman 5000' home/library.sqlite
close_window
test ! -e home/faults.log
echo "$("$program" --version) played, saved, exported and imported as $program"
