//go:build !linux

package bench

import (
	"context"
	"errors"
	"io"
)

// Live times a running server. It needs Linux.
func Live(_ context.Context, _ io.Writer, o LiveOptions) error {
	return inputError{errors.Join(o.validate(), errors.New("timing a live server needs Linux: here, run serve and load, and watch the server's CPU time"))}
}
