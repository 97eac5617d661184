package hub

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/testgame"
)

func (c *guest) phase() control.Phase { return c.seen().lobby.GetPhase() }

func (c *guest) win(score uint16) {
	c.send(core.Input{Action: testgame.ActionWin, Arg: score})
	pass(100 * time.Millisecond)
}

func TestAMatchGoesFromWaitingToARestartAndAReturn(t *testing.T) {
	withRig(t, duel(core.Match{MinPlayers: 2}, 3), func(t *testing.T, g *rig) {
		ann := g.join("Ann", toCreate("ring", false))
		ann.ready(true)
		equal(t, "alone", ann.phase(), waitingForPlayers)
		bob := g.join("Bob", toRoom(ann.room()))
		equal(t, "with two", ann.phase(), waitingForReady)
		bob.ready(true)
		equal(t, "when both are ready", ann.phase(), inGame)
		bob.win(5)
		equal(t, "after a win", ann.phase(), atLeaderboard)
		equal(t, "the winner", ann.seen().lobby.GetResults()[0].GetName(), "Bob")
		equal(t, "the reported score", g.outcomes[0].Results[0].GetScore(), 5)
		ann.ready(true)
		equal(t, "while one has not chosen", ann.phase(), atLeaderboard)
		bob.ready(true)
		equal(t, "worlds", ann.seen().worlds, 2)

		ann.win(5)
		ann.ready(true)
		pass(room.LeaderboardTimeout + time.Second)
		equal(t, "the undecided", bob.seen().goodbye.GetReason(), control.Reason_REASON_RETURNED)
		equal(t, "the one who stayed", ann.phase(), waitingForPlayers)
	})
}

func TestOnlyTheHostStartsAndEndsAndTheRolePassesOn(t *testing.T) {
	withRig(t, duel(core.Match{MinPlayers: 1, HostStarts: true}, 3), func(t *testing.T, g *rig) {
		ann, bob := g.join("Ann", toRoom("ring")), g.join("Bob", toRoom("ring"))
		bob.start()
		equal(t, "refusals", len(bob.seen().refusals), 1)
		ann.start()
		bob.endMatch()
		equal(t, "after the guest's try", bob.phase(), inGame)
		ann.drop()
		bob.endMatch()
		equal(t, "once the guest is host", bob.phase(), atLeaderboard)
	})
}

func TestNobodyHoldsUpAPublicLobbyForEver(t *testing.T) {
	for _, private := range []bool{false, true} {
		withRig(t, duel(core.Match{MinPlayers: 2}, 3), func(t *testing.T, g *rig) {
			idle := g.join("Idle", toCreate("ring", private))
			ann, bob := g.join("Ann", toRoom(idle.room())), g.join("Bob", toRoom(idle.room()))
			ann.ready(true)
			bob.ready(true)
			pass(room.ReadyTimeout + time.Second)
			equal(t, "started", ann.phase() == inGame, !private)
			equal(t, "returned", idle.seen().goodbye != nil, !private)
		})
	}
}

// lobbyModel does random things to a lobby, and knows who should be in it.
type lobbyModel struct {
	g         *rig
	rules     core.Match
	seats     int
	name      string
	connected []*guest
	dropped   []*guest
	joins     int
	// atLeaderboardFor is the time that has been let pass since the last match ended.
	atLeaderboardFor time.Duration
}

func TestALobbyKeepsItsRulesWhateverItsMembersDo(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		m := &lobbyModel{seats: rapid.IntRange(1, 4).Draw(rt, "seats")}
		m.rules = core.Match{MinPlayers: rapid.IntRange(1, m.seats).Draw(rt, "min"), HostStarts: rapid.Bool().Draw(rt, "hostStarts")}
		private := rapid.Bool().Draw(rt, "private")
		moves := rapid.SliceOfN(rapid.IntRange(0, 4*lobbyMoves-1), 20, 80).Draw(rt, "moves")
		rapid.SyncTest(rt, func(rt *rapid.T) {
			m.g = openRig(rt, room.Options{}, duel(m.rules, m.seats))
			defer m.g.Close()
			for _, move := range moves {
				if len(m.connected) == 0 && m.g.named(m.name) == nil {
					m.connected = append(m.connected, m.g.join("", toCreate("ring", private)))
					m.name = m.connected[0].room()
				}
				m.move(move%lobbyMoves, move/lobbyMoves)
				m.check(rt)
			}
			for _, c := range m.connected {
				c.drop()
			}
			if pass(16 * time.Second); private {
				pass(room.EmptyFor)
			}
			equal(rt, "the lobby once all have gone", m.g.named(m.name), nil)
			equal(rt, "seats taken", m.g.metric("morula_players"), 0)
			equal(rt, "what was logged", m.g.logs(), "")
		})
	})
}

