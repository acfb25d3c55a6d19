# shellcheck shell=bash
# Installs what is missing on Debian or Ubuntu. Sourced by the other scripts, from the repository's root.

# Installs those of the named Debian packages that are missing, with sudo unless this is root.
need_packages() {
    local missing=() as_root=() package
    for package in "$@"; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. Continuing, in case these are installed under other names: ${missing[*]}" >&2
        return 0
    fi
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Installs the npm packages of directory $1, if its lock file has changed since they were installed.
need_npm_packages() {
    [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ] || (cd "$1" && npm ci >&2)
}

need_build_tools() {
    local tool
    for tool in cargo npm; do
        command -v $tool >/dev/null || { echo "$tool is missing: install Rust 1.100 and Node 26, or later ones." >&2 && exit 1; }
    done
    need_packages build-essential pkg-config libwebkit2gtk-4.1-dev librsvg2-dev libayatana-appindicator3-1
    need_npm_packages .
}

# Installs Chromium, and the WebDriver and virtual display for the Tauri window.
need_browser_drivers() {
    need_packages webkit2gtk-driver xvfb xauth dbus
    [ -n "${ROSHID_CHROMIUM:-}" ] || command -v chromium-headless-shell >/dev/null || need_packages chromium-headless-shell
    export PATH="$PATH:$PWD/target/tools/bin"
    command -v tauri-driver >/dev/null || cargo install --locked --debug --version 2.1.0 --root target/tools tauri-driver
}
