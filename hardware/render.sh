#!/bin/bash
# Makes the STL files in build/stand, and redraws the guide's pictures and the table card.
# Needs openscad, xvfb and chromium, and a python with Threepenny's dev extra.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")"

mkdir -p ../build/stand
for part in tray post boom console panel; do
    openscad --quiet -D "part=\"$part\"" -o "../build/stand/$part.stl" stand/stand.scad
done
openscad --quiet -D 'part="console"' -D 'pi="4 or 5"' -o ../build/stand/console-pi4-pi5.stl stand/stand.scad
openscad --quiet -D 'part="panel"' -D 'oled="2.42"' -o ../build/stand/panel-large-oled.stl stand/stand.scad

python stand/picture.py
python wiring.py

profile=$(mktemp --directory)
trap 'rm -rf "$profile"' EXIT
flags=(--headless --disable-background-networking --disable-component-update --user-data-dir="$profile")
if ((EUID == 0)); then flags+=(--no-sandbox); fi # Chromium will not start as root otherwise
chromium "${flags[@]}" --no-pdf-header-footer --print-to-pdf=table-card.pdf table-card.html
