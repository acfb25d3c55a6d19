# shellcheck shell=bash
# Makes a sale in the real window, under Xvfb, through WebKit's WebDriver.

# A fixed port is safe, since the check has its own network namespace.
DRIVER=http://127.0.0.1:4444

post_webdriver() {
    curl --silent --show-error --fail-with-body --noproxy '*' --max-time "$TIMEOUT_SECONDS" --data "$2" "$DRIVER/session$1"
}

find_element() {
    post_webdriver "/$session/element" "$(jq -n --arg css "$1" '{using: "css selector", value: $css}')"
}

press_keys() {
    post_webdriver "/$session/actions" "$(jq -n --argjson keys "\"$1\"" '{actions: [{type: "key", id: "keyboard",
        actions: [$keys | split("")[] | {type: ("keyDown", "keyUp"), value: .}]}]}')" >/dev/null
}

# Starts the till with COMMAND..., sells rice for exact cash, and leaves the window open.
sell_rice_in_window() {
    local program capabilities
    start_display
    TAURI_WEBVIEW_AUTOMATION=true NO_AT_BRIDGE=1 \
        WebKitWebDriver --port="${DRIVER##*:}" >"$WORK/window.log" 2>&1 &
    wait_until "the driver is up" curl --fail --noproxy '*' $DRIVER/status
    program=$(command -v "$1")
    capabilities=$(jq -n --arg binary "$program" \
        '{capabilities: {alwaysMatch: {"webkitgtk:browserOptions": {$binary, args: $ARGS.positional}}}}' --args -- "${@:2}")
    session=$(post_webdriver "" "$capabilities" | jq -r .value.sessionId) || fail "no window opened: $(<"$WORK/window.log")"
    wait_until "the window shows Sell" find_element '#entry:focus'
    press_keys 'RICE\ue007'
    wait_until "the rice is in the cart" find_element '[data-line]'
    press_keys '\ue038'
    wait_until "it is paid for" find_element '[data-paid]'
}
