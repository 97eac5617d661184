package cells

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/morula-engine/morula/core"
)

// backwards takes tasks in the other order, and spreads them over three workers.
type backwards struct{}

func (backwards) Workers() int { return 3 }

func (backwards) Run(tasks int, do func(worker, task int)) {
	for task := tasks - 1; task >= 0; task-- {
		do(task%3, task)
	}
}

// extremes takes some of an eventful world's settings to the ends of their ranges, or between.
func extremes(r *core.Rand) core.Values {
	values := eventful()
	values["ROUND_TIME"], values["ROUND_COUNTDOWN"], values["PLAYER_SPAWN_DELAY"], values["TEAMS"] = 4, 0.2, 0, r.Below(maxTeams+1)
	// These only make a step long.
	limit := map[string]float64{"PLAYER_MAX_CELLS": 512, "VIRUS_COUNT": 200, "PELLET_COUNT": 5000, "SAFE_SPAWN_TRIES": 128, "MINIONS": 5, "BOTS": 30}
	for _, s := range Definition().Settings {
		if high, capped := limit[s.Name]; capped {
			s.Max = high
		}
		switch s.Default.(type) {
		case bool:
			values[s.Name] = r.Below(2) == 0
		case float64:
			if r.Below(8) == 0 {
				values[s.Name] = pick(r, s.Min, s.Max, math.Ceil(s.Min+(s.Max-s.Min)/float64(pick(r, 2, 100, 10000))))
			}
		}
	}
	return values
}

// meddle draws anything that a host may do to a world, but a change of settings.
func meddle(r *core.Rand) core.Change {
	id := core.PlayerID(1 + r.Below(14))
	switch r.Below(40) {
	case 0, 1:
		return core.Change{Kind: core.ChangeJoin}
	case 2:
		return core.Change{Kind: core.ChangeLeave, Player: id}
	case 3, 4:
		name := pick(r, "mass", "merge", "kill", "explode", "minions")
		return core.Change{Kind: core.ChangeCommand, Command: &core.Command{Name: name, Player: id, Value: pick(r, 0.0, 1, 3, 20000)}}
	case 5, 6, 7, 8:
		return core.Change{Kind: core.ChangeInput, Player: id, Input: core.Input{Action: pick(r, core.ActionSpawn, core.ActionSpawn, core.ActionSpectate), Arg: uint16(r.Below(20))}}
	case 9, 10, 11, 12, 13, 14:
		return core.Change{Kind: core.ChangeStep, DtMs: pick(r, 0.01, 50, 50, 50, 250)}
	}
	return core.Change{Kind: core.ChangeInput, Player: id, Input: drawInput(r)}
}

func (g *Game) checkBooks() error {
	cells := g.Cells(nil)
	if i := slices.IndexFunc(cells, isUnsound); i >= 0 {
		return fmt.Errorf("a cell is %+v", cells[i])
	}
	if taken := g.ids.Slots() - g.ids.Free(); taken != len(cells) {
		return fmt.Errorf("%d ids are taken for %d cells", taken, len(cells))
	}
	var counts [minion + 1]int
	for id, s := range g.seats {
		hasCells := s.players[0].Len()+s.players[1].Len() > 0
		if s.alive != hasCells || s.alive && (s.id == 0 || s.players[s.active].Len() == 0 || s.score() <= 0) {
			return fmt.Errorf("seat %d is %+v", id, *s)
		}
		if s.seated() {
			counts[s.role]++
			var view core.View
			if g.View(s.id, &view); !(view.Box.MinX <= view.Box.MaxX && view.Box.MinY <= view.Box.MaxY) {
				return fmt.Errorf("seat %d sees %v", id, view.Box)
			}
		}
	}
	if want := [...]int{g.people, g.bots, g.minions}; counts != want {
		return fmt.Errorf("there are %v people, bots and minions, but %v were counted", counts, want)
	}
	return nil
}

func TestExtremeSettingsThatChangeInPlayKeepAWorldSound(t *testing.T) {
	seeds := uint64(12)
	if testing.Short() {
		seeds = 3
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			r := core.NewRand(seed, 1)
			first := resolve(t, extremes(&r))
			worlds := []*core.World{core.NewWorld(Definition(), first, seed, nil), core.NewWorld(Definition(), first, seed, backwards{})}
			game, twin := worlds[0].Game().(*Game), worlds[1].Game().(*Game)
			for i := range 1200 {
				change := meddle(&r)
				switch {
				case i < 6:
					change = core.Change{Kind: core.ChangeJoin}
				case i%300 == 0:
					if game.Hash() != twin.Hash() {
						t.Fatalf("the copy differs by change %d", i)
					}
					change = core.Change{Kind: core.ChangeSettings, Values: resolve(t, extremes(&r))}
					for _, fixed := range []string{"MAP_HW", "MAP_HH", "PHYSICS_TPS", "MAX_PLAYERS", "TEAMS", "BIG_WORLD"} {
						change.Values[fixed] = first[fixed]
					}
				case i%300 == 50:
					twin.CopyFrom(game)
				}
				for _, w := range worlds {
					w.Apply(change)
					w.Scene().Clear()
				}
				if change.Kind == core.ChangeInput {
					continue
				}
				if err := game.checkBooks(); err != nil {
					t.Fatalf("after change %d, %+v: %v", i, change, err)
				}
				if game.ids.Free() < game.ids.Slots()-8000 {
					return // A full pool has its own test, and is slow.
				}
			}
		})
	}
}

func TestDecayLeavesACell(t *testing.T) {
	w := newTable(t, core.Values{"DECAY_MIN": 0, "STATIC_DECAY": 1000, "TIME_SCALE": 10})
	w.seat(0, 0, 100)
	w.tick(400)
	if err := w.checkBooks(); err != nil {
		t.Fatal(err)
	}
	if r := w.all(KindPlayer)[0].R; r < maxDecay*minDecayRadius || r > minDecayRadius {
		t.Errorf("the radius is %v", r)
	}
}
