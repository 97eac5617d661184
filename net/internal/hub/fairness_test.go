package hub

import (
	"fmt"
	"net/netip"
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

func from(address, guest string) room.Identity {
	return room.Identity{Address: netip.MustParseAddr(address), Limited: true, Guest: guest}
}

func (c *guest) act(action core.Action, arg uint16) {
	c.send(core.Input{Action: action, Arg: arg})
	pass(500 * time.Millisecond)
}

func (c *guest) rename(name string) {
	c.ask(&control.ClientMessage{Body: &control.ClientMessage_Profile{Profile: &control.Profile{Name: name}}})
}

func (c *guest) nameOf(other *guest) string {
	return findPlayer(c.seen().players, other.seen().self).GetName()
}

// ranked lists the results that count for a leaderboard, as GUEST:SCORE, with a star for a whole match.
func (g *rig) ranked() string {
	synctest.Wait()
	g.heard.Lock()
	defer g.heard.Unlock()
	var all []string
	for _, o := range g.outcomes {
		for i, guest := range o.Guests {
			if guest != "" {
				all = append(all, fmt.Sprint(guest, ":", o.Results[i].GetScore(), map[bool]string{true: "*"}[o.Match]))
			}
		}
	}
	return strings.Join(all, " ")
}

func TestPrivateRoomsCountForNoLeaderboard(t *testing.T) {
	for _, config := range []room.Config{dots(nil), duel(core.Match{MinPlayers: 1}, 2)} {
		withRig(t, config, func(t *testing.T, g *rig) {
			ann := g.joinAs(from("192.0.2.1", "ann"), "Ann", toCreate(config.Name, true))
			ann.ready(true)
			ann.act(core.ActionSpawn, 0)
			ann.act(testgame.ActionWin, 9)
			ann.leave()
			equal(t, "outcomes", len(g.outcomes), 1)
			equal(t, "what counts", g.ranked(), "")
		})
	}
}

func TestAGuestWinsInOneLobbyAtATime(t *testing.T) {
	withRig(t, duel(core.Match{MinPlayers: 1}, 2), func(t *testing.T, g *rig) {
		var seats []*guest
		for range 3 {
			c := g.joinAs(from("192.0.2.1", "ann"), "Ann", toCreate("ring", false))
			c.ready(true)
			seats = append(seats, c)
		}
		pass(time.Second)
		for _, c := range seats {
			c.act(testgame.ActionWin, 5)
		}
		equal(t, "what counts", g.ranked(), "ann:5*")
		seats[0].ready(true)
		seats[0].act(testgame.ActionWin, 6)
		equal(t, "after a match on its own", g.ranked(), "ann:5* ann:6*")
	})
}

func TestPlayingElsewhereKeepsWhatWasEarnedAndCountsNoMore(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		first, second := g.joinAs(from("192.0.2.1", "ann"), "Ann", toRoom("field")), g.joinAs(from("192.0.2.1", "ann"), "Ann", toCreate("field", false))
		first.act(core.ActionSpawn, 0)
		first.act(testgame.ActionScore, 3)
		equal(t, "while the second seat only watches", g.ranked(), "")
		second.act(core.ActionSpawn, 0)
		first.act(testgame.ActionDie, 100)
		second.act(testgame.ActionDie, 7)
		equal(t, "what counts", g.ranked(), "ann:3 ann:7")
		first.act(core.ActionSpawn, 0)
		first.act(testgame.ActionDie, 8)
		equal(t, "after a new life in the first room", g.ranked(), "ann:3 ann:7 ann:8")
	})
}

func TestAMatchThatItsHostEndsIsCutShort(t *testing.T) {
	withRig(t, duel(core.Match{MinPlayers: 1, HostStarts: true}, 2), func(t *testing.T, g *rig) {
		ann := g.join("Ann", toRoom("ring"))
		ann.start()
		ann.endMatch()
		equal(t, "as shown", ann.seen().lobby.GetCutShort(), true)
		ann.start()
		ann.win(1)
		equal(t, "as reported", [2]bool{g.outcomes[0].CutShort, g.outcomes[1].CutShort}, [2]bool{true, false})
		equal(t, "the next, as shown", ann.seen().lobby.GetCutShort(), false)
	})
}

