# What .ci/run and .ci/full share. They source it from the root of the checkout.

target=${CARGO_TARGET_DIR:-target}

step() { printf '\n== %s (%d:%02d)\n' "$1" $((SECONDS / 60)) $((SECONDS % 60)); }

# Installs the Debian packages that are missing.
need_packages() {
  local missing=() package as_root=()
  for package; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# A check that cannot run here says so with `skip`. Scripts that this one starts add to the same list.
if [ -z "${FLIPSTAGE_SKIPPED:-}" ]; then
  mkdir -p "$target"
  FLIPSTAGE_SKIPPED=$(realpath "$target")/skipped-checks-$$
  export FLIPSTAGE_SKIPPED
fi

skip() { echo "skipped: $1" | tee -a "$FLIPSTAGE_SKIPPED"; }

# Ends a script, with the list of what it did not check.
finish() {
  if [ -s "$FLIPSTAGE_SKIPPED" ]; then
    step "what ran has passed, but these did not run"
    sort -u "$FLIPSTAGE_SKIPPED"
  else
    step "passed, with nothing skipped"
  fi
  [[ $FLIPSTAGE_SKIPPED != *-$$ ]] || rm -f "$FLIPSTAGE_SKIPPED"
}

# has_shared PATH CHECKS: some checks use material beside the checkout, which is no part of the project.
has_shared() { [ -e "../shared/$1" ] || { skip "$2, since ../shared/$1 is absent"; return 1; }; }
