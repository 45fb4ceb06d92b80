#!/usr/bin/env bash
# Plays, saves, exports, imports and opens the guide with an installed swimtracker, outside the checkout. For a
# bundle, it also checks the licences. Needs an X display and xdotool.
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
focus_window() {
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

fail() {
  echo "$1" >&2
  exit 1
}
check_licences() {
  local licences=$1/licences library owner
  grep -rqF 'GNU LESSER GENERAL PUBLIC LICENSE' "$licences/pyside6_essentials" || fail "The LGPL is missing."
  grep -rqF 'GNU GENERAL PUBLIC LICENSE' "$licences/pyside6_essentials" || fail "The GPL is missing."
  # These hold no library, so the loop below would not miss them.
  for owner in pyinstaller pyqtgraph jinja2 openpyxl pypdf; do
    [ -n "$(ls "$licences/$owner")" ] || fail "The licence of $owner is missing."
  done
  if grep ^UNKNOWN "$licences/README.txt"; then fail "No licence was found for those files."; fi
  while read -r library; do
    [[ $library != *readline* ]] || fail "$library is under the GPL, and must stay out of the bundle."
    owner=$(awk -F'\t' -v name="$library" '$1 == name { print $2 }' "$licences/files.tsv")
    [ -n "$owner" ] && [ -n "$(ls "$licences/$owner")" ] || fail "The licence of $library is missing."
  done < <(find "$1" -type f \( -name '*.so' -o -name '*.so.*' \) -printf '%P\n')
}

bundled=$(dirname "$program")/_internal
if [ -d "$bundled" ]; then check_licences "$bundled"; fi

# Space starts or ends a turn, and Enter has the app roll whatever is asked.
"$program" --sample storm &
focus_window 'Overboard in a storm'
for _ in 1 2 3 4 5 6; do xdotool key space Return Return; done
eventually reached_round_two
close_window

# A file this large is read in a second process, and goes to the library.
# This window has no stdout or stderr, as on Windows.
{ echo 'Name,HP,Str,Con,Speed,Swim'; seq -f 'Oarsman %g,11,12,13,30,4' 5000; } >crew.csv
"$program" crew.csv >&- 2>&- &
focus_window 'Untitled encounter'
eventually grep -qa 'Oarsman 5000' home/library.sqlite
# The guide's window takes its title from the page that it has read.
xdotool key alt+h Return
eventually xdotool search --onlyvisible --name 'The swimtracker guide'
xdotool windowfocus --sync "$(xdotool search --onlyvisible --name 'Untitled encounter')"
sleep 1
close_window
test ! -e home/faults.log
echo "$("$program" --version) played, saved, exported, imported and opened its guide as $program"
