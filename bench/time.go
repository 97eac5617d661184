package bench

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

// TimeOptions says what Time runs.
type TimeOptions struct {
	// Names are the workloads. None means all in File, or the four standard ones.
	Names []string
	// Game is the cell game or a cells.Variant of it. It defaults to the cell game.
	Game *core.Definition
	// File holds workloads to use in place of those built in.
	File    string
	Threads int
	// JSON asks for one JSON line a workload rather than a table.
	JSON bool
}

// timing holds means a tick, but for the percentile and the worst tick.
type timing struct {
	Workload       string  `json:"workload"`
	SimMs          float64 `json:"sim_ms"`
	ViewMs         float64 `json:"view_ms"`
	P99Ms          float64 `json:"p99_ms"`
	WorstMs        float64 `json:"max_ms"`
	Players        float64 `json:"players"`
	PlayerCells    float64 `json:"player_cells"`
	Ejected        float64 `json:"ejected"`
	Moving         float64 `json:"moving_cells"`
	Contacts       float64 `json:"contacts"`
	BytesPerPlayer float64 `json:"bytes_per_player"`
	AllocsPerTick  float64 `json:"allocs_per_tick"`
	Hash           string  `json:"hash"`
	Kernels        string  `json:"kernels"`
	Threads        int     `json:"threads"`
}

// columns are the middle part of a table, which depends on what is timed.
type columns struct {
	head string
	row  func(timing) string
}

var (
	cellColumns = columns{fmt.Sprintf("%13s %8s %9s", "player cells", "ejected", "contacts"), func(t timing) string {
		return fmt.Sprintf("%13.0f %8.0f %9.0f", t.PlayerCells, t.Ejected, t.Contacts)
	}}
	roomColumns = columns{" players", func(t timing) string { return fmt.Sprintf("%8.0f", t.Players) }}
)

// Time plays workloads of the cell game with no socket, and prints how long their ticks took.
func Time(out io.Writer, o TimeOptions) error {
	workloads, err := findWorkloads(o.Game, o.File, o.Names)
	if err != nil {
		return inputError{err}
	}
	var runs []func() timing
	for _, w := range workloads {
		runs = append(runs, func() timing { return w.time(max(o.Threads, 1)) })
	}
	return report(out, o.JSON, cellColumns, runs)
}

// report prints each timing as soon as it is taken.
func report(out io.Writer, asJSON bool, middle columns, runs []func() timing) (err error) {
	if !asJSON {
		_, err = fmt.Fprintf(out, "%-17s %8s %8s %8s %8s %s %13s %7s  %-16s  %-7s  %s\n",
			"workload", "sim ms", "view ms", "p99 ms", "max ms", middle.head, "bytes/player", "allocs", "hash", "kernels", "threads")
	}
	for _, run := range runs {
		if err != nil {
			break
		}
		if t := run(); asJSON {
			err = json.NewEncoder(out).Encode(t)
		} else {
			_, err = fmt.Fprintf(out, "%-17s %8.3f %8.3f %8.3f %8.3f %s %13.0f %7.3g  %-16s  %-7s  %d\n",
				t.Workload, t.SimMs, t.ViewMs, t.P99Ms, t.WorstMs, middle.row(t), t.BytesPerPlayer, t.AllocsPerTick, t.Hash, t.Kernels, t.Threads)
		}
	}
	return err
}

// timed is a world with players. Only step and broadcast are on the clock.
type timed interface {
	// direct prepares a tick.
	direct(tick int)
	step()
	broadcast() (bytes int)
	// count adds a tick's populations and bytes to the sums.
	count(t *timing, bytes int)
	World() *core.World
	Close()
}

func (w workload) time(threads int) timing { return measure(w.name, threads, w.start(threads)) }

func measure(name string, threads int, run timed) timing {
	defer run.Close()
	t := timing{Workload: name, Kernels: asm.Active(), Threads: threads}
	totalsMs := make([]float64, 0, ticks-warmUpTicks)
	var stats runtime.MemStats
	allocations := func() float64 {
		runtime.ReadMemStats(&stats)
		return float64(stats.Mallocs)
	}
	debug.FreeOSMemory() // Setting up made garbage, and the runtime allocates while it clears that away.
	for tick := range ticks {
		if tick == warmUpTicks {
			t.AllocsPerTick = -allocations()
		}
		if room, ok := run.(*roomRun); ok && room.over { // The next match's world is no part of a tick.
			t.AllocsPerTick += allocations()
			room.restart()
			t.AllocsPerTick -= allocations()
		}
		run.direct(tick)
		start := time.Now()
		run.step()
		simMs := time.Since(start).Seconds() * 1000
		bytes := run.broadcast()
		totalMs := time.Since(start).Seconds() * 1000
		t.WorstMs = max(t.WorstMs, totalMs)
		if tick < warmUpTicks {
			continue
		}
		totalsMs = append(totalsMs, totalMs)
		t.SimMs += simMs
		t.ViewMs += totalMs - simMs
		run.count(&t, bytes)
	}
	t.AllocsPerTick += allocations()
	for _, sum := range []*float64{&t.SimMs, &t.ViewMs, &t.Players, &t.PlayerCells, &t.Ejected, &t.Moving, &t.Contacts, &t.BytesPerPlayer, &t.AllocsPerTick} {
		*sum = rounded(*sum / float64(len(totalsMs)))
	}
	slices.Sort(totalsMs)
	t.P99Ms, t.WorstMs = rounded(totalsMs[len(totalsMs)*99/100]), rounded(t.WorstMs)
	t.Hash = fmt.Sprintf("%016x", run.World().Game().Hash())
	return t
}

func rounded(v float64) float64 { return math.Round(v*1e4) / 1e4 }
