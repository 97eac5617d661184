package cli

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"golang.org/x/term"

	"github.com/morula-engine/morula/cmd/cli/internal/handover"
)

// watch acts on signals and on the control socket until ctx ends. It calls stop to end the server.
func (in *instance) watch(ctx context.Context, stop func(), watching *sync.WaitGroup) {
	in.stops = make(chan os.Signal, 1)
	hangups, upgradeSignals := make(chan os.Signal, 1), make(chan os.Signal, 1)
	if in.noHangup = signal.Ignored(syscall.SIGHUP); in.inherited {
		in.noHangup = in.sockets.Previous.NoHangup
	}
	signal.Notify(in.stops, os.Interrupt, syscall.SIGTERM)
	signal.Notify(hangups, syscall.SIGHUP)
	signal.Notify(upgradeSignals, handover.Signal)
	hadTerminal := term.IsTerminal(int(os.Stdin.Fd()))

	upgrading, cancelUpgrades := context.WithCancel(ctx)
	watching.Go(func() { in.takeRequests(upgrading, stop, upgradeSignals) })
	watching.Go(func() {
		defer stop()
		defer cancelUpgrades()
		for {
			select {
			case <-ctx.Done():
				return
			case <-hangups:
				// SIGHUP also means that the terminal has been closed, and a server must not outlive that unseen.
				if !hadTerminal || in.noHangup || term.IsTerminal(int(os.Stdin.Fd())) {
					go in.reloadNow(ctx)
					continue
				}
				in.terminated.Store(true)
			case first := <-in.stops:
				in.terminated.Store(true)
				if cancelUpgrades(); first == syscall.SIGTERM {
					in.drain(ctx)
				}
			}
			signal.Stop(in.stops) // One more ends the process.
			return
		}
	})
}

// drain ends early at a second signal.
func (in *instance) drain(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, *cmp.Or(in.flags.Drain, new(defaultDrain)))
	defer cancel()
	ctx, stopListening := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stopListening()
	in.host.Drain(ctx)
}

func (in *instance) reloadNow(ctx context.Context) {
	if answer, err := in.host.Command(ctx, "reload"); err != nil {
		in.log.Error("reload failed", "error", err)
	} else {
		in.log.Info("reloaded", "result", answer)
	}
}
