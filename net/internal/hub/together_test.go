package hub

import (
	"context"
	"fmt"
	"net/netip"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/testgame"
	"github.com/morula-engine/morula/net/internal/wire"
	"github.com/morula-engine/morula/net/store"
)

func dish(values core.Values) room.Config {
	values["BOTS"], values["PELLET_COUNT"], values["VIRUS_COUNT"] = 0, 0, 0
	return room.Config{Name: "dish", Game: cells.Definition(), Values: values}
}

func inParty(code string, hello *control.Hello) *control.Hello {
	hello.Party = code
	return hello
}

func watching(hello *control.Hello) *control.Hello {
	hello.Spectate = true
	return hello
}

func settingsOf(values core.Values) *structpb.Struct {
	settings, _ := structpb.NewStruct(values)
	return settings
}

func toCustom(asked *control.NewLobby, values core.Values) *control.Hello {
	asked.Like, asked.Settings = "dish", settingsOf(values)
	return &control.Hello{Destination: &control.Hello_Create{Create: asked}}
}

func (c *guest) id() uint32 { return c.seen().welcome.GetMember() }

func (c *guest) side(side *control.Side) {
	c.ask(&control.ClientMessage{Body: &control.ClientMessage_Side{Side: side}})
}

func (c *guest) host(action *control.HostAction) {
	c.ask(&control.ClientMessage{Body: &control.ClientMessage_Host{Host: action}})
}

func (c *guest) asListed() *control.Member {
	members := c.seen().lobby.GetMembers()
	return members[slices.IndexFunc(members, func(m *control.Member) bool { return m.GetId() == c.id() })]
}

func spawnAll(guests ...*guest) {
	for _, c := range guests {
		c.send(core.Input{Action: core.ActionSpawn})
	}
	pass(500 * time.Millisecond)
}

func TestAPartySharesARoomATeamAChatAndAMinimap(t *testing.T) {
	withRig(t, dish(core.Values{"TEAMS": 2, "MAX_PLAYERS": 4, "MINIMAP_SHOWS": "party", "PARTY_SIZE": 3}), func(t *testing.T, g *rig) {
		var strangers []*guest
		for range 5 {
			strangers = append(strangers, g.join("", toRoom("dish")))
		}
		ann := g.join("Ann", inParty("abcd-12", toRoom("dish")))
		strangers[0].leave() // The first room has a seat again.
		bob, eve := g.join("Bob", inParty("ABCD 12", new(control.Hello))), g.join("Eve", toRoom(ann.room()))
		equal(t, "Bob's room", bob.room(), ann.room())
		equal(t, "Bob's team", core.TeamOf(bob.seen().self, 2), core.TeamOf(ann.seen().self, 2))
		equal(t, "the party", len(ann.seen().party.GetMembers()), 2)

		spawnAll(ann, bob, eve)
		equal(t, "Ann's dots", len(ann.seen().dots), 2)
		equal(t, "Eve's dots", len(eve.seen().dots), 1)
		ann.session.Say("psst", true)
		heard := func(c *guest) bool { return slices.ContainsFunc(c.seen().chat, (*control.Chat).GetParty) }
		equal(t, "who heard", fmt.Sprint(heard(ann), heard(bob), heard(eve)), "true true false")
		equal(t, "the history", len(g.join("", watching(toRoom(ann.room()))).seen().welcome.GetHistory()), 0)

		g.join("Cy", inParty("ABCD12", toQuickMatch("cells")))
		g.refused(inParty("ABCD12", toRoom("dish")), control.Reason_REASON_NOT_ALLOWED)
		bob.leave()
		pass(time.Second)
		g.join("Bob", inParty("ABCD12", toCreate("dish", true)))
		equal(t, "whom Ann may follow", ann.seen().party.GetLeader(), "Bob")
	})
}

func TestTheMinimapKeepsAPartyThatIsBelowTheBestHundred(t *testing.T) {
	var standings []core.Standing
	for id := range core.PlayerID(150) {
		standings = append(standings, core.Standing{Player: id + 1, Score: float32(1000 - id), Alive: true})
	}
	var boards wire.Boards
	spec := core.Spec{HalfWidth: 1, HalfHeight: 1, Teams: 2}
	boards.Update(standings, spec)
	for scope, want := range map[wire.MinimapScope]int{wire.ScopeAll: wire.MaxDots, wire.ScopeTeam: 75, wire.ScopeParty: 2} {
		dots, err := wire.DecodeMinimap(nil, boards.AppendMinimap(nil, spec, 150, []core.PlayerID{148, 150}, scope))
		equal(t, "dots", fmt.Sprint(err, len(dots), dots[0].Player, dots[1].Player), fmt.Sprint(nil, want, 148, 150))
	}
}

