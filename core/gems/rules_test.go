package gems

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gametest"
	"github.com/morula-engine/morula/core/kit"
)

// arena is an empty world in which a test places what it needs.
type arena struct {
	gametest.Arena
	g *game
}

func newArena(t testing.TB, changes core.Values) arena {
	t.Helper()
	a := gametest.NewArena(t, Definition(), 1, core.Values{"BOTS": 0, "GEM_COUNT": 0, "TRAP_COUNT": 0, "GEM_REFILL": 0, "TRAP_REFILL": 0}, changes)
	return arena{a, a.Game().(*game)}
}

func (a arena) spawn(x, y, size float32) *seat {
	p := a.g.players.Get(a.Join())
	p.RequestSpawn()
	a.g.spawnPlayers()
	a.g.setArea(p, size*size)
	a.g.arrive(p, x, y)
	return p
}

// only moves the one pickup of its kind to a place.
func (a arena) only(p *pickups, x, y float32) {
	a.g.query(p.grid, 0, 0, 1e5)
	a.g.take(p, a.g.hits[0])
	a.g.place(p, x, y)
	a.Scene().Clear()
}

func TestOnlyInputsMoveAPersonAndWallsStopThem(t *testing.T) {
	a := newArena(t, core.Values{"PLAYER_SPEED": 200})
	p := a.spawn(0, 1576, 20)
	a.Step(100)
	a.Input(p.Player, core.Input{X: math.Pi / 2})
	if !gametest.Near(p.X, 0) || !gametest.Near(p.Y, 1579) {
		t.Errorf("after one input the player is at %v, %v", p.X, p.Y)
	}
	a.Input(p.Player, core.Input{X: math.Pi / 2})
	if p.Y != 1580 {
		t.Errorf("at the wall y is %v", p.Y)
	}
}

func TestAGemGrowsScoresAndIsRefilled(t *testing.T) {
	a := newArena(t, core.Values{"GEM_COUNT": 1, "GEM_GROWTH": 41, "GEM_REFILL": 10})
	a.only(&a.g.gems, 31, 0)
	p := a.spawn(0, 0, 20)
	a.Input(p.Player, core.Input{})
	scene := a.Scene()
	if p.Score != 1 || a.g.size(p) != 21 || len(scene.Eaten) != 1 || len(scene.Fixed) != 1 || !scene.Fixed[0].Gone {
		t.Fatalf("score %v, size %v, scene %+v", p.Score, a.g.size(p), scene)
	}
	for step, want := range []int{0, 1, 1} {
		if a.Step(60); a.g.gems.grid.Len() != want {
			t.Errorf("after step %d there are %d gems, want %d", step, a.g.gems.grid.Len(), want)
		}
	}
}

func TestATrapTakesSizeAndScoreAndCannotBeJumped(t *testing.T) {
	a := newArena(t, core.Values{"TRAP_COUNT": 1, "TRAP_SHARE": 0.75, "PLAYER_SPEED": 1000, "TRAP_REFILL": 50})
	a.only(&a.g.traps, 100, 0)
	p := a.spawn(0, 0, 40)
	p.Score = 100
	for range 20 {
		a.Input(p.Player, core.Input{})
	}
	if p.X < 200 || p.Score != 25 || a.g.size(p) != 20 || a.g.traps.grid.Len() != 0 || len(a.Scene().Eaten) != 0 {
		t.Errorf("x %v, score %v, size %v, scene %+v", p.X, p.Score, a.g.size(p), a.Scene())
	}
	if a.Step(200); a.g.traps.grid.Len() != 1 {
		t.Error("the trap was not put back")
	}
}

// coveredShare sums the overlap in thin strips, as a check that shares no formula with swallows.
func coveredShare(big, small, distance float64) (share float64) {
	const strips = 4000
	for i := range strips {
		x := small * ((float64(i)+0.5)*2/strips - 1)
		height2 := min(small*small-x*x, big*big-(x+distance)*(x+distance))
		share += 2 * math.Sqrt(max(height2, 0)) * 2 * small / strips
	}
	return share / (math.Pi * small * small)
}

func TestEatingNeedsMoreThanHalfOfTheTrueArea(t *testing.T) {
	rand := core.NewRand(1, 0)
	for range 1000 {
		small := rand.Between(4, 200)
		big := small * rand.Between(1.001, 5)
		distance := max(big-rand.Between(-0.1, 1.1)*rand.Between(0, small), 0)
		share := coveredShare(float64(big), float64(small), float64(distance))
		if got := swallows(big, small, distance); got != (share > 0.5) && math.Abs(share-0.5) > 1e-3 {
			t.Fatalf("swallows(%v, %v, %v) is %v, but the share is %v", big, small, distance, got, share)
		}
	}
	if swallows(20, 20, 0) || swallows(19, 20, 0) {
		t.Error("one that is not bigger eats")
	}
}

func TestAMealEndsALifeAndTheVictimWatches(t *testing.T) {
	a := newArena(t, nil)
	prey, hunter := a.spawn(29, 0, 20), a.spawn(0, 0, 30)
	prey.Score = 8
	if a.Step(stepMs); !prey.Alive {
		t.Fatal("eaten with only its centre covered")
	}
	a.Input(hunter.Player, core.Input{})
	a.Step(stepMs)
	if prey.Alive || hunter.Score != 14 || !gametest.Near(a.g.area(hunter), 1100) {
		t.Fatalf("alive %v, the hunter's score %v and area %v", prey.Alive, hunter.Score, a.g.area(hunter))
	}
	died := core.Event{Kind: core.EventDied, Player: prey.Player, Other: hunter.Player, X: 29, Value: 8}
	if !slices.Contains(a.Scene().Events, died) {
		t.Errorf("events are %+v", a.Scene().Events)
	}
	for _, step := range []struct {
		action core.Action
		life   kit.Life
		x      float32
	}{{core.ActionNone, kit.Dead, 29}, {core.ActionSpectate, kit.Spectating, hunter.X}, {core.ActionSpawn, kit.Spawning, hunter.X}} {
		a.Input(prey.Player, core.Input{Action: step.action})
		if view := a.View(prey.Player); kit.Life(view.Own[0]) != step.life || !gametest.Near((view.Box.MinX+view.Box.MaxX)/2, step.x) {
			t.Errorf("after action %d the view is %+v", step.action, view)
		}
	}
	if a.Step(stepMs); !prey.Alive || prey.Score != 0 || core.Length(prey.X-hunter.X, prey.Y-hunter.Y) < spawnGap {
		t.Errorf("respawned as %+v", prey.Standing)
	}
}

func TestViewersAreToldHeadingAndSpeedUntilInputsStop(t *testing.T) {
	a := newArena(t, core.Values{"PLAYER_SPEED": 250})
	p := a.spawn(0, 0, 20)
	a.Input(p.Player, core.Input{X: -math.Pi / 2})
	a.g.Show()
	a.Step(stillMs)
	a.g.Show()
	if got, want := a.Scene().Moving.Extra, []uint32{250<<16 | 0xc000, 0xc000}; !slices.Equal(got, want) {
		t.Errorf("Extra is %#x, want %#x", got, want)
	}
}

func TestSizesThatDoNotGoTogetherAreRefused(t *testing.T) {
	for key, changes := range map[string]core.Values{"PLAYER_SPAWN_SIZE": {"PLAYER_MIN_SIZE": 30}, "PLAYER_MAX_SIZE": {"MAP_HH": 150}} {
		if _, err := Definition().Resolve("", changes); err == nil || !strings.Contains(err.Error(), key) {
			t.Errorf("%v gives %v", changes, err)
		}
	}
}
