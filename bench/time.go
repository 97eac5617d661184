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
)

// TimeOptions says what Time runs.
type TimeOptions struct {
	// Names are the workloads. None means all in File, or the four standard ones.
	Names []string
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

const (
	tableHead = "%-11s %8s %8s %8s %8s %13s %8s %9s %13s %7s  %-16s  %-7s  %s\n"
	tableRow  = "%-11s %8.3f %8.3f %8.3f %8.3f %13.0f %8.0f %9.0f %13.0f %7.3g  %-16s  %-7s  %d\n"
)

// Time plays workloads with no socket, and prints how long their ticks took.
func Time(out io.Writer, o TimeOptions) error {
	workloads, err := findWorkloads(o.File, o.Names)
	if err != nil {
		return inputError{err}
	}
	if !o.JSON {
		_, err = fmt.Fprintf(out, tableHead, "workload", "sim ms", "view ms", "p99 ms", "max ms",
			"player cells", "ejected", "contacts", "bytes/player", "allocs", "hash", "kernels", "threads")
	}
	for _, w := range workloads {
		if err != nil {
			break
		}
		if t := w.time(max(o.Threads, 1)); o.JSON {
			err = json.NewEncoder(out).Encode(t)
		} else {
			_, err = fmt.Fprintf(out, tableRow, t.Workload, t.SimMs, t.ViewMs, t.P99Ms, t.WorstMs,
				t.PlayerCells, t.Ejected, t.Contacts, t.BytesPerPlayer, t.AllocsPerTick, t.Hash, t.Kernels, t.Threads)
		}
	}
	return err
}

func (w workload) time(threads int) timing {
	s := w.start(threads)
	defer s.Close()
	t := timing{Workload: w.name, Kernels: asm.Active(), Threads: threads}
	totalsMs := make([]float64, 0, ticks-warmUpTicks)
	var before, after runtime.MemStats
	debug.FreeOSMemory() // Setting up made garbage, and the runtime allocates while it clears that away.
	for tick := range ticks {
		if tick == warmUpTicks {
			runtime.ReadMemStats(&before)
		}
		s.direct(tick)
		start := time.Now()
		s.World().Step(tickMs)
		simMs := time.Since(start).Seconds() * 1000
		bytes := s.Broadcast(nil)
		totalMs := time.Since(start).Seconds() * 1000
		t.WorstMs = max(t.WorstMs, totalMs)
		if tick < warmUpTicks {
			continue
		}
		totalsMs = append(totalsMs, totalMs)
		census := s.game.Census()
		t.SimMs += simMs
		t.ViewMs += totalMs - simMs
		t.PlayerCells += float64(census.PlayerCells)
		t.Ejected += float64(census.Ejected)
		t.Moving += float64(census.Moving)
		t.Contacts += float64(census.Contacts)
		t.BytesPerPlayer += float64(bytes) / float64(len(s.players))
	}
	runtime.ReadMemStats(&after)
	t.AllocsPerTick = float64(after.Mallocs - before.Mallocs)
	for _, sum := range []*float64{&t.SimMs, &t.ViewMs, &t.PlayerCells, &t.Ejected, &t.Moving, &t.Contacts, &t.BytesPerPlayer, &t.AllocsPerTick} {
		*sum = rounded(*sum / float64(len(totalsMs)))
	}
	slices.Sort(totalsMs)
	t.P99Ms, t.WorstMs = rounded(totalsMs[len(totalsMs)*99/100]), rounded(t.WorstMs)
	t.Hash = fmt.Sprintf("%016x", s.game.Hash())
	return t
}

func rounded(v float64) float64 { return math.Round(v*1e4) / 1e4 }
