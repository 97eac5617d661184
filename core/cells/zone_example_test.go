package cells_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/core/gametest"
)

// zone drains the players' cells that are in the middle of the map.
type zone struct {
	Radius float32 `setting:"ZONE_RADIUS" default:"1500" range:"1 100000" help:"The zone's radius"`
	Drain  float32 `setting:"ZONE_DRAIN" default:"0.1" range:"0 1" help:"The share of its mass that a cell in it loses a second"`
}

func (z *zone) Step(w *cells.World) {
	w.SetMarker(0, cells.Marker{Shape: cells.ShapeZone, Color: 0xff4d5e, Size: z.Radius})
	kept := 1 - float32(z.Drain*float32(w.DtMs()/1000))
	list := w.Cells()
	for i, c := range list {
		if c.IsPlayer() && c.Mass() > 10 && core.Length(c.X, c.Y) < z.Radius {
			list[i].SetMass(c.Mass() * kept)
		}
	}
}

// This zone has settings but no state, so it has nothing to hash or to save.
func (z *zone) Hash(*core.Hash)    {}
func (z *zone) Fields(*core.Codec) {}

var zoneGame = cells.Variant{
	Name: "zone", Version: 1, Settings: core.SettingsOf[zone](),
	New: func(c core.Config) cells.Rules { return new(core.Read[zone](c.Values)) },
}.Definition()

func ExampleVariant() {
	values, err := zoneGame.Resolve("default", core.Values{"BOTS": 0, "PELLET_COUNT": 0, "VIRUS_COUNT": 0})
	if err != nil {
		panic(err)
	}
	world := core.NewWorld(zoneGame, values, 1, nil)
	game := world.Game().(*cells.Game)
	game.Place(cells.Cell{Player: world.Join(), X: 0, R: 100})
	game.Place(cells.Cell{Player: world.Join(), X: 5000, R: 100})
	for range 20 {
		world.Step(50)
	}
	rows := game.Standings(nil)
	fmt.Printf("After a second, %.0f mass inside and %.0f outside.\n", rows[0].Score, rows[1].Score)
	// Output: After a second, 90 mass inside and 100 outside.
}

func TestTheZoneConforms(t *testing.T) {
	if testing.Short() {
		t.Skip("the cell game's own conformance test covers the kernels")
	}
	gametest.Conform(t, gametest.Case{
		Definition: zoneGame, Limits: core.SettingsOf[zone](),
		Changes: core.Values{"MAP_HW": 4000, "MAP_HH": 4000, "PELLET_COUNT": 200, "BOTS": 2, "MAX_PLAYERS": 10},
	})
}

func TestTheGuideShowsTheZone(t *testing.T) {
	source, err := os.ReadFile("zone_example_test.go")
	if err != nil {
		t.Fatal(err)
	}
	guide, err := os.ReadFile("../../docs/cell-hooks.md")
	code := string(source)
	code = code[strings.Index(code, "// zone drains"):strings.Index(code, "\nfunc ExampleVariant")]
	if err != nil || !strings.Contains(string(guide), code) {
		t.Errorf("docs/cell-hooks.md does not have this file's zone (read error: %v)", err)
	}
}