func TestStrangersChooseATeamUnlessItIsTooBig(t *testing.T) {
	withRig(t, dish(core.Values{"TEAMS": 2}), func(t *testing.T, g *rig) {
		var teams []core.Team
		for range 3 {
			teams = append(teams, core.TeamOf(g.join("", &control.Hello{Team: "Green"}).seen().self, 2))
		}
		equal(t, "teams", fmt.Sprintf("%v", teams), "[green green red]")
	})
}

func TestAPrivateMatchOfCellsIsWonByATeamAndOutlivesARestart(t *testing.T) {
	withRig(t, dish(core.Values{"MAX_PLAYERS": 4}), func(t *testing.T, g *rig) {
		ann := g.joinAs(room.Identity{Guest: "ann"}, "Ann", inParty("PALS", toCustom(&control.NewLobby{Private: true, Matches: true, Title: "Cup"}, core.Values{"teams": 2, "MATCH_TIME": 20})))
		name := ann.room()
		bob, cy, di, eve := g.join("Bob", toRoom(name)), g.join("Cy", toRoom(name)), g.join("Di", toRoom(name)), g.join("Eve", watching(toRoom(name)))
		ann.host(&control.HostAction{Action: &control.HostAction_LockTeams{LockTeams: true}})
		bob.side(&control.Side{Team: 1})
		equal(t, "Bob's refusals", len(bob.seen().refusals), 1)
		ann.side(&control.Side{Member: bob.id(), Team: 1})
		equal(t, "teams", fmt.Sprint(bob.asListed().GetTeam(), cy.asListed().GetTeam(), di.asListed().GetTeam(), eve.asListed().GetTeam()), "1 1 2 0")
		ann.start()
		pass(5 * time.Second)
		equal(t, "Eve watches a player", eve.seen().self == 0 && eve.seen().watching != 0, true)
		ann.host(&control.HostAction{Action: &control.HostAction_Pause{Pause: true}})
		pass(time.Minute)
		equal(t, "after a long pause", ann.phase(), inGame)

		saved, _ := g.Suspend(context.Background(), func(o room.Operator) bool { return o.Room().Private })
		next := openRig(t, room.Options{}, dish(core.Values{"MAX_PLAYERS": 4}))
		defer next.Close()
		if _, err := next.Restore(saved[0].Snapshot); err != nil {
			t.Fatal(err)
		}
		back := map[*guest]*guest{}
		for _, c := range []*guest{eve, di, cy, bob, ann} {
			back[c] = next.join("", toResume(c.token()))
		}
		ann, eve = back[ann], back[eve]
		equal(t, "the room", ann.seen().welcome.GetRoom().GetTitle()+ann.seen().party.GetCode(), "CupPALS")
		equal(t, "the lock and the spectator", ann.seen().lobby.GetTeamsLocked() && eve.asListed().GetSpectator(), true)
		equal(t, "where the party is", next.join("Fay", inParty("pals", new(control.Hello))).room(), name)
		_, _ = next.Pause(context.Background(), name, true)
		ann.host(&control.HostAction{Action: &control.HostAction_Pause{}})
		equal(t, "refusals to undo the operator's pause", len(ann.seen().refusals), 1)
		_, _ = next.Pause(context.Background(), name, false)
		ann.host(&control.HostAction{Action: &control.HostAction_Pause{Pause: true}})
		ann.host(&control.HostAction{Action: &control.HostAction_Pause{}})
		pass(14 * time.Second)
		equal(t, "just before the end", ann.phase(), inGame)
		pass(time.Hour)
		equal(t, "long after it", ann.phase(), atLeaderboard)
		equal(t, "the team of three won", eve.seen().lobby.GetWinningTeam(), 1)
		equal(t, "the report", fmt.Sprint(next.outcomes[0].WinningTeam, len(next.outcomes[0].Results)), "red 4")
	})
}

