package cli

import (
	"os"
	"runtime"
)

// keepTicksApartFromDisk gives a server on one core a second processor in Go's scheduler, unless the operator has set GOMAXPROCS.
// With just one, a goroutine that waits for the disk keeps every room waiting for up to 20 ms.
func keepTicksApartFromDisk() {
	if os.Getenv("GOMAXPROCS") == "" && runtime.GOMAXPROCS(0) == 1 {
		runtime.GOMAXPROCS(2)
	}
}
