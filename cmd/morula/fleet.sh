#!/usr/bin/env bash
# Runs a fleet on loopback until Ctrl-C: nats-server, two game servers and a gateway.
# Kill any of them, and the rest go on.
# Usage: fleet.sh MORULA DATA-FOLDER [FLAGS OF SERVE]. It takes six ports, from PORT (8080).
set -euo pipefail
morula=$1 data=$2 port=${PORT:-8080}
shift 2
PATH=$PATH:/usr/sbin # Where Debian puts nats-server.
command -v nats-server >/dev/null || { echo "nats-server is not installed. On Debian: apt-get install nats-server" >&2; exit 1; }

set -m # Keeps Ctrl-C from the jobs, so that NATS is stopped last and gets their last results.
# The name of each running process, by pid, and the pids, latest first.
names=() pids=

nap() {
	sleep 0.2 &
	wait $!
}

# start NAME FILE TEXT COMMAND... runs a command with its output in FILE, and waits for TEXT there.
start() {
	local name=$1 file=$2 text=$3
	shift 3
	: >"$file"
	"$@" </dev/null >>"$file" &
	pid=$!
	names[pid]=$name pids="$pid $pids"
	until grep -q "$text" "$file"; do
		kill -0 "$pid" 2>/dev/null || { echo "$name did not start: see $file. If a port is taken, set PORT." >&2; exit 1; }
		nap
	done
}

stop() {
	trap '' INT TERM HUP
	set +m
	for pid in $pids; do
		[[ ${names[pid]-} ]] && kill -INT "$pid" 2>/dev/null && wait "$pid" || true
	done
}
trap stop EXIT
trap 'exit 0' INT TERM HUP

mkdir -p "$data"
nats=nats://127.0.0.1:$((port + 3))
start NATS "$data/nats.log" 'Server is ready' \
	nats-server --addr 127.0.0.1 --port $((port + 3)) --jetstream --store_dir "$data/nats" --log "$data/nats.log"
summary="NATS: pid $pid, $nats"
for n in 1 2; do
	admin=127.0.0.1:$((port + 3 + n))
	start "Server $n" "$data/server$n.out" Open \
		"$morula" serve --nats "$nats" --listen 127.0.0.1:$((port + n)) --admin "$admin" --data "$data/server$n" "$@"
	summary+=$'\n'"Server $n: pid $pid. For its admin page, run: $morula ctl --admin $admin --link"
done
start Gateway "$data/gateway.out" Open "$morula" gateway --nats "$nats" --listen "127.0.0.1:$port" --cache "$data/gateway"
printf '%s\nGateway: pid %s. Open http://127.0.0.1:%s\n' "$summary" "$pid" "$port"

while ((${#names[@]})); do
	nap
	for pid in "${!names[@]}"; do
		kill -0 "$pid" 2>/dev/null || { echo "${names[pid]} has stopped. The rest go on." >&2; unset "names[pid]"; }
	done
done
exit 1
