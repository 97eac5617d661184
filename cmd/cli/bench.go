package cli

import (
	"cmp"
	"errors"
	"os"
	"runtime"
	"runtime/pprof"

	"github.com/morula-engine/morula/bench"
	"github.com/morula-engine/morula/cmd/cli/internal/config"
)

// inputFlags say what drives the players of bench and load.
type inputFlags struct {
	Script   string `xor:"inputs" placeholder:"FILE" help:"Drive the players by this script of inputs, rather than at random."`
	Spectate bool   `xor:"inputs" help:"Have the players only watch, while the game's own bots play."`
}

// defaultBenchPlayers join a room, if it has as many seats.
const defaultBenchPlayers = 100

type benchCommand struct {
	Names       []string   `arg:"" optional:"" name:"workload" help:"Which workloads of the cell game to time. By default the four standard ones, or all in --workloads."`
	Workloads   string     `placeholder:"FILE" help:"Take the workloads from this file."`
	Config      string     `placeholder:"FILE" help:"Time the rooms of this config, rather than workloads."`
	Rooms       roomFlags  `embed:""`
	Players     *int       `placeholder:"100" help:"How many people join each room, as far as it has seats. With --live, how many join in all: 1,000 by default."`
	Live        liveFlags  `embed:""`
	Inputs      inputFlags `embed:""`
	Threads     threads    `default:"1" help:"Threads for the world and its views."`
	JSON        bool       `help:"Print one JSON line a workload."`
	CPUProfile  string     `name:"cpuprofile" placeholder:"FILE" help:"Write a CPU profile."`
	HeapProfile string     `name:"memprofile" placeholder:"FILE" help:"Write a profile of allocations."`
}

func (c *benchCommand) Run(p *Program) (err error) {
	if c.Live != (liveFlags{}) {
		return c.timeLive(p)
	}
	if c.HeapProfile != "" {
		file, failure := os.Create(c.HeapProfile)
		if failure != nil {
			return inputError{failure}
		}
		defer func() {
			runtime.GC() // The profile is as of the last collection.
			err = errors.Join(err, pprof.Lookup("allocs").WriteTo(file, 0), file.Close())
		}()
	}
	if c.CPUProfile != "" {
		file, failure := os.Create(c.CPUProfile)
		if failure != nil {
			return inputError{failure}
		}
		defer func() {
			pprof.StopCPUProfile()
			err = errors.Join(err, file.Close())
		}()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
	}
	return c.time(p)
}

// time plays the cell game's workloads if the program has that game, unless a flag asks for rooms.
func (c *benchCommand) time(p *Program) error {
	wantsWorkloads := len(c.Names) > 0 || c.Workloads != ""
	wantsRooms := c.Config != "" || len(c.Rooms.Mode)+len(c.Rooms.Set) > 0 || c.Players != nil || c.Inputs != inputFlags{}
	cells, hasCells := config.CellGame(p.Games)
	switch {
	case wantsWorkloads && !hasCells:
		return inputError{errors.New("workloads are for the cell game, which this program does not have: choose a room with --mode")}
	case wantsWorkloads && wantsRooms:
		return inputError{errors.New("a workload has its own mode, players and inputs: give workloads or the flags for rooms, not both")}
	case hasCells && !wantsRooms:
		return bench.Time(os.Stdout, bench.TimeOptions{Game: &cells, Names: c.Names, File: c.Workloads, Threads: int(c.Threads), JSON: c.JSON})
	}
	loaded, err := c.Rooms.load(p, c.Config)
	if err != nil {
		return err
	}
	script, err := bench.ReadScript(c.Inputs.Script)
	if err != nil {
		return err
	}
	return bench.TimeRooms(os.Stdout, bench.RoomOptions{
		Rooms: serverRooms(loaded), Players: *cmp.Or(c.Players, new(defaultBenchPlayers)), Script: script, Spectate: c.Inputs.Spectate,
		Threads: int(c.Threads), JSON: c.JSON,
	})
}
