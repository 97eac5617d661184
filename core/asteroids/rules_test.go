package asteroids

import (
	"slices"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gametest"
	"github.com/morula-engine/morula/core/kit"
)

// arena is an empty field.
type arena struct {
	gametest.Arena
	g *game
}

func newArena(t testing.TB, changes core.Values) arena {
	t.Helper()
	empty := core.Values{"BOT_FILL": 1, "COUNTDOWN": 0, "ROCK_COUNT": 0, "ROCK_GROWTH": 0, "SHIP_SHIELDS": 0, "SURVIVAL_SCORE": 0}
	a := gametest.NewArena(t, Definition(), 1, empty, changes)
	return arena{a, a.Game().(*game)}
}

func (a arena) ship(x, y float32, heading kit.Angle) *seat {
	p := a.g.players.Get(a.Join())
	a.g.launchShips()
	p.X, p.Y, p.Data.heading = x, y, heading
	return p
}

// rock adds one of the flattest shape, with no spin, which reaches size along x and 0.68 of that along y.
func (a arena) rock(x, y, size float32, course kit.Angle, speed float32, breaks int) {
	kit.Launch(a.g.rocks, x, y, size, course, speed, rock{look: 4, breaks: breaks})
}

var fire = core.Input{Action: kit.ActionFire}

func TestKeysTurnAndThrustAndAShipCoasts(t *testing.T) {
	a := newArena(t, nil)
	p := a.ship(0, 0, 0)
	a.Hold(p.Player, core.Input{Held: kit.KeyRight}, 100)
	a.Hold(p.Player, core.Input{Held: kit.KeyLeft}, 40)
	if p.Data.heading != 6*27 || p.X != 0 {
		t.Errorf("turning gave the heading %d at x = %v", p.Data.heading, p.X)
	}
	p.Data.heading = 0
	a.Hold(p.Player, core.Input{Held: kit.KeyUp}, 1500)
	if !gametest.Near(p.Data.vx, 3.4) || p.Y != 0 {
		t.Errorf("full thrust gave %v units an input, at y = %v", p.Data.vx, p.Y)
	}
	x := p.X
	if a.Advance(kit.SilenceMs - 20); p.X != x {
		t.Error("the ship moved with no input")
	}
	if a.Advance(1000); p.X < x+200 {
		t.Errorf("a silent person's ship coasted from %v to %v", x, p.X)
	}
	if a.Hold(p.Player, core.Input{Held: kit.KeyUp}, 5000); p.X > a.g.HalfWidth || p.X < a.g.HalfWidth-50 {
		t.Errorf("the edge left the ship at %v", p.X)
	}
}

func TestShipsAreChosenDuringTheCountdown(t *testing.T) {
	a := newArena(t, core.Values{"COUNTDOWN": 1000})
	p := a.ship(0, 0, 0)
	var got []uint8
	for _, in := range []core.Input{{Action: actionBrowse}, {Action: actionBrowse, Arg: 1}, {Action: actionChoose, Arg: 2}, {Action: actionChoose, Arg: 4}} {
		in.Held = kit.KeyUp | kit.KeyFire
		a.Input(p.Player, in)
		got = append(got, p.Data.hull)
	}
	if !slices.Equal(got, []uint8{3, 0, 2, 2}) || p.X != 0 || a.g.shots.Len() != 0 {
		t.Errorf("hulls were %v, x is %v, and %d shots fly", got, p.X, a.g.shots.Len())
	}
	a.Advance(1000)
	a.Input(p.Player, core.Input{Action: actionChoose, Arg: 1, Held: kit.KeyFire})
	if p.Data.hull != 2 || a.g.shots.Len() != 2 {
		t.Errorf("in play the hull is %d, and %d shots fly, want the twin guns of 2", p.Data.hull, a.g.shots.Len())
	}
}

