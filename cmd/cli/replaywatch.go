package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/morula-engine/morula/cmd/cli/internal/handover"
	"github.com/morula-engine/morula/net/replay"
	"github.com/morula-engine/morula/net/replay/watch"
)

const (
	defaultWatchListen = "127.0.0.1:0"
	watchHeaderTimeout = 10 * time.Second
)

// watch serves a log to browsers until a signal comes.
func (c *replayCommand) watch(p *Program, file *os.File) error {
	ctx, _ := untilSignal()
	recording, err := watch.Open(ctx, c.File, file, p.Games...)
	switch {
	case errors.Is(err, context.Canceled):
		return nil
	case errors.Is(err, replay.ErrDiverged):
		fmt.Println("None of this log can be watched: not even its first checkpoint matches")
		fmt.Println(whyDiverged)
		return err
	case err != nil:
		return inputError{err}
	}
	listener, err := listen(new(handover.Sockets), "--listen", cmp.Or(c.Listen, defaultWatchListen))
	if err != nil {
		return err
	}
	address := *listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	fmt.Printf("Watch at http://%s (Ctrl-C stops)\n", &address)
	go func() {
		if extent := recording.Wait(); extent.Err != nil && ctx.Err() == nil {
			fmt.Printf("Only the first %v can be watched: %v\n", duration(extent.DurationMs), extent.Err)
			if errors.Is(extent.Err, replay.ErrDiverged) {
				fmt.Println(whyDiverged)
			}
		}
	}()
	server := &http.Server{Handler: recording, ReadHeaderTimeout: watchHeaderTimeout}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}
