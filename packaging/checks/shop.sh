# shellcheck shell=bash
# The scenario that every installed copy must pass: join a shop, sell while its server is down, and sync exactly once.
# The check defines `run_cli` (roshid-cli on the till's data directory) and sets $SERVER to a Linux roshid-server.

export ROSHID_PASSWORD=correct-horse ROSHID_SHARE_ADDRESS=127.0.0.1
address=127.0.0.1:0

run_server() {
    "$SERVER" --database "$WORK/server.db" "$@"
}

start_server() {
    rm -f "$WORK/server.out"
    "$SERVER" --database "$WORK/server.db" serve --listen $address >"$WORK/server.out" 2>"$WORK/server.log" &
    server_process=$!
    wait_until "the server is up" grep -q 'listening on' "$WORK/server.out"
    address=$(sed 's|.*//||' "$WORK/server.out")
}

# Leaves the till with rice at 35.00, and the server down. It writes a file, which `run_cli` may know by another path.
#   join_shop FILE [PATH_FOR_CLI]
join_shop() {
    run_server account add owner
    run_server shop add corner --owner owner --currency BDT >/dev/null
    start_server
    run_cli sign-in "http://$address" owner
    printf 'sku,name,price\nRICE,Rice,35\n' >"$1"
    run_cli import products "${2:-$1}"
    run_cli sync
    kill "$server_process"
    wait "$server_process"
}

sell_rice() {
    expect_equal "it sells with the server down" 35.00 \
        "$(run_cli sell - <<<'{"lines":[{"code":"RICE","quantity":"1"}],"tenders":[{"method":"cash"}]}' | jq -r .total)"
}

count_queued_sales() {
    run_cli queue --json | jq '[.items[] | select(.kind == "sale")] | length'
}

expect_sync_exactly_once() {
    expect_equal "one sale is queued" 1 "$(count_queued_sales)"
    start_server
    expect_equal "the server has no sale yet" 0 "$(run_server shop show corner --json | jq .sales)"
    run_cli sync
    run_cli sync
    expect_equal "the server has it once" "1 35.00" "$(run_server shop show corner --json | jq -r '"\(.sales) \(.total)"')"
    expect_equal "the queue is empty" 0 "$(count_queued_sales)"
}