func TestRocksKeepTheirVelocityAndComeBackWithANewID(t *testing.T) {
	a := newArena(t, nil)
	a.ship(0, 700, 0)
	a.rock(1100, 0, 60, 0, 100, 0)
	r := a.g.rocks
	id := r.ID[0]
	if a.Advance(2000); !gametest.Near(r.X[0], 1300) || r.ID[0] != id {
		t.Errorf("after 2 s the rock is at %v", r.X[0])
	}
	if a.Advance(1000); !gametest.Near(r.X[0], -1300) || r.ID[0] == id || r.VX[0] != 0.1 || r.VY[0] != 0 {
		t.Errorf("past the edge the rock %#x is at %v, with velocity %v, %v", r.ID[0], r.X[0], r.VX[0], r.VY[0])
	}
}

func TestShotRocksBreakUpAndScore(t *testing.T) {
	for breaks, want := range []struct {
		fragments int
		score     float32
	}{{2, 10}, {2, 20}, {0, 30}} {
		a := newArena(t, nil)
		p := a.ship(0, 0, 0)
		a.rock(300, 0, 50, 0, 0, breaks)
		a.Input(p.Player, fire)
		a.Advance(400)
		r := a.g.rocks
		if r.Len() != want.fragments || p.Score != want.score || a.g.shots.Len() != 0 || r.Len() > 0 && !gametest.Near(r.R[0], 29) {
			t.Errorf("a rock of %d breaks left sizes %v and a score of %v", breaks, r.R, p.Score)
		}
	}
}

func TestNoShotTunnels(t *testing.T) {
	rand := core.NewRand(1, 0)
	for i := range 300 {
		a := newArena(t, core.Values{"SHOT_SPEED": float64(rand.Between(900, 20000))})
		p := a.ship(0, 0, kit.Angle(rand.Below(kit.FullTurn)))
		x, y := p.Data.heading.Vector()
		near := rand.Between(100, 400)
		a.rock(500*x, 500*y, 17, 0, 0, maxBreaks)
		a.rock(near*x, near*y, 17, p.Data.heading, rand.Between(0, 50), maxBreaks)
		a.Input(p.Player, fire)
		for a.g.shots.Len() > 0 {
			a.Step(float64(rand.Between(1, core.MaxStepMs)))
		}
		if a.g.rocks.Len() != 1 || a.g.rocks.X[0] != 500*x {
			t.Fatalf("case %d: the shot did not take the nearer rock alone", i)
		}
	}
}

func TestNoRockJumpsAShipInALongStep(t *testing.T) {
	a := newArena(t, nil)
	p := a.ship(0, 0, 0)
	a.rock(0, -75, 17, kit.FullTurn/4, fastestRock, maxBreaks)
	if a.Step(core.MaxStepMs); p.Alive {
		t.Errorf("the rock got to %v", a.g.rocks.Y[0])
	}
}

func TestCollidersAreTrueShapes(t *testing.T) {
	for _, c := range []struct {
		x, y float32
		hits bool
	}{{0, -90, false}, {-115, 0, true}} {
		a := newArena(t, nil)
		a.rock(0, 0, 100, 0, 0, 0)
		p := a.ship(c.x, c.y, 0) // The circles overlap either way.
		if a.Step(stepMs); p.Alive == c.hits {
			t.Errorf("a ship at %v, %v: want a crash to be %v", c.x, c.y, c.hits)
		}
	}
	a := newArena(t, nil)
	a.rock(0, 0, 100, 0, 0, 0)
	p := a.ship(-300, -75, 0)
	a.Input(p.Player, fire)
	if a.Advance(1000); p.Score != 0 {
		t.Error("a shot through the circle, but past the polygon, hit")
	}
}

