package hub

import (
	"context"
	"testing"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/testgame"
)

func TestAPausedWorldIsShownButTakesNoInputOrStep(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		ann := g.join("Ann", toRoom("field"))
		hashAfter := func(paused bool) uint64 {
			_, _ = g.Pause(t.Context(), "field", paused)
			ann.send(core.Input{X: 5})
			pass(time.Second)
			return inRoom(g, "field", func(o room.Operator) uint64 { return o.World().Game().Hash() })
		}
		_, _ = g.Tune(t.Context(), "", func(c []room.Config) error { c[0].Values["BOTS"] = 1; return nil })
		paused := hashAfter(true)
		equal(t, "the world a second later", hashAfter(true), paused)
		equal(t, "states", ann.seen().states, 200)
		equal(t, "what a newcomer is told", g.join("Bob", toRoom("field")).seen().chat[0].GetNotice(), control.Notice_NOTICE_PAUSED)
		paused = hashAfter(true)
		equal(t, "it goes on", hashAfter(false) != paused, true)
	})
}

func TestACopyOfAPausedRoomOpensPaused(t *testing.T) {
	withRig(t, dots(core.Values{"SEATS": 1}), func(t *testing.T, g *rig) {
		opensPaused := func() bool { return g.named(g.join("Ann", toCreate("field", false)).room()).Paused() }
		_, _ = g.Pause(t.Context(), "field", true)
		equal(t, "while the room is paused", opensPaused(), true)
		_, _ = g.Pause(t.Context(), "", false)
		_, _ = g.Pause(t.Context(), "field~2", true)
		equal(t, "while only another copy is", opensPaused(), false)
	})
}

func TestSpawnsAreLimited(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		ann := g.join("Ann", toRoom("field"))
		for range room.SpawnBurst + 7 {
			ann.send(core.Input{Action: core.ActionSpawn})
		}
		pass(time.Second)
		ann.send(core.Input{Action: core.ActionSpawn})
		pass(time.Second)
		equal(t, "refused", g.metric("morula_refused_spawns_total"), 7)
	})
}

func TestADrainSeatsNobodyNewAndLetsMatchesFinish(t *testing.T) {
	withRig(t, duel(core.Match{MinPlayers: 2}, 2), func(t *testing.T, g *rig) {
		ann, bob, waiting := g.join("Ann", toRoom("ring")), g.join("Bob", toRoom("ring")), g.join("Cid", toRoom("ring"))
		ann.ready(true)
		bob.ready(true)

		deadline, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		began := time.Now()
		g.Drain(deadline)
		equal(t, "the time to a deadline", time.Since(began), 10*time.Second)
		equal(t, "the goodbye in a lobby", waiting.seen().goodbye.GetReason(), control.Reason_REASON_SHUTDOWN)
		g.refused(toQuickMatch("duel"), control.Reason_REASON_SHUTDOWN)
		bob.drop()
		bob = g.join("", toResume(bob.token()))

		time.AfterFunc(time.Minute, func() { ann.send(core.Input{Action: testgame.ActionWin, Arg: 3}) })
		began = time.Now()
		g.Drain(t.Context())
		equal(t, "the time to the match's end", time.Since(began).Round(time.Second), time.Minute+drainWarning)
		equal(t, "the winner", bob.seen().lobby.GetResults()[0].GetName(), "Ann")
		ann.ready(true)
		bob.ready(true)
		equal(t, "the answer to another match", bob.seen().goodbye.GetReason(), control.Reason_REASON_SHUTDOWN)

		began = time.Now()
		g.Drain(t.Context())
		equal(t, "the time with nobody left", time.Since(began), 0)
	})
}

func TestThoseWhoWaitForABusyRoomAreBounded(t *testing.T) {
	withRig(t, dots(core.Values{"SEATS": 1}), func(t *testing.T, g *rig) {
		free := make(chan struct{})
		go inRoom(g, room.WaitingRoomName, func(room.Operator) struct{} { return <-free })
		pass(0)
		for range maxJoining {
			go g.try(&control.Hello{Destination: &control.Hello_Resume{Resume: room.WaitingRoomName}})
		}
		pass(0)
		g.refused(toRoom("field"), control.Reason_REASON_FULL)
		soon, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := g.People(soon, "")
		equal(t, "a command gives up", err != nil, true)
		close(free)
		pass(0)
		g.join("Ann", toRoom("field"))
	})
}
