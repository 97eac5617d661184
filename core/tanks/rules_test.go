package tanks

import (
	"math"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gametest"
	"github.com/morula-engine/morula/core/kit"
)

// arena is a map with no walls and no bots.
type arena struct {
	gametest.Arena
	g *game
}

func newArena(t testing.TB, changes core.Values) arena {
	t.Helper()
	a := gametest.NewArena(t, Definition(), 1, core.Values{"BOTS": 0, "WALL_SHARE": 0, "SHIELD_TIME": 0}, changes)
	return arena{a, a.Game().(*game)}
}

// tank adds one that faces right.
func (a arena) tank(x, y float32) *seat {
	p := a.g.players.Get(a.Join())
	a.g.spawn(p, x, y)
	p.Data.heading = 0
	a.g.indexMovers()
	return p
}

func (a arena) wall(x, y, halfWidth, halfHeight float32) {
	a.g.addWall(x, y, halfWidth, halfHeight)
	a.g.walls.tree.Build()
}

var fire = core.Input{Action: kit.ActionFire}

func TestAViewIsTheScreenUpToACap(t *testing.T) {
	for name, c := range map[string]struct {
		changes                   core.Values
		width, height             uint16
		wantedWidth, wantedHeight float32
	}{
		"untold":      {nil, 0, 0, 1280 + 128, 720 + 128},
		"a phone":     {nil, 480, 960, 480 + 128, 960 + 128},
		"huge":        {nil, 4080, 4080, 1600 + 128, 1200 + 128},
		"a small map": {core.Values{"MAP_HW": 500, "MAP_HH": 400}, 4080, 4080, 800, 640},
	} {
		a := newArena(t, c.changes)
		id := a.Join()
		a.Input(id, core.Input{Action: actionResize, Arg: c.width/screenUnit<<8 | c.height/screenUnit})
		a.Input(id, core.Input{Action: core.ActionSpawn})
		a.Step(stepMs)
		if b := a.View(id).Box; !gametest.Near(b.MaxX-b.MinX, c.wantedWidth) || !gametest.Near(b.MaxY-b.MinY, c.wantedHeight) {
			t.Errorf("%s: the view is %+v", name, b)
		}
	}
}

func TestKeysDriveAndTheTurretFollowsThePointer(t *testing.T) {
	for held, want := range map[uint8]kit.Angle{kit.KeyRight: 0, kit.KeyDown: 1024, kit.KeyLeft: 2048, kit.KeyUp | kit.KeyRight: 3584} {
		a := newArena(t, nil)
		p := a.tank(0, 0)
		a.Hold(p.Player, core.Input{Held: held, X: -math.Pi / 2}, 3000)
		if off := kit.AngleOf(p.X, p.Y).To(want); p.Data.heading != want || max(off, -off) > 30 || !gametest.Near(p.Data.speed, 3) || p.Data.turret != 3072 {
			t.Errorf("keys %04b left the tank at %v, %v as %+v", held, p.X, p.Y, p.Data.life)
		}
	}
}

func TestABoostIsFasterRunsOutAndRefills(t *testing.T) {
	a := newArena(t, nil)
	p := a.tank(-1500, 0)
	boost := core.Input{Held: kit.KeyRight | kit.KeyBoost}
	if a.Hold(p.Player, boost, 1200); !gametest.Near(p.Data.speed, 5.4) {
		t.Errorf("a boost gives %v units an input", p.Data.speed)
	}
	if a.Hold(p.Player, boost, 1500); !gametest.Near(p.Data.speed, 3) || p.Data.fuel != 0 {
		t.Errorf("a spent boost gives %v units an input", p.Data.speed)
	}
	if a.Hold(p.Player, core.Input{}, 2000); !gametest.Near(p.Data.fuel, 0.5) {
		t.Errorf("two seconds refilled %v", p.Data.fuel)
	}
}

func TestAmmunitionIsLimitedAndRefills(t *testing.T) {
	a := newArena(t, core.Values{"AMMO_LIMIT": 3, "AMMO_REFILL": 5000, "BULLET_RELOAD": 0, "BULLET_SPEED": 100, "BULLET_RANGE": 4000})
	p := a.tank(0, 0)
	if a.Hold(p.Player, core.Input{Held: kit.KeyFire}, 4000); a.g.bullets.Len() != 3 {
		t.Errorf("%d bullets were fired with 3 in the tank", a.g.bullets.Len())
	}
	if a.Hold(p.Player, core.Input{Held: kit.KeyFire}, 2000); a.g.bullets.Len() != 4 {
		t.Errorf("%d bullets were fired after one refill", a.g.bullets.Len())
	}
	if a.Advance(30_000); p.Data.ammo != 3 {
		t.Errorf("a long wait left %v bullets", p.Data.ammo)
	}
}

