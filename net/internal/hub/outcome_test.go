package hub

import (
	"strings"
	"testing"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/testgame"
)

func TestWhoeverLeavesAMatchKeepsTheirScoreAndTheRestAreCountedOnce(t *testing.T) {
	withRig(t, duel(core.Match{MinPlayers: 2}, 3), func(t *testing.T, g *rig) {
		ann, bob := g.join("Ann", toRoom("ring")), g.join("Bob", toRoom("ring"))
		ann.ready(true)
		bob.ready(true)
		ann.send(core.Input{Action: testgame.ActionScore, Arg: 3}, core.Input{Action: testgame.ActionDie, Arg: 3})
		pass(100 * time.Millisecond)
		ann.leave()
		bob.win(5)
		bob.leave()
		equal(t, "outcomes", len(g.outcomes), 2)
		equal(t, "the leaver's score", g.outcomes[0].Results[0].GetScore(), 3)
		equal(t, "the leaver's is a match", g.outcomes[0].Match, false)
		equal(t, "lines of the match", len(g.outcomes[1].Results), 1)
	})
}

func TestAMatchThatIsCutShortCountsEachScoreOnceWithNoWin(t *testing.T) {
	withRig(t, duel(core.Match{MinPlayers: 2}, 3), func(t *testing.T, g *rig) {
		ann, bob := g.join("Ann", toRoom("ring")), g.join("Bob", toRoom("ring"))
		ann.ready(true)
		bob.ready(true)
		ann.send(core.Input{Action: testgame.ActionScore, Arg: 3})
		pass(100 * time.Millisecond)
		_, err := g.Restart(t.Context(), "ring")
		equal(t, "the restart's error", err, nil)
		ann.leave()
		equal(t, "outcomes", len(g.outcomes), 1)
		equal(t, "the score", g.outcomes[0].Results[0].GetScore(), 3)
		equal(t, "it is a match", g.outcomes[0].Match, false)
	})
}

func TestALifeIsNotCountedAgainWhenItsDeadPlayerLeaves(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		ann := g.join("Ann", toQuickMatch("dots"))
		ann.send(core.Input{Action: core.ActionSpawn}, core.Input{Action: testgame.ActionScore, Arg: 3}, core.Input{Action: testgame.ActionDie, Arg: 3})
		pass(100 * time.Millisecond)
		ann.leave()
		equal(t, "outcomes", len(g.outcomes), 1)
	})
}

func TestAGiftKeepsOnlyItsPlayerOffTheLeaderboards(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		var guests []*guest
		for _, id := range []string{"helped", "ordered", "refused"} {
			c := g.joinAs(room.Identity{Guest: id}, id, toRoom("field"))
			c.send(core.Input{Action: core.ActionSpawn}, core.Input{Action: testgame.ActionScore, Arg: 3})
			guests = append(guests, c)
		}
		pass(100 * time.Millisecond)
		people, _ := g.People(t.Context(), "field")
		for i, command := range []core.Command{{Name: "mass", Value: 900}, {Name: "mass"}, {Name: "wings"}} {
			_, err := g.Command(t.Context(), people[i], command)
			equal(t, "the command fails", err != nil, i == 2)
		}
		guests[1].send(core.Input{Action: testgame.ActionScore, Arg: 3})
		pass(100 * time.Millisecond)
		var ranked []string
		for i, c := range guests {
			c.leave()
			ranked = append(ranked, g.outcomes[i].Guests...)
		}
		equal(t, "guests", strings.Join(ranked, ","), ",ordered,refused")
	})
}