func TestPlayersChoicesStayWithinTheOperatorsBounds(t *testing.T) {
	withRig(t, dish(core.Values{"CHAT_ENABLED": false}), func(t *testing.T, g *rig) {
		g.SetSite(room.Site{Bounds: map[string]room.Bounds{"cells": {Modes: []string{"ffa", "teams"}, Settings: []core.Bound{{Name: "BOTS", Max: 3}}}}})
		for _, hello := range []*control.Hello{
			toCustom(&control.NewLobby{Private: true, Mode: "omega"}, nil),
			toCustom(&control.NewLobby{Private: true}, core.Values{"BOTS": 4}),
			toCustom(&control.NewLobby{Private: true}, core.Values{"BOTS": []any{1}}),
			toCustom(&control.NewLobby{Private: true}, core.Values{"PELLET_COUNT": 60000}),
			toCustom(&control.NewLobby{}, core.Values{"BOTS": 1}),
		} {
			g.refused(hello, control.Reason_REASON_NOT_ALLOWED)
		}
		ann := g.join("Ann", toCustom(&control.NewLobby{Private: true, Mode: "teams"}, core.Values{"BOTS": 3}))
		got := ann.seen().welcome.GetSettings().AsMap()
		equal(t, "the settings", fmt.Sprint(got["TEAMS"], got["BOTS"], got["CHAT_ENABLED"]), "3 3 false")
		ann.host(&control.HostAction{Action: &control.HostAction_Mode{Mode: "ffa"}})
		equal(t, "another mode", fmt.Sprint(g.named(ann.room()).Info().GetMode(), ann.seen().worlds, ann.asListed().GetTeam()), "ffa2 0")
		g.SetSite(room.Site{NoPlayerRooms: true})
		g.refused(toCreate("dish", true), control.Reason_REASON_NOT_ALLOWED)
	})
}

func TestOnlyTheHostRemovesAndTheRemovedStayOut(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		maker, pest := room.Identity{Guest: "ann"}, room.Identity{Guest: "bob"}
		ann := g.joinAs(maker, "Ann", toCreate("field", true))
		bob := g.joinAs(pest, "Bob", toRoom(ann.room()))
		ann.drop()
		bob.host(&control.HostAction{Action: &control.HostAction_Remove{Remove: ann.id()}})
		equal(t, "while the host has dropped", len(bob.seen().refusals), 1)
		pass(time.Minute)
		ann = g.joinAs(maker, "Ann", toRoom(ann.room()))
		ann.host(&control.HostAction{Action: &control.HostAction_Restart{Restart: new(control.Empty)}})
		equal(t, "worlds", bob.seen().worlds, 2)
		ann.host(&control.HostAction{Action: &control.HostAction_Remove{Remove: bob.id()}})
		_, again := g.tryAs(pest, toRoom(ann.room()))
		equal(t, "Bob's goodbyes", fmt.Sprint(bob.seen().goodbye.GetReason(), again), "REASON_KICKED REASON_KICKED")
	})
}

func TestAPrivateRoomLastsTenMinutesEmptyAndOneAddressHoardsNone(t *testing.T) {
	withRig(t, duel(core.Match{MinPlayers: 1}, 2), func(t *testing.T, g *rig) {
		var names []string
		for range 10 {
			c := g.joinAs(room.Identity{Address: netip.MustParseAddr("203.0.113.1"), Limited: true}, "", toCreate("ring", true))
			names = append(names, c.room())
			c.leave()
			pass(time.Second)
		}
		equal(t, "rooms left", len(g.living(func(r *room.Room) bool { return r.Private })), maxEmptyPerAddress)
		pass(room.EmptyFor - 10*time.Second)
		g.join("", toRoom(names[9])).leave()
		pass(11 * time.Second)
		equal(t, "only the visited one is left", g.named(names[8]) == nil && g.named(names[9]) != nil, true)
	})
}

func TestALobbyWaitsForADroppedFriendAndALatecomerPlaysTheNextMatch(t *testing.T) {
	withRig(t, duel(core.Match{MinPlayers: 1}, 3), func(t *testing.T, g *rig) {
		ann := g.join("Ann", toCreate("ring", true))
		bob := g.joinAs(room.Identity{Guest: "bob"}, "Bob", toRoom(ann.room()))
		bob.drop()
		ann.ready(true)
		equal(t, "while Bob is away", ann.phase(), waitingForReady)
		bob = g.joinAs(room.Identity{Guest: "bob"}, "Bob", toRoom(ann.room())) // From a new tab.
		bob.ready(true)
		cy := g.join("Cy", toRoom(ann.room()))
		equal(t, "Cy watches", ann.phase() == inGame && cy.asListed().GetWaiting(), true)
		ann.win(1)
		equal(t, "Cy has a seat", cy.asListed().GetSpectator(), false)
	})
}

