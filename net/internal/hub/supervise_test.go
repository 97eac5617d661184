package hub

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/testgame"
)

func (c *guest) crash() { c.send(core.Input{Action: testgame.ActionPanic}) }

func TestAPanicRestartsOneRoomWithBackOffUntilItIsClosedForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := openRig(t, room.Options{Threads: 2}, dots(nil), room.Config{Name: "calm", Game: testgame.Open()})
		defer g.Close()
		began := time.Now()
		ann, bob := g.join("Ann", toRoom("field")), g.join("Bob", toRoom("calm"))
		for failure := range maxFailures - 1 {
			ann.crash()
			pass(firstBackOff << failure)
			equal(t, "worlds during the back-off", ann.seen().worlds, failure+1)
			pass(10 * time.Millisecond)
			equal(t, "worlds after it", ann.seen().worlds, failure+2)
		}
		equal(t, "the notice", ann.seen().chat[0].GetNotice(), control.Notice_NOTICE_RESTARTED)
		equal(t, "the stack is logged", strings.Contains(g.logs(), "testgame.(*game).Step"), true)

		ann.crash()
		pass(time.Second)
		equal(t, "goodbye", ann.seen().goodbye.GetReason(), control.Reason_REASON_ROOM_FAILED)
		equal(t, "failures", g.metric("morula_room_failures_total"), 1)
		_, problem := g.Join(room.JoinRequest{Hello: &control.Hello{Version: control.Version}})
		equal(t, "the refusal of one who names no room", problem.GetText(), "room field has failed: try again in a while")
		equal(t, "rooms", len(g.Directory().GetRooms()), 1)
		equal(t, "the other room's states", bob.seen().states, int(time.Since(began)/(10*time.Millisecond)))

		for _, delay := range []time.Duration{firstReopenDelay, 2 * firstReopenDelay} {
			pass(delay - 2*time.Second)
			g.refused(toRoom("field"), control.Reason_REASON_ROOM_FAILED)
			pass(2 * time.Second)
			ann = g.join("Ann", toRoom("field"))
			equal(t, "the room once it has reopened", ann.room(), "field")
			for range maxFailures {
				ann.crash()
				pass(time.Second)
			}
		}
	})
}

func TestRarePanicsAreForgiven(t *testing.T) {
	withRig(t, dots(core.Values{"STEP_MS": 500, "SEND_MS": 500}), func(t *testing.T, g *rig) {
		ann := g.join("Ann", toRoom("field"))
		for range 2 * maxFailures {
			ann.crash()
			pass(2 * failuresForgotten)
		}
		equal(t, "worlds", ann.seen().worlds, 2*maxFailures+1)
	})
}

func TestAPanicInAMatchReturnsToItsLobby(t *testing.T) {
	withRig(t, duel(core.Match{MinPlayers: 1}, 2), func(t *testing.T, g *rig) {
		ann := g.join("Ann", toRoom("ring"))
		ann.ready(true)
		ann.crash()
		pass(time.Second)
		equal(t, "phase", ann.phase(), waitingForReady)
		equal(t, "outcomes", len(g.outcomes), 0)
		ann.ready(true)
		equal(t, "worlds", ann.seen().worlds, 2)
	})
}

func TestAPanicWhileJoiningAnswersTheJoiner(t *testing.T) {
	config, made := dots(nil), 0
	newGame := config.Game.New
	config.Game.New = func(c core.Config) core.Game {
		if made++; made == 2 { // The first world only shows the hub its seats.
			panic("no world today")
		}
		return newGame(c)
	}
	synctest.Test(t, func(t *testing.T) {
		g := openRig(t, room.Options{Threads: 2}, config)
		defer g.Close()
		g.refused(toRoom("field"), control.Reason_REASON_ROOM_FAILED)
		equal(t, "the next try", g.join("Ann", toRoom("field")).room(), "field")
	})
}

func TestAStuckTickIsLoggedWithItsStackAndThenGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		jam, release := make(chan struct{}, 1), make(chan struct{})
		defer close(release)
		g := openRig(t, room.Options{}, spyOn(dots(nil), func(float64) {
			select {
			case <-jam:
				<-release
			default:
			}
		}))
		defer g.Close()
		ann := g.join("Ann", toRoom("field"))
		jam <- struct{}{}
		pass(room.StuckAfter + time.Second)
		equal(t, "stuck ticks", g.metric("morula_stuck_ticks_total"), 1)
		equal(t, "the stack is logged", strings.Contains(g.logs(), "hub.spied.Step"), true)
		equal(t, "a newcomer's room", g.join("Bob", toRoom("field")).room(), "field~2")
		pass((room.StuckChecks - 1) * room.StuckAfter)
		equal(t, "goodbye", ann.seen().goodbye.GetReason(), control.Reason_REASON_ROOM_FAILED)
		equal(t, "listed", slices.ContainsFunc(g.Directory().GetRooms(), (*control.RoomInfo).GetPermanent), false)
		pass(firstReopenDelay)
		equal(t, "listed later", slices.ContainsFunc(g.Directory().GetRooms(), (*control.RoomInfo).GetPermanent), true)
	})
}