func TestALifeUnderOtherRulesSaysSoEvenIfTheyAreChangedBack(t *testing.T) {
	withRig(t, dots(core.Values{"SPARE": 5, "CHAT_HISTORY": 1}), func(t *testing.T, g *rig) {
		ann := g.join("Ann", toRoom("field"))
		ann.act(core.ActionSpawn, 0)
		_, _ = g.Tune(t.Context(), "", func(c []room.Config) error { c[0].Values["SPARE"] = 0; return nil })
		ann.act(testgame.ActionDie, 1)
		ann.act(core.ActionSpawn, 0)
		ann.act(testgame.ActionDie, 1)
		equal(t, "the changes", fmt.Sprint(g.outcomes[0].Changes, g.outcomes[1].Changes), "map[SPARE:5] map[]")
	})
}

func TestOneAddressHasASmallShareOfTheListAndOfQuickMatches(t *testing.T) {
	withRig(t, duel(core.Match{MinPlayers: 2}, 2), func(t *testing.T, g *rig) {
		for range 199 {
			g.joinAs(from("192.0.2.1", ""), "", toCreate("ring", false))
		}
		honest := g.joinAs(from("192.0.2.2", ""), "", toCreate("ring", false)).room()
		rooms := g.Directory().GetRooms()
		equal(t, "listed", len(rooms), 1+maxListedPerAddress+1)
		equal(t, "the last", rooms[len(rooms)-1].GetName(), honest)
		var led []string
		for range maxListedPerAddress + 1 {
			led = append(led, g.join("", toQuickMatch("duel")).room())
		}
		equal(t, "quick match reaches the other address's lobby", slices.Contains(led, honest), true)
	})
}

func TestAHeldSeatKeepsItsPlaceInTheLimits(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		released := make(chan string, 8)
		join := func(label string, hello *control.Hello) *guest {
			c := new(guest)
			hello.Version = control.Version
			c.session, _ = g.Join(room.JoinRequest{Hello: hello, Link: c, Release: func() { released <- label }})
			return c
		}
		ann := join("first", toRoom("field"))
		ann.drop()
		equal(t, "releases while the seat is held", len(released), 0)
		join("resumed", toResume(ann.token())).drop()
		equal(t, "released by the resume", <-released, "first")
		equal(t, "further releases", len(released), 0)
		pass(16 * time.Second)
		equal(t, "released when the hold ends", <-released, "resumed")
		join("last", toRoom("field"))
		equal(t, "closing", g.CloseRoom("field"), nil)
		equal(t, "released with the room", <-released, "last")
	})
}

func TestOneAddressCannotDrownTheChat(t *testing.T) {
	withRig(t, dots(core.Values{"SEATS": 50, "IGNORE_LOG": true}), func(t *testing.T, g *rig) {
		ann := g.joinAs(from("192.0.2.2", ""), "Ann", toRoom("field"))
		var flood []*guest
		for range 40 {
			flood = append(flood, g.joinAs(from("192.0.2.1", ""), "", toRoom("field")))
		}
		for range 10 {
			for _, c := range flood {
				c.say("noise")
			}
			ann.say("hello")
			pass(time.Second)
		}
		equal(t, "Ann's refusals", len(ann.seen().refusals), 0)
	})
}

func TestARenameNeedsARealSpawn(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		ann, bob := g.join("Ann", toRoom("field")), g.join("Bob", toRoom("field"))
		ann.act(core.ActionSpawn, 0)
		ann.rename("Anna")
		ann.act(core.ActionSpawn, 0)
		equal(t, "after a spawn that the game ignored", bob.nameOf(ann), "Ann")
		ann.act(testgame.ActionDie, 0)
		ann.send(core.Input{Action: core.ActionSpawn})
		pass(10 * time.Millisecond)
		equal(t, "in the first state of a new life", bob.nameOf(ann), "Anna")
	})
}

