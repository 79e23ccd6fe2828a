# shellcheck shell=bash
# What `run` and `release` share. Each sources it from the repository's root.

export CI=true
unset RIGPROBE_NODE RIGPROBE_PYTHON
target="$(realpath -m "${CARGO_TARGET_DIR:-target}")"
mkdir -p "$target"

step() { printf '\n== %s (at %d s)\n' "$*" "$SECONDS"; }

side_job=
side_log="$(mktemp)"

# Runs a function beside the steps that follow, one at a time. Its output is held back until `finish_side_job`.
start_side_job() {
  # Job control gives it a process group of its own, so that stopping it stops its children.
  set -m
  "$1" </dev/null >"$side_log" 2>&1 &
  side_job=$!
  set +m
}

# Waits for the side job, prints its output, and fails if it did.
finish_side_job() {
  local status=0
  wait "$side_job" || status=$?
  side_job=
  cat "$side_log"
  return "$status"
}

clean_up() {
  [[ -z "$side_job" ]] || kill -- "-$side_job" 2>/dev/null || true
  rm -f "$side_log"
}
trap clean_up EXIT