func TestASpectatorTakesNoSeatAndRoams(t *testing.T) {
	withRig(t, dish(core.Values{"MAX_PLAYERS": 1, "SPECTATORS": 1}), func(t *testing.T, g *rig) {
		eve := g.join("Eve", watching(toRoom("dish")))
		ann := g.join("Ann", toRoom("dish"))
		equal(t, "Ann's room", ann.room(), "dish")
		g.refused(watching(toRoom("dish")), control.Reason_REASON_FULL)
		spawnAll(ann)
		equal(t, "Eve's view", core.Length(eve.seen().box.MinX-ann.seen().box.MinX, eve.seen().box.MaxY-ann.seen().box.MaxY) < 1, true)

		before := eve.seen().box
		lean := core.Clamp(-before.MinX-before.MaxX, -1, 1) // Toward the middle.
		eve.send(core.Input{Action: core.ActionRoam}, core.Input{X: lean})
		ann.send(core.Input{Action: core.ActionRoam}, core.Input{X: lean})
		pass(200 * time.Millisecond)
		equal(t, "Eve has roamed", (eve.seen().box.MinX-before.MinX)*lean > 500, true)
		equal(t, "Ann, who is alive, has not", (ann.seen().box.MinX-before.MinX)*lean < 500, true)

		ann.leave()
		eve.side(new(control.Side))
		equal(t, "Eve plays", eve.seen().self != 0, true)
	})
}

func TestAPasswordAndAnUnlistedRoomKeepStrangersOut(t *testing.T) {
	config := dots(core.Values{"SEATS": 1})
	config.Listing = room.Listing{Title: "<b>Clan</b> ⚔", Password: "sésame", Unlisted: true}
	withRig(t, config, func(t *testing.T, g *rig) {
		with := func(password string) *control.Hello {
			hello := toRoom("field")
			hello.Password = password
			return hello
		}
		g.refused(&control.Hello{Password: "sésame"}, control.Reason_REASON_NO_SUCH_ROOM)
		equal(t, "listed rooms", len(g.Directory().Listed().GetRooms()), 0)
		g.refused(toQuickMatch("dots"), control.Reason_REASON_NO_SUCH_ROOM)
		g.join("Ann", inParty("PALS", with("se\u0301same ")))
		equal(t, "the copy's title", g.join("Bob", with("sésame")).seen().welcome.GetRoom().GetTitle(), "<b>Clan</b> ⚔ 2")
		for _, hello := range []*control.Hello{toRoom("field~2"), toCreate("field", true), watching(with("")), inParty("PALS", toRoom(""))} {
			g.refused(hello, control.Reason_REASON_PASSWORD)
		}
		for range wrongPasswordsPerMinute {
			g.refused(with("guess"), control.Reason_REASON_PASSWORD)
		}
		g.refused(with("sésame"), control.Reason_REASON_JOINS_TOO_FAST)

		if _, err := g.Reload(t.Context(), []room.Config{dots(core.Values{"SEATS": 1})}, func(string) bool { return false }); err != nil {
			t.Fatal(err)
		}
		equal(t, "after a reload", g.join("Cy", toQuickMatch("dots")).room(), "field~3")
	})
}

func TestAnAgentIsMarkedAndUnrankedAndAnAccountHasOneLine(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		agent := g.joinAs(room.Identity{Guest: "a"}, "PPO", &control.Hello{Agent: true})
		for _, c := range []*guest{agent, g.joinAs(room.Identity{Guest: "b", Account: "ann"}, "", toRoom("")), g.joinAs(room.Identity{Guest: "c", Account: "ann"}, "", toRoom(""))} {
			c.send(core.Input{Action: testgame.ActionDie, Arg: 7})
			pass(50 * time.Millisecond)
			equal(t, "the mark", findPlayer(c.seen().players, agent.seen().self).GetAgent(), true)
		}
		ann := store.AccountID("ann")
		equal(t, "whose results", fmt.Sprint(g.outcomes[0].Guests, g.outcomes[1].Guests, g.outcomes[2].Guests), fmt.Sprintf("[] [%s] [%s]", ann, ann))
	})
}