func TestRenamesInALobbyAreLimitedAndTheLastArrives(t *testing.T) {
	withRig(t, duel(core.Match{MinPlayers: 2}, 2), func(t *testing.T, g *rig) {
		ann := g.join("Ann", toRoom("ring"))
		for i := range 20 {
			ann.rename(fmt.Sprint("Ann", i))
		}
		equal(t, "at once", ann.seen().lobby.GetMembers()[0].GetName(), "Ann3")
		pass(3 * time.Second)
		equal(t, "later", ann.seen().lobby.GetMembers()[0].GetName(), "Ann19")
	})
}

func TestNoNamePassesForAnotherOrForTheServer(t *testing.T) {
	withRig(t, dots(core.Values{"SEATS": 10, "PLAYER_NAME_MAX_LENGTH": 8}), func(t *testing.T, g *rig) {
		for i, c := range []struct{ guest, name, want string }{
			{"ann", "Annabell", "Annabell"}, {"eve", "\u0410nnabeII", "\u0410nnabe 2"}, {"", "ANNABELL", "ANNABE 3"}, {"ann", "Annabell", "Annabell"},
			{"sam", "[SERVER]", ""}, {"tom", "", ""},
		} {
			joined := g.joinAs(from(fmt.Sprint("192.0.2.", i), c.guest), c.name, toRoom("field"))
			equal(t, "the name", joined.nameOf(joined), c.want)
		}
		g.joinAs(from("192.0.2.9", ""), "Bob", toRoom("field")).drop()
		back := g.joinAs(from("192.0.2.9", ""), "Bob", toRoom("field"))
		equal(t, "beside one's own held seat", back.nameOf(back), "Bob")
	})
}

func TestASpawnPressedInAPauseHolds(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		ann := g.join("Ann", toRoom("field"))
		_, _ = g.Pause(t.Context(), "", true)
		ann.act(core.ActionSpawn, 0)
		ann.act(core.ActionNone, 0)
		equal(t, "alive in the pause", g.Status(0)[0].Alive, 0)
		_, _ = g.Pause(t.Context(), "", false)
		pass(time.Second)
		equal(t, "alive after it", g.Status(0)[0].Alive, 1)
	})
}

func TestALeaversLinesCanBeRetracted(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		ann, eve := g.join("Ann", toRoom("field")), g.joinAs(from("192.0.2.1", "eve"), "Eve", toRoom("field"))
		ann.say("hello")
		eve.say("abuse")
		eve.leave()
		for range 1000 {
			g.join("", toRoom("field")).leave()
		}
		isEve := func(p room.Person) bool { return p.Guest == "eve" }
		equal(t, "Eve is remembered", slices.ContainsFunc(g.Departed(), isEve), true)
		equal(t, "the error", g.Retract(t.Context(), isEve), nil)
		pass(time.Second)
		equal(t, "retracted", fmt.Sprint(ann.seen().retracted), fmt.Sprint([]uint32{eve.seen().welcome.GetMember()}))
		equal(t, "the history", len(g.join("", toRoom("field")).seen().welcome.GetHistory()), 1)
	})
}

func TestAResumeDropsAModeratorsBadge(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		ann := g.join("Ann", toRoom("field"))
		ann.session.SetModerator("Mod")
		back := g.join("", toResume(ann.token()))
		ann.session.SetModerator("Mod")
		equal(t, "the badge", back.session.Moderator(), "")
		equal(t, "the nonce is new", back.seen().welcome.GetLoginNonce() != ann.seen().welcome.GetLoginNonce(), true)
	})
}

func TestSomeoneKickedWhileAwayIsToldOnComingBack(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		ann := g.join("Ann", toCreate("field", false))
		ann.drop()
		_, _ = g.Expel(t.Context(), func(room.Person) *control.Problem { return control.Problemf(control.Reason_REASON_KICKED, "spam") })
		pass(time.Second)
		g.refused(toResume(ann.token()), control.Reason_REASON_KICKED)
	})
}
