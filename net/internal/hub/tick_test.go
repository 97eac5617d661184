package hub

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/replicate"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/testgame"
	"github.com/morula-engine/morula/net/internal/wire"
)

// spied calls a hook before each of a game's steps.
type spied struct {
	core.Game
	beforeStep func(dtMs float64)
}

func (s spied) Step(dtMs float64) {
	s.beforeStep(dtMs)
	s.Game.Step(dtMs)
}

func spyOn(config room.Config, beforeStep func(dtMs float64)) room.Config {
	newGame := config.Game.New
	config.Game.New = func(c core.Config) core.Game { return spied{newGame(c), beforeStep} }
	return config
}

func TestStepsSendsAndBoardsKeepTheirOwnRates(t *testing.T) {
	steps := 0
	withRig(t, spyOn(dots(core.Values{"STEP_MS": 15, "SEND_MS": 40}), func(float64) { steps++ }), func(t *testing.T, g *rig) {
		ann := g.join("Ann", toRoom("field"))
		pass(6 * time.Second)
		got := ann.seen()
		equal(t, "steps", steps, 400)
		equal(t, "states", got.states, 150)
		equal(t, "leaderboards", got.leaderboards, 12)
		equal(t, "minimaps", got.minimaps, 30)
		equal(t, "late ticks", g.metric("morula_late_ticks_total"), 0)
	})
}

func TestASlowTickIsLateAndItsTimeIsMadeUp(t *testing.T) {
	var dts []float64
	slowOnce := func(dtMs float64) {
		if dts = append(dts, dtMs); len(dts) == 2 {
			time.Sleep(120 * time.Millisecond)
		}
	}
	withRig(t, spyOn(dots(core.Values{"STEP_MS": 50, "SEND_MS": 50}), slowOnce), func(t *testing.T, g *rig) {
		g.join("Ann", toRoom("field"))
		pass(time.Second)
		if want := []float64{50, 120, 30, 50}; !slices.Equal(dts[1:5], want) {
			t.Errorf("got steps of %v ms, want %v", dts[1:5], want)
		}
		equal(t, "late ticks", g.metric("morula_late_ticks_total"), 2)
	})
}

func TestAnEmptyRoomHasNoWorldAndNoTicks(t *testing.T) {
	withRig(t, dots(core.Values{"BOTS": 3}), func(t *testing.T, g *rig) {
		pass(time.Minute)
		equal(t, "ticks before anyone came", g.metric("morula_tick_seconds"), 0)
		ann := g.join("Ann", toRoom("field"))
		pass(time.Second)
		equal(t, "moving entities", g.metric("morula_moving_entities"), 3)
		ann.leave()
		pass(time.Minute)
		equal(t, "ticks", g.metric("morula_tick_seconds"), 100)
		equal(t, "moving entities afterwards", g.metric("morula_moving_entities"), 0)
		equal(t, "players afterwards", g.metric("morula_players"), 0)
		equal(t, "the world", inRoom(g, "field", room.Operator.World), nil)
	})
}

func TestFiftyRoomsSpreadTheirTicks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var mu sync.Mutex
		var times []time.Time
		note := func(float64) {
			mu.Lock()
			defer mu.Unlock()
			times = append(times, time.Now())
		}
		g := openRig(t, room.Options{}, spyOn(dots(core.Values{"SEATS": 1, "STEP_MS": 50, "SEND_MS": 50}), note))
		defer g.Close()
		for range 50 {
			g.join("", toRoom("field"))
		}
		pass(time.Second)
		equal(t, "steps", len(times), 50*20)
		together := map[time.Time]int{}
		for _, at := range times {
			if together[at]++; together[at] > 7 {
				t.Fatalf("%d ticks began at once, where an even spread gives 6 or 7", together[at])
			}
		}
		equal(t, "times at which the server woke", len(together), 8*20)
	})
}

func TestEveryViewerOfACrowdIsShownOnceOnAnyThread(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := openRig(t, room.Options{Threads: 2}, dots(core.Values{"SEATS": 50}))
		defer g.Close()
		var crowd []*guest
		for range 2*replicate.ViewersForThreads + 1 {
			crowd = append(crowd, g.join("", toRoom("field")))
		}
		pass(100 * time.Millisecond)
		for _, c := range crowd {
			equal(t, "states", c.seen().states, 10)
			equal(t, "players", len(c.seen().players), len(crowd))
		}
	})
}

func TestInputsThatMoveAreGrantedByTheClock(t *testing.T) {
	withRig(t, dots(core.Values{"INPUT_MOVES": true}), func(t *testing.T, g *rig) {
		honest, cheat := g.join("Ann", toRoom("field")), g.join("Bob", toRoom("field"))
		honest.session.SetRoundTrip(150 * time.Millisecond)
		for range 200 {
			honest.send(core.Input{})
			cheat.send(core.Input{}, core.Input{})
			pass(10 * time.Millisecond)
		}
		equal(t, "the honest player's ack", honest.seen().ack, wire.Ack{Sequence: 200})
		equal(t, "the cheat's ack", cheat.seen().ack, wire.Ack{Sequence: 400, Refused: true})
		equal(t, "the latency shown to others", cheat.seen().latencies[0], wire.Latency{Player: honest.seen().self, RoundTripMs: 150})
	})
}

func TestADeathIsReported(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		g.join("Ann", toRoom("field")).send(core.Input{Action: testgame.ActionDie, Arg: 7})
		pass(time.Second)
		equal(t, "outcomes", len(g.outcomes), 1)
		equal(t, "name", g.outcomes[0].Results[0].GetName(), "Ann")
		equal(t, "score", g.outcomes[0].Results[0].GetScore(), 7)
	})
}

func TestPlayGoesOnWhenItCannotBeRecorded(t *testing.T) {
	notAFolder := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(notAFolder, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		g := openRig(t, room.Options{RecordDir: notAFolder}, dots(nil))
		defer g.Close()
		ann := g.join("Ann", toRoom("field"))
		pass(time.Second)
		equal(t, "states", ann.seen().states, 100)
		equal(t, "failures", g.metric("morula_record_failures_total"), 1)
		equal(t, "the log names the folder", strings.Contains(g.logs(), "file"), true)
	})
}
