#!/bin/sh
# Puts swimtracker in this user's application menu on Linux, and has .swim files open in it.
set -eu
here=$(dirname "$0")
data=${XDG_DATA_HOME:-$HOME/.local/share}
install -Dm644 "$here/swimtracker.desktop" "$data/applications/swimtracker.desktop"
install -Dm644 "$here/swimtracker-mime.xml" "$data/mime/packages/swimtracker.xml"
install -Dm644 "$here/../resources/icon.svg" "$data/icons/hicolor/scalable/apps/swimtracker.svg"
update-mime-database "$data/mime"
update-desktop-database "$data/applications"
