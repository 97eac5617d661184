package handover

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Ready is the line that a program prints when it passes a check. A mere status of 0 could come from any program.
const Ready = "ready to take over"

// Executable returns the path by which this program was started. Unlike os.Executable,
// it follows no link, so that an upgrade gets what a link points to by then.
func Executable() (string, error) {
	actual, err := os.Executable()
	if err != nil {
		return "", err
	}
	named, _ := exec.LookPath(os.Args[0]) // A program may be started under any name, so the result is compared below.
	namedInfo, namedErr := os.Stat(named)
	actualInfo, actualErr := os.Stat(actual)
	if namedErr == nil && actualErr == nil && os.SameFile(namedInfo, actualInfo) {
		return filepath.Abs(named)
	}
	return actual, nil
}

// Check runs a program with the state but not its sockets, and returns an error unless it prints Ready and succeeds.
func Check(ctx context.Context, timeout time.Duration, state State, path string, args ...string) error {
	state.Sockets = slices.Clone(state.Sockets)
	for i := range state.Sockets {
		state.Sockets[i].FD = 0
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, args...)
	var printed, logged tail
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = state.environment(), &printed, &logged, time.Second
	switch err := cmd.Run(); {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fmt.Errorf("%s was not ready within %v", path, timeout)
	case err != nil:
		return fmt.Errorf("%s failed (%w) %s", path, err, strings.TrimSpace(string(logged)))
	case !strings.Contains(string(printed), Ready):
		return fmt.Errorf("%s ended without saying that it is ready", path)
	}
	return nil
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const maxBytes = 4 << 10
	*t = append(*t, data...)
	*t = (*t)[max(len(*t)-maxBytes, 0):]
	return len(data), nil
}