func TestNewRocksKeepTheirDistanceOrWait(t *testing.T) {
	a := newArena(t, core.Values{"MAP_HW": 400, "MAP_HH": 400, "ROCK_COUNT": 200, "COUNTDOWN": 60000})
	p := a.ship(0, 0, 0)
	a.Advance(4000)
	r, least := a.g.rocks, float32(1000)
	for i := range r.ID {
		for j := range i {
			least = min(least, core.Length(r.X[i]-r.X[j], r.Y[i]-r.Y[j])-r.R[i]-r.R[j])
		}
		if core.Length(r.X[i]-p.X, r.Y[i]-p.Y) < r.R[i]+shipGap {
			t.Errorf("a rock is at %v, %v, by the ship", r.X[i], r.Y[i])
		}
	}
	if least < 15 || least > 20 {
		t.Errorf("the least gap among %d rocks is %v, want just over 15", r.Len(), least)
	}

	a.rock(0, 0, 1000, 0, 0, 0)
	want := a.g.rand
	for range 1 + 2*50 { // A size, and 50 places.
		want.Uint64()
	}
	count := r.Len()
	if a.Step(stepMs); r.Len() != count || a.g.rand != want {
		t.Error("a full field did not give up after 50 tries")
	}
}

func TestTheFieldThickensAndTimeScores(t *testing.T) {
	a := newArena(t, core.Values{"ROCK_COUNT": 5, "ROCK_GROWTH": 2, "ROCK_SPEED": 0, "ROCK_HASTE": 0, "SURVIVAL_SCORE": 5})
	p := a.ship(0, 0, 0)
	if a.Advance(10_100); a.g.rocks.Len() != 25 || p.Score != 50 {
		t.Errorf("after 10 s there are %d rocks, and the score is %v", a.g.rocks.Len(), p.Score)
	}
}

func TestAShieldTakesOneHit(t *testing.T) {
	a := newArena(t, core.Values{"SHIP_SHIELDS": 1})
	p := a.ship(0, 0, 0)
	a.rock(0, 0, 60, 0, 0, 0)
	if a.Advance(immuneMs - 100); !p.Alive || len(a.Events(effectShield)) != 1 || a.g.rocks.Len() != 2 {
		t.Fatalf("the first hit left %d rocks, and alive is %v", a.g.rocks.Len(), p.Alive)
	}
	a.rock(0, 0, 60, 0, 0, 0)
	if a.Advance(200); p.Alive {
		t.Error("the second hit was survived")
	}
}

func TestTheDeadAreAnnouncedAndWatchUntilTheLastShip(t *testing.T) {
	a := newArena(t, nil)
	first, last, leaver := a.ship(-500, 0, 0), a.ship(500, 0, 0), a.ship(0, 500, 0)
	first.Score = 70
	a.Leave(leaver.Player)
	if a.Step(stepMs); len(a.Events(core.EventNotice)) != 0 {
		t.Error("someone who left alive got a death message")
	}
	a.Scene().Clear()

	a.rock(-500, 0, 20, 0, 0, maxBreaks)
	a.Step(stepMs)
	notices, deaths := a.Events(core.EventNotice), a.Events(core.EventDied)
	if len(notices) != 1 || notices[0].Player != first.Player || len(deaths) != 1 || deaths[0].Value != 70 {
		t.Errorf("the notices are %v, and the deaths %v", notices, deaths)
	}
	a.Input(first.Player, core.Input{Action: core.ActionSpawn})
	a.Advance(5000)
	a.g.Show()
	view := a.View(first.Player)
	if kit.Life(view.Own[0]) != kit.Spectating || gametest.Followed(view) != last.Player || !slices.Equal(a.Scene().Moving.Owner, []core.PlayerID{last.Player}) {
		t.Errorf("the dead player's view is %v, and the field has %v", view, a.Scene().Moving.Owner)
	}
	if len(a.Events(core.EventMatchOver)) != 0 {
		t.Error("the match ended with a ship left")
	}

	a.rock(500, 0, 20, 0, 0, maxBreaks)
	if a.Advance(10_000); len(a.Events(core.EventMatchOver)) != 1 || a.g.Standings(nil)[0].Score != 70 {
		t.Errorf("the match ended %d times, with %v", len(a.Events(core.EventMatchOver)), a.g.Standings(nil))
	}
}
