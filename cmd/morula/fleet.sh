#!/usr/bin/env bash
# Runs a fleet on loopback until Ctrl-C: nats-server, two game servers and a gateway.
# Usage: fleet.sh MORULA DATA-FOLDER [FLAGS OF SERVE]. It takes four ports, from PORT (8080).
set -euo pipefail
morula=$1 data=$2 port=${PORT:-8080}
shift 2
PATH=$PATH:/usr/sbin # Where Debian puts nats-server.
command -v nats-server >/dev/null || { echo "nats-server is not installed. On Debian: apt-get install nats-server" >&2; exit 1; }

set -m # Keeps Ctrl-C from the jobs, so that NATS is stopped last and gets their last results.
pids=()
start() {
	"$@" </dev/null &
	pids=($! ${pids[@]+"${pids[@]}"})
}
stop() {
	trap '' INT TERM HUP
	set +m
	for pid in ${pids[@]+"${pids[@]}"}; do
		kill -INT "$pid" 2>/dev/null && wait "$pid" || true
	done
}
watch_jobs() {
	sleep 0.2 &
	wait $!
	for pid in "${pids[@]}"; do
		kill -0 "$pid" 2>/dev/null || { echo "Part of the fleet has stopped. If a port is taken, set PORT. NATS logs to $data/nats.log." >&2; exit 1; }
	done
}
trap stop EXIT
trap 'exit 0' INT TERM HUP

mkdir -p "$data"
: >"$data/nats.log"
start nats-server --addr 127.0.0.1 --port $((port + 3)) --jetstream --store_dir "$data/nats" --log "$data/nats.log"
until grep -q 'Server is ready' "$data/nats.log"; do watch_jobs; done

nats=nats://127.0.0.1:$((port + 3))
for n in 1 2; do
	start "$morula" serve --nats "$nats" --listen 127.0.0.1:$((port + n)) --admin off --data "$data/server$n" "$@" >/dev/null
done
start "$morula" gateway --nats "$nats" --listen "127.0.0.1:$port"
while :; do watch_jobs; done
