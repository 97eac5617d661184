// Package alloctest finds steady allocations in a running server, for tests.
package alloctest

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

// stretches is how often a place must allocate to count as steady.
const stretches = 3

type stack = [32]uintptr

// ExpectNone calls stretch a few times, and fails with each call stack of this module, on any goroutine,
// that allocated during all of them. A buffer that grows once, as it may on a busy machine, does not count.
func ExpectNone(t *testing.T, stretch func()) {
	t.Helper()
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	seen, before := map[stack]int{}, snapshot()
	for range stretches {
		stretch()
		after := snapshot()
		for place, count := range after {
			if count > before[place] {
				seen[place]++
			}
		}
		before = after
	}
	for place, times := range seen {
		if times == stretches && isOurs(describe(place)) {
			t.Errorf("this keeps allocating:\n%s", describe(place))
		}
	}
}

func snapshot() map[stack]int64 {
	runtime.GC() // The profile is that of the last collection.
	var records []runtime.MemProfileRecord
	n, ok := runtime.MemProfile(nil, true)
	for !ok {
		records = make([]runtime.MemProfileRecord, 2*n)
		n, ok = runtime.MemProfile(records, true)
	}
	counts := map[stack]int64{}
	for _, record := range records[:n] {
		counts[record.Stack0] += record.AllocObjects
	}
	return counts
}

func describe(place stack) string {
	var text strings.Builder
	frames := runtime.CallersFrames((&runtime.MemProfileRecord{Stack0: place}).Stack())
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		fmt.Fprintf(&text, "%s:%d\n", frame.Function, frame.Line)
	}
	return text.String()
}

// isOurs leaves out the measuring itself, and the caches that its collections empty.
func isOurs(calls string) bool {
	measuring := strings.Contains(calls, "alloctest.snapshot") || strings.Contains(calls, "alloctest.ExpectNone") && !strings.Contains(calls, ".func")
	return strings.Contains(calls, "morula-engine/morula") && !measuring &&
		!strings.Contains(calls, "acquireSudog") && !strings.Contains(calls, "sync.(*Pool)")
}