const lobbyMoves = 14

func (m *lobbyModel) move(kind, who int) {
	switch {
	case kind < 2:
		m.join()
	case kind == 2 && len(m.dropped) > 0:
		old := m.dropped[who%len(m.dropped)]
		if c, _ := m.g.try(toResume(old.token())); c != nil {
			c.name = old.name
			m.connected = append(m.connected, c)
		}
	case kind == 3:
		wait := []time.Duration{time.Second, 5 * time.Second, 16 * time.Second, 31 * time.Second}[who]
		m.atLeaderboardFor += wait
		pass(wait)
	case kind > 3 && len(m.connected) > 0:
		m.act(kind, who%len(m.connected))
	}
	synctest.Wait()
	m.connected = slices.DeleteFunc(m.connected, func(c *guest) bool {
		goodbye := c.seen().goodbye
		if goodbye != nil {
			equal(m.g.t, "goodbye", goodbye.GetReason(), control.Reason_REASON_RETURNED)
			c.hangUp(goodbye.GetReason())
		}
		return goodbye != nil
	})
}

func (m *lobbyModel) join() {
	info := m.g.named(m.name).Info()
	free := int(info.GetPlayers()) < m.seats && info.GetPhase() != inGame
	m.joins++
	hello := toRoom(m.name)
	hello.Profile = &control.Profile{Name: fmt.Sprint("P", m.joins)}
	if c, reason := m.g.try(hello); c != nil {
		m.connected = append(m.connected, c)
	} else if free {
		m.g.t.Fatalf("a free seat was refused: %v", reason)
	}
}

func (m *lobbyModel) act(kind, who int) {
	switch c := m.connected[who]; kind {
	case 4:
		c.leave()
		m.connected = slices.Delete(m.connected, who, who+1)
	case 5:
		c.drop()
		m.connected, m.dropped = slices.Delete(m.connected, who, who+1), append(m.dropped, c)
	case 6:
		c.ready(false)
	case 7, 8:
		c.start()
	case 9:
		c.endMatch()
	case 10:
		c.win(1)
	default:
		c.ready(true)
	}
}

func (m *lobbyModel) check(t *rapid.T) {
	r := m.g.named(m.name)
	if r == nil {
		equal(t, "people left in a closed lobby", len(m.connected), 0)
		return
	}
	info, hasWorld := r.Info(), inRoom(m.g, m.name, room.Operator.World) != nil
	equal(t, "there is a world", hasWorld, info.GetPhase() == inGame)
	equal(t, "the members fit", int(info.GetPlayers()) <= m.seats && (r.Occupied() > 0 || r.Private), true)
	if info.GetPhase() != atLeaderboard {
		m.atLeaderboardFor = 0
	}
	for _, c := range m.connected {
		shown := c.seen().lobby
		present := slices.DeleteFunc(slices.Clone(shown.GetMembers()), (*control.Member).GetAway)
		equal(t, "members present", len(present), len(m.connected))
		present = slices.DeleteFunc(present, (*control.Member).GetSpectator)
		allReady := !slices.ContainsFunc(shown.GetMembers(), func(p *control.Member) bool { return !p.GetSpectator() && (!p.GetReady() || p.GetAway()) })
		equal(t, "phase", shown.GetPhase(), info.GetPhase())
		equal(t, "members", len(shown.GetMembers()), r.Occupied())
		if r.Private {
			equal(t, "host", shown.GetHost(), shown.GetMembers()[0].GetId())
		} else if len(present) > 0 {
			equal(t, "host", shown.GetHost(), present[0].GetId())
		}
		equal(t, "there are results", len(shown.GetResults()) > 0, shown.GetPhase() == atLeaderboard)
		switch shown.GetPhase() {
		case waitingForPlayers:
			equal(t, "too few", len(present) < m.rules.MinPlayers, true)
		case waitingForReady:
			equal(t, "enough", len(present) >= m.rules.MinPlayers, true)
			equal(t, "it should have started", allReady && !m.rules.HostStarts, false)
		case inGame:
			if self := c.seen().self; self != 0 {
				equal(t, "who the player is", findPlayer(c.seen().players, self).GetName(), c.name)
			}
		default:
			equal(t, "the leaderboard has a deadline", r.Private || m.atLeaderboardFor <= room.LeaderboardTimeout+time.Second, true)
		}
	}
}