func TestASpectatorOfALargeWorldKnowsWhomTheyWatch(t *testing.T) {
	withRig(t, dish(core.Values{"MAX_PLAYERS": 300}), func(t *testing.T, g *rig) {
		spawnAll(g.join("Ann", toRoom("dish")))
		for i := range 256 {
			g.join(fmt.Sprint("guest ", i), toRoom("dish"))
		}
		sam := g.join("Sam", watching(toRoom("dish")))
		pass(200 * time.Millisecond)
		got := sam.seen()
		if len(got.players) > 2 || findPlayer(got.players, core.PlayerID(got.watching)) == nil {
			t.Errorf("Sam watches player %d, and knows %v", got.watching, got.players)
		}
	})
}

func TestOnlyItsNameOrAPartysLinkLeadsToAnUnlistedRoom(t *testing.T) {
	hidden := dots(nil)
	hidden.Name, hidden.Unlisted = "hidden", true
	synctest.Test(t, func(t *testing.T) {
		g := openRig(t, room.Options{}, hidden, dots(core.Values{"SEATS": 8}))
		defer g.Close()
		g.join("Ann", inParty("PALS", toRoom("hidden")))
		followed, stranger, quick := g.join("", inParty("PALS", toRoom(""))), g.join("", toRoom("")), g.join("", inParty("PALS", toQuickMatch("dots")))
		equal(t, "rooms", fmt.Sprintln(followed.room(), stranger.room(), quick.room()), "hidden field field\n")
	})
}

func TestAHelloEndsUpInTheRoomThatItWasAdmittedTo(t *testing.T) {
	club := dots(nil)
	club.Name = "club"
	synctest.Test(t, func(t *testing.T) {
		g := openRig(t, room.Options{}, dots(nil), club)
		defer g.Close()
		hello := inParty("PALS", toRoom(""))
		admitted, _ := g.Destination(hello)
		g.join("Ann", inParty("PALS", toRoom("club"))) // While a hook makes up its mind.
		equal(t, "the room", g.join("Bob", hello).room(), admitted)
	})
}

func TestPlayersMakeNoBigWorldUnlessTheOperatorOffersIt(t *testing.T) {
	withRig(t, dish(core.Values{}), func(t *testing.T, g *rig) {
		offered := func() []string { return g.Directory().GetGames()[0].GetModes() }
		equal(t, "horde is offered", slices.Contains(offered(), "horde"), false)
		equal(t, "the modes offered", len(offered()), len(cells.Definition().Modes)-1)
		g.refused(toCustom(&control.NewLobby{Private: true, Mode: "horde"}, nil), control.Reason_REASON_NOT_ALLOWED)
		g.SetSite(room.Site{Bounds: map[string]room.Bounds{"cells": {Modes: []string{"horde"}}}})
		equal(t, "once it is listed", slices.Contains(offered(), "horde"), true)
	})
}

func TestARemovalTakesEveryTabOfThatPerson(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		ann, pest := g.joinAs(room.Identity{Guest: "ann"}, "Ann", toCreate("field", true)), room.Identity{Guest: "bob"}
		bob, second := g.joinAs(pest, "Bob", toRoom(ann.room())), g.joinAs(pest, "Bob", watching(toRoom(ann.room())))
		ann.host(&control.HostAction{Action: &control.HostAction_Remove{Remove: bob.id()}})
		equal(t, "the second tab's goodbye", second.seen().goodbye.GetReason(), control.Reason_REASON_KICKED)
	})
}

func TestAPersonStillCountsWhileTheirAgentPlaysElsewhere(t *testing.T) {
	lab := dots(nil)
	lab.Name = "lab"
	synctest.Test(t, func(t *testing.T) {
		g, who := openRig(t, room.Options{}, dots(nil), lab), room.Identity{Account: "ann"}
		defer g.Close()
		ann := g.joinAs(who, "Ann", toRoom("field"))
		spawnAll(ann)
		hello := toRoom("lab")
		hello.Agent = true
		spawnAll(g.joinAs(who, "PPO", hello))
		pass(time.Second)
		ann.send(core.Input{Action: testgame.ActionDie, Arg: 7})
		pass(time.Second)
		equal(t, "whose result", fmt.Sprint(g.outcomes[len(g.outcomes)-1].Guests), fmt.Sprintf("[%s]", who.BoardID()))
	})
}
