package hub

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/testgame"
)

func saved(config room.Config) room.Config {
	config.Game = testgame.Saved(config.Game)
	return config
}

// suspend stops a hub's rooms that have people, and returns their snapshots.
func (g *rig) suspend() (snapshots []*room.Snapshot) {
	all, err := g.Suspend(context.Background(), func(o room.Operator) bool { return o.Room().Occupied() > 0 })
	equal(g.t, "the error of suspending", err, nil)
	for _, each := range all {
		each.Room.End(&control.Problem{Reason: control.Reason_REASON_SHUTDOWN, Resumable: true})
		snapshots = append(snapshots, each.Snapshot)
	}
	return snapshots
}

// restart closes a hub, and restores its rooms in another.
func (g *rig) restart(configs ...room.Config) *rig {
	snapshots := g.suspend()
	g.Close()
	equal(g.t, "outcomes of the old hub", len(g.outcomes), 0)
	next := openRig(g.t, room.Options{}, configs...)
	for _, s := range snapshots {
		_, err := next.Restore(s)
		equal(g.t, "the error of restoring", err, nil)
	}
	return next
}

func (g *rig) hash(name string) uint64 {
	return inRoom(g, name, func(o room.Operator) uint64 { return o.World().Game().Hash() })
}

func (c *guest) notices() (all []control.Notice) {
	for _, line := range c.seen().chat {
		all = append(all, line.GetNotice())
	}
	return all
}

func TestARestoredWorldStandsStillUntilEveryoneIsBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := saved(dots(core.Values{"BOTS": 2, "IGNORE_LOG": true}))
		g := openRig(t, room.Options{}, config)
		ann := g.join("Ann", toCreate("field", true))
		bob := g.join("Bob", toRoom(ann.room()))
		ann.say("hello")
		ann.act(core.ActionSpawn, 0)
		name, before := ann.room(), g.hash(ann.room())

		g = g.restart(config)
		defer g.Close()
		equal(t, "the goodbye is resumable", ann.seen().goodbye.GetResumable(), true)
		back := g.join("", toResume(ann.token()))
		pass(10 * time.Second)
		equal(t, "the world while Bob is away", g.hash(name), before)
		equal(t, "the room", back.room(), name)
		equal(t, "the player", back.seen().self, ann.seen().self)
		equal(t, "the players", fmt.Sprint(back.seen().players), fmt.Sprint(bob.seen().players))
		equal(t, "the chat", back.seen().welcome.GetHistory()[0].GetText(), "hello")
		g.refused(toResume(ann.token()), control.Reason_REASON_BAD_TOKEN)

		g.join("", toResume(bob.token()))
		pass(time.Second)
		equal(t, "it goes on", g.hash(name) != before, true)
		equal(t, "notices", fmt.Sprint(back.notices()), "[NOTICE_AWAITING_PLAYERS NOTICE_UNPAUSED]")
	})
}

func TestTheLifeOfOneWhoNeverReturnsCountsUnderItsOldID(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := saved(dots(core.Values{"SOCKET_RECONNECT": 1000}))
		g := openRig(t, room.Options{}, config)
		ann := g.joinAs(from("192.0.2.1", "ann"), "Ann", toRoom("field"))
		ann.act(core.ActionSpawn, 0)
		ann.act(testgame.ActionScore, 7)
		snapshot := g.suspend()[0]
		g.Close()

		pass(time.Minute)
		g = openRig(t, room.Options{}, config)
		defer g.Close()
		_, _ = g.Restore(snapshot)
		pass(room.RestoredHold - time.Second)
		equal(t, "while the seat is held", g.ranked(), "")
		pass(2 * time.Second)
		equal(t, "after the hold", g.ranked(), "ann:7")
		equal(t, "the life", g.outcomes[0].Lives[0], snapshot.Outcomes()[0].Lives[0])
	})
}

func TestAMatchAndALobbyGoOnThroughARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := saved(duel(core.Match{MinPlayers: 2}, 2))
		g := openRig(t, room.Options{}, config)
		ann, bob, cid := g.joinAs(from("192.0.2.1", "ann"), "Ann", toRoom("ring")), g.join("Bob", toRoom("ring")), g.join("Cid", toRoom("ring"))
		for _, c := range []*guest{ann, bob, cid} {
			c.ready(true)
		}
		bob.act(testgame.ActionScore, 2)

		g = g.restart(config)
		defer g.Close()
		ann, _, cid = g.join("", toResume(ann.token())), g.join("", toResume(bob.token())), g.join("", toResume(cid.token()))
		equal(t, "the match", ann.phase(), inGame)
		ann.win(5)
		equal(t, "what counts", g.ranked(), "ann:5*")
		equal(t, "the other's score", ann.seen().lobby.GetResults()[1].GetScore(), 2)
		equal(t, "the lobby", fmt.Sprint(cid.room(), cid.seen().lobby.GetMembers()[0].GetReady()), "ring~2true")
		equal(t, "the next copy", g.join("", toCreate("ring", false)).room(), "ring~3")
	})
}

func TestAMovedRoomBecomesACopyBesideABusyOneAndTheOldServerSaysWhere(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		giver, taker := openRig(t, room.Options{}, saved(dots(nil))), openRig(t, room.Options{}, saved(dots(nil)))
		defer giver.Close()
		defer taker.Close()
		ann := giver.join("Ann", toRoom("field"))
		taker.join("Bob", toRoom("field"))
		name, err := taker.Restore(giver.suspend()[0])
		equal(t, "the copy", fmt.Sprint(name, err), "field~2<nil>")
		equal(t, "the resumed room", taker.join("", toResume(ann.token())).room(), name)
		pass(time.Minute)
		giver.refused(toResume(ann.token()), control.Reason_REASON_SHUTDOWN)
	})
}

func TestAWorldThatWillNotLoadStartsAfreshAndItsScoresCount(t *testing.T) {
	withRig(t, saved(dots(nil)), func(t *testing.T, g *rig) {
		ann := g.joinAs(from("192.0.2.1", "ann"), "Ann", toRoom("field"))
		ann.act(core.ActionSpawn, 0)
		ann.act(testgame.ActionScore, 7)
		snapshot := g.suspend()[0]
		snapshot.World = snapshot.World[:len(snapshot.World)/2]
		_, err := g.Restore(snapshot)
		equal(t, "the world is lost", errors.Is(err, room.ErrWorldLost), true)
		equal(t, "what counts", g.ranked(), "ann:7")
		equal(t, "the seat is kept", g.join("", toResume(ann.token())).seen().worlds, 1)
	})
}

func TestAPanicGoesBackToTheLastCheckpointOnce(t *testing.T) {
	withRig(t, saved(dots(core.Values{"IGNORE_LOG": true})), func(t *testing.T, g *rig) {
		scores := func() (all []float32) {
			people, _ := g.People(t.Context(), "field")
			for _, p := range people {
				all = append(all, p.Score)
			}
			return all
		}
		ann, bob := g.joinAs(from("192.0.2.1", "ann"), "Ann", toRoom("field")), g.join("Bob", toRoom("field"))
		ann.act(core.ActionSpawn, 0)
		ann.act(testgame.ActionScore, 7)
		pass(2 * time.Second)
		bob.leave()
		g.join("Cid", toRoom("field"))
		ann.crash()
		pass(time.Second)
		equal(t, "scores after a rollback", fmt.Sprint(scores()), "[7 0]")
		equal(t, "players", len(ann.seen().players), 2)

		ann.sent = 0
		ann.crash()
		pass(time.Second)
		equal(t, "scores after another panic", fmt.Sprint(scores()), "[0 0]")
		equal(t, "what counts", g.ranked(), "ann:7")
		equal(t, "notices", fmt.Sprint(ann.notices()), "[NOTICE_ROLLED_BACK NOTICE_RESTARTED]")
	})
}

