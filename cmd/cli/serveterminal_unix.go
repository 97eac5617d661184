//go:build unix

package cli

import (
	"os/signal"
	"syscall"
)

// keepRunningInBackground makes reading the terminal fail in a background job, which it would otherwise stop.
func keepRunningInBackground() { signal.Ignore(syscall.SIGTTIN) }
