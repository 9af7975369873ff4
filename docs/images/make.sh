#!/usr/bin/env bash
# Makes every picture in this folder from the real window, on a display of its own.
# Usage: docs/images/make.sh [BINARY]. Needs Debian's xvfb, xauth, openbox, xdotool, imagemagick, ffmpeg and gifsicle.
set -euo pipefail
if [ -z "${SNAGLESS_SCRATCH:-}" ]; then
    SNAGLESS_SCRATCH=$(mktemp -d)
    export SNAGLESS_SCRATCH
    trap 'rm -rf "$SNAGLESS_SCRATCH"' EXIT
    xvfb-run --auto-servernum --server-args="-screen 0 1400x900x24" "$0" "$@"
    exit
fi
binary=$(realpath "${1:-target/release/snagless}")
cd "$(dirname "$0")/../.."

openbox &
manager=$!
editor=
trap 'kill $manager $editor' EXIT

# With no level, the tour.
open_level() {
    if [ -n "$editor" ]; then
        kill "$editor"
        wait "$editor" || true
    fi
    sleep 1
    XDG_DATA_HOME=$(mktemp -d -p "$SNAGLESS_SCRATCH") "$binary" "$@" &
    editor=$!
    window=$(xdotool search --sync --onlyvisible --name Snagless)
    point 120 660
    settle
}
# An idle editor uses no CPU, so this waits for the check, a replay or a comparison to finish.
settle() {
    local before='' now
    if [ -n "${animated:-}" ]; then
        sleep 8
        return
    fi
    while now=$(cut -d' ' -f14,15 "/proc/$editor/stat") && [ "$now" != "$before" ]; do
        before=$now
        sleep 1.5
    done
}
point() { xdotool mousemove --window "$window" "$1" "$2" sleep 0.5; }
click() { point "$1" "$2" && xdotool click 1 sleep 1; }
press() { xdotool key "$1" sleep 1; }
# A name, and optionally the part of the 1280x720 window to keep.
save() { import -window "$window" -crop "${2:-1280x720+0+0}" +repage -strip "docs/images/$1.png"; }
canvas=744x472+248+33

open_level
save tour
for fault in snag:578 sticky-wall:626 hop:650 tunnel:674; do
    click 700 "${fault#*:}"
    point 120 660
    save "${fault%:*}" $canvas
done
point 700 650
xdotool click --repeat 5 5 sleep 1
for fault in embedded:654 slip:678; do
    click 700 "${fault#*:}"
    point 120 660
    save "${fault%:*}" $canvas
done

open_level
click 405 555
click 700 578
point 120 660
settle
save screenshot

open_level
press End
press Return
xdotool keydown Left sleep 0.5 key space sleep 0.5 keydown space sleep 0.4 keyup space sleep 1.2 keyup Left
press Return
# Rewinding closes the inset, if a snag on the way has opened it.
press Home
click 600 536
click 547 555
point 120 660
settle
save compare

open_level maps/ridge.ron --jump-speed 290
click 478 555
point 460 290
xdotool keydown ctrl click --repeat 4 4 keyup ctrl sleep 1
point 120 660
settle
save reach 744x664+248+33

cp maps/*.ron "$SNAGLESS_SCRATCH"
cat >"$SNAGLESS_SCRATCH/samples.world" <<'END'
{ "maps": [{ "fileName": "meadow.ron" }, { "fileName": "tour.ron", "x": 1280, "y": 16 }, { "fileName": "ridge.ron", "y": 368 }] }
END
open_level "$SNAGLESS_SCRATCH/meadow.ron" --solver least-penetration
press F3
settle
save world

# A fault is found and fixed, and the level is then played to its goal.
open_level maps/meadow.ron --preset least-penetration
film=$SNAGLESS_SCRATCH/film.mkv
ffmpeg -loglevel error -nostdin -f x11grab -framerate 20 -window_id "$window" -i "$DISPLAY" -t 28 -c:v utvideo "$film" &
camera=$!
sleep 1
click 405 555
sleep 1
click 700 578
sleep 4
click 1243 485
sleep 2.5
click 935 555
click 478 555
click 420 630
wait $camera
# At twice the speed.
ffmpeg -loglevel error -i "$film" -vf \
    'setpts=PTS/2,fps=10,scale=960:-1:flags=area,split[a][b];[a]palettegen=96[p];[b][p]paletteuse=dither=none' "$film.gif"
gifsicle -O3 --lossy=40 "$film.gif" -o docs/images/overview.gif

# Animated tiles keep the editor from ever being idle.
animated=1
open_level maps/hollow/glade.ron
save hollow $canvas

drag() { point "$1" "$2" && xdotool mousedown 1 && point "$3" "$4" && xdotool mouseup 1 sleep 0.5; }
enter() { xdotool type "$1" && press Return; }
open_level
press ctrl+n
press Return
press ctrl+shift+p
enter "add a tileset"
press ctrl+a
enter "$PWD/assets/loose.png"
press Return
press shift+t
drag 270 165 460 355
drag 270 545 460 545
click 415 76
drag 655 165 940 260
click 300 76
click 970 325
click 520 76
for tile in "365 260" "655 355" "750 355"; do click "${tile% *}" "${tile#* }"; done
click 465 76
click 655 545
click 1086 423
click 750 545
click 1119 423
click 845 545
point 120 560
save marking
