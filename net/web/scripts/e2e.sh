#!/bin/sh
# These tests play in real time on software WebGL, which a busy machine can stall.
# So a file that fails runs once more, and only a second failure counts.
status=0
for file in e2e/*.test.ts; do
	tsx --test "$file" && continue
	echo "$file failed, and runs once more" >&2
	tsx --test "$file" || status=1
done
exit $status
