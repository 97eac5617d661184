package cells

import (
	"testing"

	"github.com/morula-engine/morula/core"
)

func TestACappedBurstKeepsToTheCellLimitAndTheSize(t *testing.T) {
	for _, c := range []struct {
		capped          bool
		maxCells, cells int
		radius          float32
	}{{false, 4, 9, 300}, {true, 16, 9, 300}, {true, 4, 4, 300}, {true, 1, 1, 300}} {
		w := newTable(t, core.Values{"PLAYER_AUTOSPLIT_SIZE": 300, "PLAYER_AUTOSPLIT_CAPPED": c.capped, "PLAYER_MAX_CELLS": c.maxCells})
		w.seat(0, 0, 900)
		w.tick(5)
		if cells := w.all(KindPlayer); len(cells) != c.cells || !near(totalMass(cells), float64(c.cells)*float64(massOf(c.radius))) {
			t.Errorf("%+v: %d cells with a mass of %v", c, len(cells), totalMass(cells))
		}
	}
}

func TestACappedCellKeepsItsAge(t *testing.T) {
	w := newTable(t, core.Values{"PLAYER_AUTOSPLIT_SIZE": 300, "PLAYER_AUTOSPLIT_CAPPED": true, "PLAYER_MAX_CELLS": 1})
	w.seat(0, 0, 400)
	w.tick(1)
	if c := w.all(KindPlayer)[0]; c.R != 300 || c.Age < 1e6 {
		t.Errorf("got %+v", c)
	}
}

func TestAPopHasLimitsOfItsOwn(t *testing.T) {
	for want, changes := range map[int]core.Values{
		16: {},
		5:  {"VIRUS_POP_MAX_CELLS": 5},
		32: {"VIRUS_POP_MAX_CELLS": 32},
		7:  {"VIRUS_POP_MIN_SIZE": 200},
	} {
		changes["VIRUS_MONOTONE_POP"] = true
		w := newTable(t, changes)
		w.seat(0, 0, 500)
		w.Place(Cell{Kind: KindVirus, R: 100})
		w.tick(1)
		if got := len(w.all(KindPlayer)); got != want {
			t.Errorf("%v: %d cells, want %d", changes, got, want)
		}
	}
}
