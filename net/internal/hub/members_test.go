package hub

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/chat"
	"github.com/morula-engine/morula/net/internal/testgame"
)

func TestATokenResumesTheSamePlayerOnce(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		g.join("Bob", toRoom("field"))
		ann := g.join("Ann", toRoom("field"))
		ann.send(core.Input{}, core.Input{})
		ann.drop()
		pass(14 * time.Second)
		g.refused(toResume("field"+control.TokenMark+"guess"), control.Reason_REASON_BAD_TOKEN)
		g.refused(toResume(""), control.Reason_REASON_BAD_TOKEN)

		back := g.join("", toResume(ann.token()))
		equal(t, "player", back.seen().self, ann.seen().self)
		equal(t, "name", findPlayer(back.seen().players, back.seen().self).GetName(), "Ann")
		g.refused(toResume(ann.token()), control.Reason_REASON_BAD_TOKEN)
		back.send(core.Input{})
		pass(time.Minute)
		equal(t, "inputs are numbered afresh", back.seen().ack.Sequence, 1)

		back.drop()
		pass(16 * time.Second)
		g.refused(toResume(back.token()), control.Reason_REASON_BAD_TOKEN)
	})
}

func TestATokenWorksAgainIfItsWelcomeMayHaveBeenLost(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		ann := g.join("Ann", toRoom("field"))
		ann.drop()
		g.join("", toResume(ann.token())).drop()
		back := g.join("", toResume(ann.token()))
		equal(t, "player", back.seen().self, ann.seen().self)
		back.send(core.Input{})
		back.drop()
		g.refused(toResume(ann.token()), control.Reason_REASON_BAD_TOKEN)
	})
}

func TestResumingReplacesAConnectionThatSeemsAlive(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		old := g.join("Ann", toRoom("field"))
		back := g.join("", toResume(old.token()))
		equal(t, "goodbye", old.seen().goodbye.GetReason(), control.Reason_REASON_REPLACED)
		old.send(core.Input{})
		old.hangUp(control.Reason_REASON_REPLACED)
		pass(time.Second)
		equal(t, "states", back.seen().states, 100)
		equal(t, "the old connection's input", back.seen().ack.Sequence, 0)
	})
}

func TestDroppedPlayersLeakNoSeats(t *testing.T) {
	withRig(t, dots(core.Values{"SEATS": 4}), func(t *testing.T, g *rig) {
		for range 10 {
			c := g.join("Ghost", toRoom("field"))
			c.send(core.Input{Action: core.ActionSpawn})
			pass(100 * time.Millisecond)
			c.drop()
		}
		ann := g.join("Ann", toRoom("field"))
		equal(t, "room", ann.room(), "field")
		pass(16 * time.Second)
		equal(t, "players on the roster", len(ann.seen().players), 1)
		equal(t, "seats taken", g.metric("morula_players"), 1)
		equal(t, "entities", g.metric("morula_moving_entities"), 0)
	})
}

func TestAFullWorldOverflowsAndKeepsAHeldSeat(t *testing.T) {
	withRig(t, dots(core.Values{"SEATS": 2}), func(t *testing.T, g *rig) {
		ann := g.join("Ann", toRoom("field"))
		g.join("Bob", toRoom("field"))
		ann.drop()
		cid, dee := g.join("Cid", toRoom("field")), g.join("Dee", toQuickMatch("dots"))
		equal(t, "the third's room", cid.room(), "field~2")
		equal(t, "the fourth's room", dee.room(), "field~2")
		equal(t, "the resumed room", g.join("", toResume(ann.token())).room(), "field")
		equal(t, "players of the game", g.Directory().GetGames()[0].GetPlayers(), 4)

		cid.leave()
		dee.leave()
		equal(t, "rooms", len(g.Directory().GetRooms()), 1)
		g.refused(toRoom("field~2"), control.Reason_REASON_NO_SUCH_ROOM)
		g.refused(toQuickMatch("chess"), control.Reason_REASON_NO_SUCH_ROOM)
	})
}

// rush joins with many at once, and returns those who were seated.
func rush(g *rig, count int, hello func() *control.Hello) (seated []*guest) {
	var mu sync.Mutex
	var joins sync.WaitGroup
	for range count {
		joins.Go(func() {
			if c, _ := g.try(hello()); c != nil {
				mu.Lock()
				defer mu.Unlock()
				seated = append(seated, c)
			}
		})
	}
	joins.Wait()
	return seated
}

func TestARushOfJoinsFillsALobbyExactly(t *testing.T) {
	withRig(t, duel(core.Match{MinPlayers: 2}, 2), func(t *testing.T, g *rig) {
		name := g.join("Host", toCreate("ring", false)).room()
		toLobby := func() *control.Hello { return toRoom(name) }
		seated := rush(g, 20, toLobby)
		for range 20 {
			equal(t, "seated beside the host", len(seated), 1)
			// The leave lands somewhere in the rush. If it came after all of it, the seat is still free.
			var leaving sync.WaitGroup
			leaver := seated[0]
			leaving.Go(func() { leaver.session.End(control.Reason_REASON_LEFT) })
			seated = rush(g, 20, toLobby)
			leaving.Wait()
			seated = append(seated, rush(g, 1, toLobby)...)
		}
	})
}

