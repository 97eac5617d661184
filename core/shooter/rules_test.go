package shooter

import (
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gametest"
	"github.com/morula-engine/morula/core/kit"
)

// arena is a field with no enemies, and two people who start in its right corners.
type arena struct {
	gametest.Arena
	g     *game
	spare *[]*seat
}

func newArena(t testing.TB, changes core.Values) arena {
	t.Helper()
	a := gametest.NewArena(t, Definition(), 1, core.Values{"BOT_FILL": 2, "COUNTDOWN": 0, "ENEMY_RATE": 0, "METEOR_RATE": 0}, changes)
	g := a.Game().(*game)
	spare := []*seat{g.players.Get(a.Join()), g.players.Get(a.Join())}
	g.launchShips()
	put(spare[0], g.HalfWidth, g.HalfHeight)
	put(spare[1], g.HalfWidth, -g.HalfHeight)
	return arena{a, g, &spare}
}

func put(p *seat, x, y float32) {
	p.X, p.Y, p.Data.fromX, p.Data.fromY, p.Data.shieldUntilMs = x, y, x, y, 0
}

func (a arena) ship(x, y float32) *seat {
	p := (*a.spare)[0]
	*a.spare = (*a.spare)[1:]
	put(p, x, y)
	return p
}

var fire = core.Input{Action: kit.ActionFire}

func TestBotsFillAMatchToAtLeastTwoOfSix(t *testing.T) {
	a := gametest.NewArena(t, Definition(), 1, core.Values{"BOT_FILL": 2})
	first, second := a.Join(), a.Join()
	if a.Step(stepMs); len(a.Events(core.EventBotJoined)) != 0 || a.Game().Spec().Seats != 6 {
		t.Error("two people got a bot, or there are not six seats")
	}
	a.Leave(second)
	a.Step(stepMs)
	if rows := a.Game().Standings(nil); len(rows) != 2 || rows[0].Player != first || !rows[1].Bot || !rows[1].Alive {
		t.Errorf("after one left there are %+v", rows)
	}
	if _, err := Definition().Resolve("", core.Values{"BOT_FILL": 1}); err == nil {
		t.Error("a match of one is allowed")
	}
}

func TestKeysMoveAShipNoFasterOnADiagonalAndNotOffTheField(t *testing.T) {
	a := newArena(t, core.Values{"SHIP_SPEED": 400})
	p := a.ship(0, 0)
	a.Hold(p.Player, core.Input{Held: kit.KeyUp | kit.KeyLeft}, 600)
	if p.X != p.Y || p.X > -100 || !gametest.Near(core.Length(p.Data.vx, p.Data.vy), 6) {
		t.Errorf("the ship is at %v, %v, with velocity %v, %v", p.X, p.Y, p.Data.vx, p.Data.vy)
	}
	if a.Hold(p.Player, core.Input{Held: kit.KeyDown | kit.KeyRight}, 5000); p.X != 620 || p.Y != 340 {
		t.Errorf("the ship ended at %v, %v", p.X, p.Y)
	}
}

func TestNobodyFiresDuringTheCountdownOrFasterThanTheReload(t *testing.T) {
	a := newArena(t, core.Values{"COUNTDOWN": 990, "LASER_SPEED": 200, "LASER_RELOAD": 300})
	p := a.ship(-600, 0)
	if a.Hold(p.Player, core.Input{Held: kit.KeyFire}, 990); a.g.lasers.Len() != 0 {
		t.Error("a laser was fired during the countdown")
	}
	if a.Hold(p.Player, core.Input{Held: kit.KeyFire}, 990); a.g.lasers.Len() != 4 {
		t.Errorf("%d lasers were fired in a second", a.g.lasers.Len())
	}
}

func TestHitsScoreAndBeingShotCosts(t *testing.T) {
	a := newArena(t, nil)
	p, rival := a.ship(-500, 0), a.ship(0, 10)
	a.g.addEnemy(kindHunter, -200, 0)
	a.Input(p.Player, fire)
	if a.Advance(600); p.Score != 1 || rival.Score != 0 || a.g.enemies.Len() != 0 {
		t.Fatalf("after a hit on an enemy the scores are %v and %v", p.Score, rival.Score)
	}
	a.Input(p.Player, fire)
	if a.Advance(600); p.Score != 2 || rival.Score != -1 || !rival.Alive {
		t.Fatalf("after a hit on a rival the scores are %v and %v", p.Score, rival.Score)
	}
	a.Input(p.Player, fire)
	if a.Advance(600); p.Score != 2 || rival.Score != -1 {
		t.Errorf("through a shield the scores became %v and %v", p.Score, rival.Score)
	}
}

