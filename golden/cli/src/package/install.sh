#!/bin/sh
# Adds the game to your desktop's menu. It stays in this folder, and also runs without this.
set -eu
game=GAME
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
entry=${XDG_DATA_HOME:-$HOME/.local/share}/applications/$game.desktop
mkdir -p -- "$(dirname -- "$entry")"
{
  grep -v -e '^Exec=' -e '^Icon=' -- "$here/$game.desktop"
  printf '%s\n' "$here/$game" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g' -e 's/.*/Exec="&"/'
  printf '%s\n' "$here/$game.png" | sed -e 's/\\/\\\\/g' -e 's/^/Icon=/'
} >"$entry"
printf 'Wrote %s. Delete that to take the game off the menu.\n' "$entry"
