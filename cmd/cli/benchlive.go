package cli

import (
	"cmp"
	"errors"
	"os"
	"time"

	"github.com/morula-engine/morula/bench"
)

const defaultLivePlayers, defaultLiveRoomSize, defaultLiveDuration = 1000, 20, 10 * time.Second

type liveFlags struct {
	Live     bool          `help:"Time a running server on one core, with real sockets, against the kernel's floor."`
	Rooms    int           `placeholder:"N" help:"With --live, how many rooms they share. By default one for every 20."`
	TLS      bool          `name:"tls" help:"With --live, connect over TLS."`
	Duration time.Duration `placeholder:"10s" help:"With --live, how long to measure."`
}

func (c *benchCommand) timeLive(p *Program) error {
	switch {
	case !c.Live.Live:
		return inputError{errors.New("--rooms, --tls and --duration are for --live")}
	case len(c.Names) > 0 || c.Workloads+c.Config+c.CPUProfile+c.HeapProfile != "" || c.Inputs != inputFlags{} || c.Threads != 1 || len(c.Rooms.Mode) > 1:
		return inputError{errors.New("--live takes only one --mode, and --set, --players, --rooms, --tls, --duration and --json")}
	}
	loaded, err := c.Rooms.load(p, "")
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	ctx, _ := untilSignal()
	players := *cmp.Or(c.Players, new(defaultLivePlayers))
	return bench.Live(ctx, os.Stdout, bench.LiveOptions{
		Program: self, Game: loaded.Rooms[0].Game, Mode: loaded.Rooms[0].Mode, Set: c.Rooms.Set,
		Players: players, Rooms: cmp.Or(c.Live.Rooms, max(players/defaultLiveRoomSize, 1)),
		TLS: c.Live.TLS, Duration: cmp.Or(c.Live.Duration, defaultLiveDuration), JSON: c.JSON,
	})
}
