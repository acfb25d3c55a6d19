# shellcheck shell=bash
# Assertions and helpers for the checks. scripts/check-packages runs each one from the repository's root, with an empty
# directory in $WORK.
set -euo pipefail
shopt -s inherit_errexit
: "${WORK:?run this through scripts/check-packages}"

# Long enough for a loaded machine; only a failing check reaches it.
TIMEOUT_SECONDS=120
VERSION=$(cargo metadata --no-deps --format-version 1 | jq -r '.packages[] | select(.name == "roshid").version')

fail() {
    echo "FAILED: $1" >&2
    exit 1
}

# expect DESCRIPTION COMMAND...
expect() {
    "${@:2}" >/dev/null || fail "$1"
    echo "ok: $1"
}

# expect_equal DESCRIPTION EXPECTED ACTUAL
expect_equal() {
    [ "$2" = "$3" ] || fail "$1: expected '$2', got '$3'"
    echo "ok: $1"
}

# wait_until DESCRIPTION COMMAND...
wait_until() {
    local deadline=$((SECONDS + TIMEOUT_SECONDS))
    until "${@:2}" >/dev/null 2>&1; do
        [ $SECONDS -lt $deadline ] || fail "$1: timed out after $TIMEOUT_SECONDS s"
        sleep 0.2
    done
    echo "ok: $1"
}

not() {
    ! "$@"
}

# Prints the checksum of each file under directory $1.
list_checksums() {
    (cd "$1" && find . -type f -exec sha256sum {} + | sort)
}

expect_licences() {
    expect "it has the licences of Rust crates" grep -q '^  tauri ' "$1/rust-crates.txt"
    expect "it has the licences of npm packages" grep -q svelte "$1/npm-packages.txt"
    expect_equal "it has the licences of the fonts" 3 "$(grep -il 'open font license' "$1"/font-* | wc -l)"
}

# Checks the files that both the .deb and the .rpm install under root $1.
expect_linux_files() {
    local program
    for program in roshid roshid-cli roshid-server; do
        expect_equal "$program is there" "$program $VERSION" "$("$1/usr/bin/$program" --version)"
    done
    expect "the menu entry is valid" desktop-file-validate "$1/usr/share/applications/roshid.desktop"
    expect_equal "it has four icons" 4 "$(find "$1/usr/share/icons/hicolor" -name 'roshid.*' | wc -l)"
    expect "it has a Bengali font" test -f "$1/usr/share/fonts/truetype/roshid/NotoSansBengali-Regular.ttf"
    expect "it has the server's unit" test -f "$1/usr/lib/systemd/system/roshid-server.service"
    expect_licences "$1/usr/share/licenses/roshid"
}

# Restarts the check in a network namespace with only loopback, so that nothing it runs can reach another computer.
disable_network() {
    [ -n "${OFFLINE:-}" ] || OFFLINE=yes exec unshare --net "$0"
    ip link set lo up
}

start_display() {
    Xvfb -displayfd 3 -nolisten unix -screen 0 1366x768x24 3>"$WORK/display" 2>/dev/null &
    wait_until "the display has started" test -s "$WORK/display"
    DISPLAY=:$(<"$WORK/display")
    export DISPLAY
    unset WAYLAND_DISPLAY
}