func TestCheckpointsComeWithinTwoSecondsAndReuseTheirMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var latest atomic.Pointer[room.Snapshot]
		var distinct []*room.Snapshot
		g := openRig(t, room.Options{Checkpoint: func(name string, s *room.Snapshot) {
			if name == "field" && s != nil {
				// It is copied, since the room reuses a snapshot that has been released.
				if latest.Store(&room.Snapshot{Taken: s.Taken, Seats: slices.Clone(s.Seats)}); !slices.Contains(distinct, s) {
					distinct = append(distinct, s)
				}
				s.Release()
			}
		}}, saved(dots(nil)))
		defer g.Close()
		ann := g.join("Ann", toRoom("field"))
		pass(2 * time.Second)
		for range 50 {
			pass(210 * time.Millisecond)
			equal(t, "it is recent", time.Since(latest.Load().Taken) <= 1600*time.Millisecond, true)
		}
		equal(t, "snapshots", len(distinct), 2)
		ann.leave()
		equal(t, "seats once the room is empty", len(latest.Load().Seats), 0)
	})
}

func TestChangedSettingsLastUnlessTheConfigHasChanged(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		_, _ = g.Tune(t.Context(), "", func(c []room.Config) error { c[0].Values["SPARE"] = 5; return nil })
		for bots, want := range map[int]float64{0: 5, 1: 0} {
			next, _ := New([]room.Config{dots(core.Values{"BOTS": bots})}, Options{})
			equal(t, "the error", next.ApplyOverrides(g.Overrides()), nil)
			configs, _ := next.Configs("field")
			equal(t, "the setting", configs[0].Values["SPARE"], any(want))
		}
	})
}

func TestARestartKeepsIDsLimitsAndLeaversAndSpendsOldTokens(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := openRig(t, room.Options{}, saved(dots(nil)))
		troll := g.join("Troll", toRoom("field"))
		troll.say("abuse")
		spent := g.join("Ann", toRoom("field")).token()
		troll.leave()
		latest := g.join("", toResume(spent)).token()
		before, _ := g.People(t.Context(), "field")
		snapshot := g.suspend()[0]
		g.Close()

		held := 0
		g = openRig(t, room.Options{HoldPlace: func(room.Identity) func() { held++; return nil }}, saved(dots(nil)))
		defer g.Close()
		g.KeepNumbers(snapshot)
		_, _ = g.Restore(snapshot)
		equal(t, "places in the limits", held, 1)
		equal(t, "the leaver", g.Departed()[0].Name, "Troll")
		g.refused(toResume(spent), control.Reason_REASON_BAD_TOKEN)
		g.join("", toResume(latest))
		g.join("Bob", toRoom("field"))
		after, _ := g.People(t.Context(), "field")
		equal(t, "Ann's id", after[0].ID, before[0].ID)
		equal(t, "a newcomer's id is new", after[1].ID > before[0].ID, true)
	})
}

func TestAPanicRightAfterARestoreLosesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := openRig(t, room.Options{}, saved(dots(nil)))
		ann := g.join("Ann", toRoom("field"))
		ann.act(testgame.ActionScore, 7)
		g = g.restart(saved(dots(nil)))
		defer g.Close()
		g.join("", toResume(ann.token())).crash()
		pass(200 * time.Millisecond)
		people, _ := g.People(t.Context(), "field")
		equal(t, "the score", people[0].Score, 7)
	})
}

func TestAnEmptyRoomsSaveFollowsItsPause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var paused atomic.Bool
		g := openRig(t, room.Options{Checkpoint: func(_ string, s *room.Snapshot) { paused.Store(s != nil && s.Paused) }}, dots(nil))
		defer g.Close()
		for _, want := range []bool{true, false} {
			_, _ = g.Pause(t.Context(), "field", want)
			equal(t, "the save is paused", paused.Load(), want)
		}
	})
}