func TestTheFirstToFiveEndsTheMatch(t *testing.T) {
	a := newArena(t, core.Values{"SHIELD_TIME": 0})
	p, rival := a.ship(-100, 0), a.ship(0, 0)
	if a.Hold(p.Player, core.Input{Held: kit.KeyFire}, 2000); p.Score != 4 || a.g.end.Decided() {
		t.Fatalf("the score is %v, and decided is %v", p.Score, a.g.end.Decided())
	}
	a.Hold(p.Player, core.Input{Held: kit.KeyFire}, 8000)
	if p.Score != 5 || rival.Score != -5 || a.g.winner != p.Player || len(a.Events(core.EventMatchOver)) != 1 {
		t.Errorf("the match ended %d times, at %v to %v", len(a.Events(core.EventMatchOver)), p.Score, rival.Score)
	}
}

func TestEnemiesScrollAcrossTheField(t *testing.T) {
	a := newArena(t, core.Values{"ENEMY_RATE": 1, "SHIELD_TIME": 60000})
	a.ship(0, 0).Data.shieldUntilMs, a.ship(300, 200).Data.shieldUntilMs = 1e9, 1e9
	kinds, e := map[uint8]bool{}, a.g.enemies
	for range 60_000 / stepMs {
		a.Step(stepMs)
		for i, data := range e.Data {
			if kinds[data.kind] = true; e.VX[i] >= 0 || max(e.Y[i], -e.Y[i]) > a.g.HalfHeight {
				t.Fatalf("an enemy of kind %d is at %v, %v, going %v", data.kind, e.X[i], e.Y[i], e.VX[i])
			}
		}
	}
	if len(kinds) != 3 || e.Len() > 12 {
		t.Errorf("a minute brought the kinds %v, and left %d enemies", kinds, e.Len())
	}
}

func TestHuntersSteerAndGunnersShootAtAShipWhichComesBack(t *testing.T) {
	for _, kind := range []uint8{kindHunter, kindGunner} {
		a := newArena(t, nil)
		p := a.ship(-300, 200)
		a.g.addEnemy(kind, 300, -200)
		for p.Alive && a.g.nowMs < 4000 {
			a.Step(stepMs)
		}
		if shotDown := a.g.enemies.Len() == 1; p.Alive || p.Score != 0 || shotDown != (kind == kindGunner) {
			t.Fatalf("kind %d left the ship %+v, and %d enemies", kind, p.Standing, a.g.enemies.Len())
		}
		if a.Advance(a.g.RespawnMs - stepMs); kit.Life(a.View(p.Player).Own[0]) != kit.Spawning {
			t.Error("the ship came back early")
		}
		if a.Advance(2 * stepMs); !p.Alive || !a.g.shielded(p) {
			t.Error("the ship did not come back with a shield")
		}
	}
}

func TestAMeteorStopsLasersAndWrecksShipsForNoPoints(t *testing.T) {
	a := newArena(t, nil)
	p, covered := a.ship(-100, 0), a.ship(300, 0)
	kit.Launch(a.g.enemies, 100, 0, 30, leftward, 100, enemy{kind: kindMeteor})
	a.Input(p.Player, fire)
	if a.Advance(2000); p.Score != 0 || covered.Score != 0 || p.Alive || a.g.enemies.Len() != 1 || len(a.Events(effectSpark)) != 1 {
		t.Errorf("the meteor left %+v and %+v", p.Standing, covered.Standing)
	}
}

func TestNoShotTunnels(t *testing.T) {
	rand := core.NewRand(1, 0)
	for i := range 400 {
		a := newArena(t, core.Values{"LASER_SPEED": float64(rand.Between(1100, 100000)), "ENEMY_SPEED": 1000})
		p, far := a.ship(-600, 0), a.ship(600, 0)
		if i%2 == 0 {
			a.g.addEnemy(kindHunter, rand.Between(-300, 500), 0)
		}
		a.Input(p.Player, fire)
		for a.g.lasers.Len() > 0 {
			a.Step(float64(rand.Between(1, core.MaxStepMs)))
		}
		if p.Score != 1 || far.Score != float32(-(i%2)) {
			t.Fatalf("case %d: the scores are %v and %v", i, p.Score, far.Score)
		}
	}
}

func TestABatchOfInputsCannotJumpALaser(t *testing.T) {
	a := newArena(t, core.Values{"LASER_SPEED": 200})
	p, jumper := a.ship(-shipSize, 0), a.ship(0, -60)
	a.Input(p.Player, fire)
	for range 25 {
		a.Input(jumper.Player, core.Input{Held: kit.KeyDown})
	}
	if a.Step(stepMs); jumper.Y < 50 || jumper.Score != -1 {
		t.Errorf("the ship got to %v with a score of %v", jumper.Y, jumper.Score)
	}
}

func TestAPersonMayWatchAndRejoin(t *testing.T) {
	a := newArena(t, nil)
	p, other := a.ship(0, 0), a.ship(0, 100)
	a.Input(p.Player, core.Input{Action: core.ActionSpectate})
	a.Advance(5000)
	if view := a.View(p.Player); p.Alive || kit.Life(view.Own[0]) != kit.Spectating || gametest.Followed(view) != other.Player {
		t.Errorf("a watcher's view is %v", view)
	}
	a.Input(p.Player, fire)
	if a.Step(stepMs); !p.Alive {
		t.Error("firing did not bring the ship back")
	}
}