func TestARushOfQuickMatchesSeatsEveryoneInFullLobbies(t *testing.T) {
	withRig(t, duel(core.Match{MinPlayers: 2}, 2), func(t *testing.T, g *rig) {
		equal(t, "seated", len(rush(g, 20, func() *control.Hello { return toQuickMatch("duel") })), 20)
		equal(t, "lobbies", len(g.Directory().GetRooms()), 10)
	})
}

func TestPlayersCannotMakeWorldsWithoutEnd(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		equal(t, "made", len(rush(g, 2*defaultOwnedWorlds, func() *control.Hello { return toCreate("field", true) })), defaultOwnedWorlds)
	})
}

func TestEachSpawnReplacesTheWholeIdentity(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		ann, bob := g.join("Ann", toRoom("field")), g.join("Bob", toRoom("field"))
		expect := func(want string) {
			t.Helper()
			pass(time.Second)
			late := g.join("", toRoom("field"))
			for _, viewer := range []*guest{ann, bob, late} {
				shown := findPlayer(viewer.seen().players, ann.seen().self)
				equal(t, "identity", shown.GetName()+"/"+shown.GetSkin(), want)
			}
			late.leave()
		}
		shown := "Ann/"
		for _, step := range []struct{ name, skin, want string }{
			{"Vixen", "fox", "Vixen/fox"}, {"Plain", "", "Plain/"}, {"\u202eEve", "https://example.com/a.png", "Eve/"},
		} {
			ann.ask(&control.ClientMessage{Body: &control.ClientMessage_Profile{Profile: &control.Profile{Name: step.name, Skin: step.skin}}})
			expect(shown)
			ann.send(core.Input{Action: core.ActionSpawn})
			shown = step.want
			expect(shown)
			ann.send(core.Input{Action: testgame.ActionDie})
		}
	})
}

func TestBotsHaveNamesOfTheirOwn(t *testing.T) {
	withRig(t, dots(core.Values{"BOTS": 60}), func(t *testing.T, g *rig) {
		names := map[string]bool{}
		for _, p := range g.join("", toRoom("field")).seen().players {
			names[p.GetName()] = p.GetBot()
		}
		equal(t, "different names, with the person's", len(names), 61)
	})
}

func TestChatIsLimitedAndRemembered(t *testing.T) {
	withRig(t, dots(core.Values{"CHAT_HISTORY": 3, "IGNORE_LOG": true}), func(t *testing.T, g *rig) {
		ann, bob := g.join("Ann", toRoom("field")), g.join("Bob", toRoom("field"))
		for i := range chat.SpeakerBurst + 2 {
			ann.say(fmt.Sprint("line\n", i))
		}
		equal(t, "lines passed on", len(bob.seen().chat), chat.SpeakerBurst)
		equal(t, "refusals", len(ann.seen().refusals), 2)
		pass(time.Second)
		ann.say("<b>later</b>")
		history := g.join("Cid", toRoom("field")).seen().welcome.GetHistory()
		equal(t, "history", len(history), 3)
		equal(t, "oldest", history[0].GetText(), "line 2")
		equal(t, "newest", history[2].GetName()+": "+history[2].GetText(), "Ann: <b>later</b>")
	})
}

func TestTheWaitingRoomListsPublicLobbiesAndHasChat(t *testing.T) {
	withRig(t, duel(core.Match{MinPlayers: 2}, 2), func(t *testing.T, g *rig) {
		ann := g.join("Ann", &control.Hello{Destination: &control.Hello_WaitingRoom{}})
		equal(t, "rooms at first", len(ann.seen().directory.GetRooms()), 1)
		public, private := g.join("Bob", toCreate("ring", false)), g.join("Cid", toCreate("ring", true))
		pass(2 * time.Second)
		rooms := ann.seen().directory.GetRooms()
		equal(t, "rooms", len(rooms), 2)
		equal(t, "the new one", rooms[1].GetName(), public.room())
		equal(t, "its players", rooms[1].GetPlayers(), 1)
		ann.say("anyone?")
		equal(t, "chat", ann.seen().chat[0].GetText(), "anyone?")

		equal(t, "the first quick match", g.join("", toQuickMatch("duel")).room(), public.room())
		equal(t, "the second", g.join("", toQuickMatch("duel")).room(), "ring")
		equal(t, "by link", g.join("", toRoom(private.room())).room(), private.room())
		g.refused(toRoom(private.room()), control.Reason_REASON_FULL)
	})
}

func TestALongListPutsRoomsWithASeatFirst(t *testing.T) {
	withRig(t, duel(core.Match{MinPlayers: 2}, 2), func(t *testing.T, g *rig) {
		rush(g, 3*maxListedCopies, func() *control.Hello { return toQuickMatch("duel") })
		newest := g.join("Ann", toCreate("ring", false)).room()
		rooms := g.Directory().GetRooms()
		equal(t, "listed", len(rooms), 1+maxListedCopies)
		equal(t, "the first after the operator's", rooms[1].GetName(), newest)
	})
}
