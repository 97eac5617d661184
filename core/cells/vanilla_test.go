package cells_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
)

// loneCell is a vanilla world that holds one player's cell and nothing else.
type loneCell struct {
	*core.World
	game   *cells.Game
	player core.PlayerID
}

const (
	loneStartX   = -3000
	loneFarRight = 1e6
	loneTickMs   = 40
)

func newLoneCell(t *testing.T, r float32, in core.Input) loneCell {
	values, err := cells.Definition().Resolve("vanilla", core.Values{"BOTS": 0, "PELLET_COUNT": 0, "VIRUS_COUNT": 0})
	if err != nil {
		t.Fatal(err)
	}
	w := core.NewWorld(cells.Definition(), values, 1, nil)
	c := loneCell{w, w.Game().(*cells.Game), w.Join()}
	c.game.Place(cells.Cell{Player: c.player, X: loneStartX, R: r})
	w.Input(c.player, in)
	return c
}

func (c loneCell) after(ms int) loneCell {
	for range ms / loneTickMs {
		c.Step(loneTickMs)
	}
	return c
}

func (c loneCell) reach() (farthest float32) {
	for _, cell := range c.game.Cells(nil) {
		farthest = max(farthest, cell.X-loneStartX)
	}
	return farthest
}

func (c loneCell) halfView() (width, height float32) {
	var view core.View
	c.game.View(c.player, &view)
	return (view.Box.MaxX - view.Box.MinX) / 2, (view.Box.MaxY - view.Box.MinY) / 2
}

// The figures were measured by running OgarII 1.3.6 at its default settings, on the same scripts.
func TestVanillaFeelsLikeOgarII(t *testing.T) {
	for _, ogar := range []struct {
		r, speed, lossInAMinute, halfWidth, halfHeight float32
		// These follow one split.
		reachIn1s, reachIn2s, mergeSeconds, splitHalfWidth float32
	}{
		{32, 479.34, 0, 960, 540, 0, 0, 0, 0},
		{60, 363.63, 1.77, 960, 540, 0, 0, 0, 0},
		{100, 290.48, 2.96, 1147.61, 645.53, 1110.2, 1492.32, 31.64, 1318.01},
		{300, 179.2, 8.87, 1780.92, 1001.77, 981.34, 1233.83, 35.48, 2045.35},
		{700, 123.47, 20.69, 2499.4, 1405.91, 1085.98, 1273.55, 43.44, 2870.5},
		{1400, 91.03, 41.38, 3297.97, 1855.11, 1543.26, 1693.05, 55.92, 3787.65},
	} {
		t.Run(fmt.Sprint("radius ", ogar.r), func(t *testing.T) {
			near := func(what string, got, want float32) {
				t.Logf("%s: %.2f, and OgarII %.2f", what, got, want)
				if math.Abs(float64(got-want)) > 0.05*float64(want) {
					t.Errorf("%s is over 5%% off", what)
				}
			}
			rest, run := core.Input{X: loneStartX}, core.Input{X: loneFarRight}
			near("speed", newLoneCell(t, ogar.r, run).after(1000).reach(), ogar.speed)
			near("radius lost in a minute", ogar.r-newLoneCell(t, ogar.r, rest).after(60_000).game.Cells(nil)[0].R, ogar.lossInAMinute)
			width, height := newLoneCell(t, ogar.r, rest).after(loneTickMs).halfView()
			near("half the view's width", width, ogar.halfWidth)
			near("half the view's height", height, ogar.halfHeight)
			if ogar.mergeSeconds == 0 {
				return
			}
			rest.Action, rest.Arg, run.Action, run.Arg = cells.ActionSplit, 1, cells.ActionSplit, 1
			split := newLoneCell(t, ogar.r, run).after(1000)
			near("a split's reach in 1 s", split.reach(), ogar.reachIn1s)
			width, _ = split.halfView()
			near("half the view's width, split", width, ogar.splitHalfWidth)
			near("a split's reach in 2 s", split.after(1000).reach(), ogar.reachIn2s)
			ms := loneTickMs
			for c := newLoneCell(t, ogar.r, rest).after(ms); c.game.Census().PlayerCells > 1 && ms < 120_000; c.after(loneTickMs) {
				ms += loneTickMs
			}
			near("seconds to merge", float32(ms)/1000, ogar.mergeSeconds)
		})
	}
}
