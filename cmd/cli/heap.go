package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Go lets a heap double between collections. A server's is mostly columns of numbers, which cost the
// collector next to nothing, so a small margin saves much memory for little time.
const minGarbageBytes, minGarbagePercent, maxGarbagePercent = 16 << 20, 8, 400

// A collection takes longer with each connection, and on a full core it makes ticks late. So it comes less often too.
const garbagePerGoroutine = 16 << 10

// keepHeapSmall adjusts the collector after each of its runs, unless the operator has set GOGC.
func keepHeapSmall() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	garbage := uint64(max(minGarbageBytes, garbagePerGoroutine*runtime.NumGoroutine()))
	debug.SetGCPercent(int(min(max(100*garbage/(live[0].Value.Uint64()+1), minGarbagePercent), maxGarbagePercent)))
	runtime.AddCleanup(new([32]byte), func(struct{}) { keepHeapSmall() }, struct{}{})
}
