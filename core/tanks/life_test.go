package tanks

import (
	"slices"
	"testing"

	"github.com/morula-engine/morula/core"
)

func TestEachPointCountsOnce(t *testing.T) {
	a := newArena(t, core.Values{"RESPAWN_DELAY": 0})
	p := a.tank(0, 0)
	for _, points := range []float32{1, 0, 0, 2} {
		p.Score += points
		a.g.die(p, 0)
		a.Advance(100)
	}
	var recorded []float32
	for _, death := range a.Events(core.EventDied) {
		recorded = append(recorded, death.Value)
	}
	if !slices.Equal(recorded, []float32{1, 0, 0, 2}) || a.LifeScore(p.Standing) != 0 {
		t.Errorf("the lives recorded %v, and leaving would record %v", recorded, a.LifeScore(p.Standing))
	}
	a.g.die(p, 0)
	p.Score++ // A bullet that outlives its tank.
	if p.Score != 4 || a.LifeScore(p.Standing) != 1 {
		t.Errorf("leaving as %+v would record %v", p.Standing, a.LifeScore(p.Standing))
	}
}

func TestAPackedMapStillGivesATank(t *testing.T) {
	a := newArena(t, core.Values{"MAP_HW": 360, "MAP_HH": 360, "WALL_SHARE": 1, "BOTS": 300, "BULLET_DAMAGE": 0})
	a.Advance(1000)
	p := a.g.players.Get(a.Join())
	a.Input(p.Player, core.Input{Action: core.ActionSpawn})
	a.Advance(2000)
	if _, _, inWall := a.g.wallTouching(p.X, p.Y, tankSize); !p.Alive || inWall {
		t.Errorf("after 2 s the player is %+v (in a wall: %v)", p.Standing, inWall)
	}
}
