# What the checks of the golden harness share. Sourcing this goes to the root of the checkout.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
source .ci/steps.sh
target=$(realpath -m "$target")
tools=$target/tools
mkdir -p "$tools"

say() { echo "$(basename "$0"): $*"; }
fail() { say "$*" >&2; exit 1; }

# need_conda NAME PACKAGE... installs packages of conda-forge in $tools/NAME, unless they are there.
need_conda() {
  local prefix=$tools/$1
  shift
  [ "$(cat "$prefix/.packages" 2>/dev/null)" != "$*" ] || return 0
  command -v micromamba >/dev/null || fail "install micromamba, which fetches $*"
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
  echo "$*" >"$prefix/.packages"
}

# Installs the oldest supported Rust in $tools/rust, with the libraries of the other platforms.
need_cross_rust() {
  local rust
  rust=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' "$root/Cargo.toml")
  need_conda rust "rust=$rust" "rust-std-aarch64-unknown-linux-gnu=$rust" "rust-std-wasm32-unknown-unknown=$rust"
}

# Readies headless Chromium for `node --test`. CHROMIUM names another browser than the one on the PATH.
need_browser() {
  [ -n "${CHROMIUM:-}" ] || command -v chromium >/dev/null || need_packages chromium
  command -v npm >/dev/null || need_packages nodejs npm
  [ -d "$tools/browser/node_modules/playwright-core" ] ||
    npm install --silent --no-save --prefix "$tools/browser" playwright-core@1
  CHROMIUM=${CHROMIUM:-$(command -v chromium)}
  export CHROMIUM NODE_PATH=$tools/browser/node_modules SCREENSHOTS=$target/flipstage/screenshots
}

# Installs wasm-bindgen, and defines `for_web COMMAND...`, which runs one with the tools for the web.
need_web_tools() {
  local bindgen
  need_cross_rust
  bindgen=$(cargo pkgid wasm-bindgen | sed 's/.*@//')
  [ "$("$tools/bindgen/bin/wasm-bindgen" --version 2>/dev/null)" = "wasm-bindgen $bindgen" ] ||
    cargo install --quiet --debug --root "$tools/bindgen" --bin wasm-bindgen "wasm-bindgen-cli@$bindgen"
  for_web() {
    PATH=$tools/bindgen/bin:$tools/rust/bin:$PATH CARGO_TARGET_DIR=$target/web \
      CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc "$@"
  }
}

# Goes to $work, which is removed at the end, with every job that is still running.
in_scratch_folder() {
  if [ -z "${work:-}" ]; then
    work=$(mktemp -d)
    trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$work"' EXIT
  fi
  cd "$work"
}

# Retries a command for up to two minutes.
await() {
  local deadline=$((SECONDS + 120))
  until "$@"; do
    [ $SECONDS -lt $deadline ] || { tail "$work"/*.log >&2; fail "gave up waiting for: $*"; }
    sleep 0.2
  done
}

x11_packages=(xvfb xdotool openbox imagemagick libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1)

start_x11() {
  Xvfb -displayfd 3 -screen 0 1600x1200x24 -nolisten tcp -noreset 3>"$work/display" 2>/dev/null &
  await test -s "$work/display"
  DISPLAY=:$(cat "$work/display")
  export DISPLAY
  unset WAYLAND_DISPLAY
  # With no keys of its own, all of them reach the game.
  echo '<openbox_config xmlns="http://openbox.org/3.4/rc"/>' >"$work/openbox.xml"
  XDG_CACHE_HOME=$work openbox --sm-disable --config-file "$work/openbox.xml" >/dev/null 2>&1 &
  await xdotool get_num_desktops >/dev/null 2>&1
}

# Makes the crate `skip` of tests/web and goes there. It loads one of its sounds as it runs.
sample_game() {
  outside_crate skip 'version = "1.2.3"
metadata.flipstage = { name = "Hop & <b>skip</b>", assets = ["sounds"] }
[dependencies.serde]
version = "1"
features = ["derive"]'
  cd "$work/skip"
  cp "$root"/tests/web/{main.rs,hops.replay} "$root"/examples/platformer/assets/sounds/level.ogg src
  install -D "$root"/examples/platformer/assets/sounds/jump.wav sounds/jump.wav
}

# Builds a program of the workspace as `cargo test` does, so that no dependency is built twice.
build_program() { cargo build --quiet --workspace --bin "$1" --test cli; }

# outside_crate NAME [MANIFEST LINES] makes an empty crate in $work/NAME, outside the checkout, as a
# user would. It has the checkout's lock file, profile and target folder, so rapier is not built again.
outside_crate() {
  if [ -z "${work:-}" ]; then
    in_scratch_folder
    cd "$OLDPWD"
    # Cargo's settings from above the checkout are part of its profile.
    [ ! -f "$root/../.cargo/config.toml" ] || install -D "$root/../.cargo/config.toml" "$work/.cargo/config.toml"
  fi
  export CARGO_TARGET_DIR=$target
  mkdir -p "$work/$1"/{src,.cargo}
  sed -n '/^\[profile/,$p' "$root/.cargo/config.toml" >"$work/$1/.cargo/config.toml"
  cp "$root/Cargo.lock" "$work/$1"
  cat >"$work/$1/Cargo.toml" <<TOML
[package]
name = "$1"
edition = "2024"
${2:-}

[dependencies]
flipstage = { path = "$root/engine" }

[dev-dependencies]
flipstage-golden = { path = "$root/golden" }

$(sed -n '/^\[profile/,$p' "$root/Cargo.toml")
TOML
}

# Makes the crate `hop` and goes there, with `cargo flipstage` installed and its goldens accepted.
# It builds that program unless it is given the path of one.
outside_game() {
  [ $# -gt 0 ] || build_program cargo-flipstage
  outside_crate hop
  install -D "${1:-$target/debug/cargo-flipstage}" "$work/bin/cargo-flipstage"
  export PATH=$work/bin:$PATH
  unset FLIPSTAGE_GOLDEN_DIR FLIPSTAGE_RESULTS_DIR FLIPSTAGE_RUN FLIPSTAGE_UPDATE
  cd "$work/hop"
  cp "$root"/tests/outside/*.rs src
  exits 1 cargo flipstage test
  prints 'there is no golden yet'
  exits 0 cargo flipstage accept
}

# exits CODE COMMAND... runs a command, whose output `prints` then looks at.
exits() {
  local wanted=$1 code=0
  shift
  "$@" >"$work/output" 2>&1 || code=$?
  [ "$code" -eq "$wanted" ] || { cat "$work/output" >&2; fail "\`$*\` exited with $code, not $wanted"; }
}

prints() {
  local phrase
  for phrase; do
    grep -qF -- "$phrase" "$work/output" || { cat "$work/output" >&2; fail "the output lacks: $phrase"; }
  done
}

# edit FILE OLD NEW replaces text that must be there.
edit() {
  local text
  text=$(<"$1")
  [[ $text == *"$2"* ]] || fail "$1 lacks: $2"
  printf '%s\n' "${text//"$2"/"$3"}" >"$1"
}

# Changes the game `hop` as a careless commit might.
spoil_game() {
  edit src/main.rs 'const PRIZE: u32 = 1' 'const PRIZE: u32 = 2'
  edit src/main.rs 'SUN: (f32, f32) = (110.0, 60.0)' 'SUN: (f32, f32) = (110.0, 58.0)'
  edit src/main.rs '.spawn(cloud())' ''
}
