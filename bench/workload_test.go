package bench

import (
	"encoding/json"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

func findWorkload(t testing.TB, name string) workload {
	found, err := findWorkloads(nil, "", []string{name})
	if err != nil {
		t.Fatal(err)
	}
	return found[0]
}

func TestWorkloadsKeepTheirPopulationsAndAllocateNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("the hashes hold the other back ends to the same worlds")
	}
	// OgarX's means. A time compares with its own only while ours are within 20% and 35% of these.
	for name, peer := range map[string]struct{ playerCells, ejected, bytes float64 }{
		"classic": {896, 956, 1360}, "mega": {3820, 2795, 1826}, "omega": {7111, 664, 3275}, "selffeed": {1445, 2064, 735},
	} {
		got := findWorkload(t, name).time(1)
		for try := 1; try < 3 && got.AllocsPerTick != 0; try++ { // The runtime's own allocations would not repeat.
			got = findWorkload(t, name).time(1)
		}
		if math.Abs(got.PlayerCells/peer.playerCells-1) > 0.2 || math.Abs(got.Ejected/peer.ejected-1) > 0.35 {
			t.Errorf("%s has %v player cells and %v ejected, against %+v", name, got.PlayerCells, got.Ejected, peer)
		}
		if got.BytesPerPlayer > peer.bytes/2 || got.AllocsPerTick != 0 {
			t.Errorf("%s takes %v bytes a player and %v allocations a tick", name, got.BytesPerPlayer, got.AllocsPerTick)
		}
	}
}

// Nobody can eat here, so the count of cells is decided by which pieces of a split get away.
func TestSplitsInInstantLeaveAsManyPiecesAsOnOgarX(t *testing.T) {
	const onOgarX = 60.4
	w := findWorkload(t, "instant")
	w.StartRadius, w.FeedOdds, w.Settings = 350, 0, core.Values{"EAT_MULT": 100, "VIRUS_COUNT": 0}
	if err := w.resolve(); err != nil {
		t.Fatal(err)
	}
	if got := w.time(1).PlayerCells; math.Abs(got/onOgarX-1) > 0.1 {
		t.Errorf("there are %v player cells, against %v", got, onOgarX)
	}
}

func (w workload) hashAfter(ticks, threads int) uint64 {
	s := w.start(threads)
	defer s.Close()
	for tick := range ticks {
		s.direct(tick)
		s.World().Step(tickMs)
		s.World().Scene().Clear()
	}
	return s.game.Hash()
}

// When a change of rules alters these hashes, raise the cell game's Version too.
func TestEveryBackEndAndThreadCountGivesOneWorld(t *testing.T) {
	active := asm.Active()
	t.Cleanup(func() { _ = asm.Use(active) })
	for name, want := range map[string]uint64{
		"classic": 0xf161d6690b841b8c, "mega": 0xc192081e9b4fb3ac, "omega": 0xead7318a92018919, "selffeed": 0x3e020fd6638bc6f5,
	} {
		for threads, kernels := range []string{1: "go", 2: active, 3: "cgo"} {
			if threads == 0 || asm.Use(kernels) != nil { // Only a tagged build has cgo.
				continue
			}
			if got := findWorkload(t, name).hashAfter(120, threads); got != want {
				t.Errorf("%s on %s with %d threads has the hash %#x, want %#x", name, kernels, threads, got, want)
			}
		}
	}
}

func TestTimePrintsATableOrJSON(t *testing.T) {
	file := writeTemporary(t, `{"tiny": {"mode": "ffa", "players": 2, "start_radius": 300, "splits": 2, "p_split": 0.5, "p_feed": 0.5}}`)
	var table, line strings.Builder
	var got timing
	if err := Time(&table, TimeOptions{File: file}); err != nil {
		t.Fatal(err)
	}
	if err := Time(&line, TimeOptions{File: file, JSON: true, Threads: 2}); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte(line.String()), &got); err != nil || got.Workload != "tiny" || got.PlayerCells < 2 || !strings.Contains(table.String(), got.Hash) {
		t.Errorf("the table is\n%sand the line %s: %v", &table, &line, err)
	}
}

func TestABadWorkloadNamesItsFault(t *testing.T) {
	for want, text := range map[string]string{
		"has no workloads":  `{}`,
		"players is 0":      `{"w":{}}`,
		"start_radius is 0": `{"w":{"players":1}}`,
		"p_split is 2":      `{"w":{"players":1,"start_radius":9,"p_split":2}}`,
		"MAX_PLAYERS":       `{"w":{"players":99999,"start_radius":9}}`,
	} {
		wantBadInput(t, Time(io.Discard, TimeOptions{File: writeTemporary(t, text)}), want)
	}
}

func TestEveryBuiltInWorkloadResolves(t *testing.T) { allWorkloads(t) }