func TestAKillScoresAndTheVictimRespawnsInAFreePlace(t *testing.T) {
	a := newArena(t, core.Values{"SHIELD_TIME": 1000})
	p, victim := a.tank(0, 0), a.tank(300, 0)
	a.Input(p.Player, fire)
	if a.Advance(1000); victim.Data.health != 100 {
		t.Fatal("a new tank's shield let a bullet through")
	}
	for _, want := range []float32{75, 50, 25, 0} {
		a.Input(p.Player, fire)
		if a.Advance(600); victim.Data.health != want || p.Data.health != 100 {
			t.Fatalf("the victim has %v, want %v", victim.Data.health, want)
		}
	}
	deaths := a.Events(core.EventDied)
	if p.Score != 1 || len(deaths) != 1 || deaths[0].Other != p.Player || kit.Life(a.View(victim.Player).Own[0]) != kit.Spawning {
		t.Fatalf("the score is %v, and the deaths %v", p.Score, deaths)
	}
	if a.Advance(3000); !victim.Alive || victim.Data.health != 100 || core.Length(victim.X, victim.Y) < spawnGap/2 {
		t.Errorf("the victim is back as %+v", victim.Standing)
	}
	a.Leave(p.Player)
	if deaths = a.Events(core.EventDied); deaths[1].Value != 1 {
		t.Errorf("the killer's life ended with %v points", deaths[1].Value)
	}
}

func TestBulletsStopAtTheFirstWallOrTankAtAnySpeed(t *testing.T) {
	rand := core.NewRand(1, 0)
	for i := range 200 {
		a := newArena(t, core.Values{"BULLET_SPEED": float64(rand.Between(700, 100000)), "PLAYER_LIMIT": 2})
		p, target := a.tank(0, 0), a.tank(350, rand.Between(-20, 20))
		wallX := rand.Between(24, 300) + float32(i%2*400)
		a.wall(wallX, 0, 1, 100)
		a.Input(p.Player, fire)
		for a.g.bullets.Len() > 0 {
			a.Step(float64(rand.Between(1, core.MaxStepMs)))
		}
		sparks := a.Events(effectSpark)
		if covered := i%2 == 0; covered != (target.Data.health == 100) || covered != (len(sparks) == 1) || covered && !gametest.Near(sparks[0].X, wallX-1) {
			t.Fatalf("case %d: with a wall at %v the target has %v, and the sparks are %v", i, wallX, target.Data.health, sparks)
		}
	}
	a := newArena(t, nil)
	a.Input(a.tank(1500, 0).Player, fire)
	if a.Advance(300); a.g.bullets.Len() != 0 || !gametest.Near(a.Events(effectSpark)[0].X, 1620) {
		t.Error("a bullet did not stop at the map's edge")
	}
}

func TestTanksSlideAlongWallsAndStopAtEachOther(t *testing.T) {
	a := newArena(t, nil)
	a.wall(100, 0, 16, 600)
	p := a.tank(0, 0)
	if a.Hold(p.Player, core.Input{Held: kit.KeyRight | kit.KeyDown}, 3000); !gametest.Near(p.X, 62-skin) || p.Y < 380 {
		t.Errorf("along a wall the tank got to %v, %v", p.X, p.Y)
	}
	pusher, parked := a.tank(-800, 0), a.tank(-600, 0)
	if a.Hold(pusher.Player, core.Input{Held: kit.KeyRight}, 3000); !gametest.Near(pusher.X, -644-skin) || parked.X != -600 {
		t.Errorf("head on, the tanks are at %v and %v", pusher.X, parked.X)
	}
}

func TestTracksAreLaidAndFade(t *testing.T) {
	a := newArena(t, nil)
	p := a.tank(0, 0)
	a.Hold(p.Player, core.Input{Held: kit.KeyRight}, 1800)
	laid := a.g.tracks.grid.Len()
	if laid != 10 || len(a.Scene().Fixed) != laid || a.Scene().Fixed[0].Kind != kindTrack || len(a.g.tracksNear(33, 0, 5)) != 1 {
		t.Fatalf("%v units left %d tracks: %v", p.X, laid, a.Scene().Fixed)
	}
	if a.Hold(p.Player, core.Input{}, 3200); a.g.tracks.grid.Len() == 0 || a.g.tracks.grid.Len() >= laid {
		t.Errorf("%d tracks are left while they fade", a.g.tracks.grid.Len())
	}
	if a.Advance(1500); a.g.tracks.grid.Len() != 0 || a.g.ids.Free() != a.g.Spec().Slots-1 {
		t.Errorf("%d tracks never faded", a.g.tracks.grid.Len())
	}
}

func TestANewcomerWatchesTheLeader(t *testing.T) {
	a := newArena(t, nil)
	a.tank(0, 0)
	leader, watcher := a.tank(900, 0), a.Join()
	leader.Score = 3
	a.Step(stepMs)
	if view := a.View(watcher); kit.Life(view.Own[0]) != kit.Spectating || gametest.Followed(view) != leader.Player || view.Box.MinX+view.Box.MaxX != 1800 {
		t.Errorf("the view is %v", view)
	}
}

func TestTheRadarAndScoreboardAreSlowerThanStates(t *testing.T) {
	values, err := Definition().Resolve("", nil)
	if rates := core.Read[core.RoomSettings](values); err != nil || rates.MinimapRate >= 1000/sendMs || rates.LeaderboardRate >= rates.MinimapRate {
		t.Errorf("the rates are %+v (error: %v)", rates, err)
	}
}
