package hub

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/testgame"
)

func (c *guest) message(kind, data string) {
	c.ask(&control.ClientMessage{Body: &control.ClientMessage_Game{Game: &control.GameMessage{Type: kind, Data: data}}})
}

func (c *guest) heard() string { return strings.Join(c.seen().messages, "; ") }

func social() room.Config { return room.Config{Name: "field", Game: testgame.Social(testgame.Open())} }

func TestAGameLearnsWhoJoinedAndKeepsTheirData(t *testing.T) {
	withRig(t, social(), func(t *testing.T, g *rig) {
		visit := func() *guest {
			hello := toRoom("field")
			hello.Team, hello.Options = "red", map[string]string{"hat": "tall"}
			return g.joinAs(from("192.0.2.1", "ann"), "Ann", hello)
		}
		first := visit()
		equal(t, "the greeting", first.heard(), `hello "Ann ann red tall visit 1"`)
		first.drop()
		second := visit()
		equal(t, "beside a held seat, whose leaving saves first", second.heard(), `hello "Ann ann red tall visit 2"`)
		second.leave()

		g.loadErr = errors.New("the disk is away")
		visit().leave()
		equal(t, "the data after a visit that could not read it", g.saved["guest:ann"], "2")
		g.loadErr = nil
		visit()
		_, _ = g.Restart(t.Context(), "field")
		equal(t, "the data after a world has ended", g.saved["guest:ann"], "3")
	})
}

func TestASecondTabCannotOverwriteAPlayersData(t *testing.T) {
	withRig(t, social(), func(t *testing.T, g *rig) {
		visit := func() *guest { return g.joinAs(from("192.0.2.1", "ann"), "Ann", toRoom("field")) }
		visit().leave()
		first, second := visit(), visit()
		equal(t, "the second tab has no data", strings.HasSuffix(second.heard(), `visit 1"`), true)
		first.leave()
		second.leave()
		equal(t, "the data", g.saved["guest:ann"], "2")
	})
}

func TestAClientWithoutItsEntryFileIsRefused(t *testing.T) {
	withRig(t, social(), func(t *testing.T, g *rig) {
		config := social()
		config.Game.Client = fstest.MapFS{"client/game.js": {}}
		if _, err := g.shared.CheckConfig(config); err == nil || !strings.Contains(err.Error(), "no game.js") {
			t.Errorf("the error is %v", err)
		}
	})
}

func TestAGamesMessagesArriveInOrderEvenAcrossADrop(t *testing.T) {
	withRig(t, social(), func(t *testing.T, g *rig) {
		ann, bob := g.join("Ann", toRoom("field")), g.join("Bob", toRoom("field"))
		bob.drop()
		ann.message("echo", "1")
		ann.message("echo", "[2]")
		ann.message("echo", "{")
		equal(t, "refusals", len(ann.seen().refusals), 1)
		equal(t, "after a resume", g.join("", toResume(bob.token())).heard(), "echo 1; echo [2]")
	})
}

func TestOptionsHaveALimit(t *testing.T) {
	withRig(t, social(), func(_ *testing.T, g *rig) {
		g.refused(&control.Hello{Team: strings.Repeat("x", core.MaxOptionBytes+1)}, control.Reason_REASON_MALFORMED)
	})
}

func TestASettingOnWhichTheGamePanicsIsRefused(t *testing.T) {
	config := dots(nil)
	newGame := config.Game.New
	config.Game.New = func(c core.Config) core.Game {
		if c.Values["BOTS"] == 13.0 {
			panic("unlucky")
		}
		return newGame(c)
	}
	withRig(t, config, func(t *testing.T, g *rig) {
		ann := g.join("Ann", toRoom("field"))
		_, err := g.Tune(t.Context(), "", func(c []room.Config) error { c[0].Values["BOTS"] = 13; return nil })
		equal(t, "the error", fmt.Sprint(err), "room field: dots panics with these settings: unlucky")
		equal(t, "worlds", ann.seen().worlds, 1)
	})
}

func TestRoomsOpenAndCloseWhileTheHubRuns(t *testing.T) {
	withRig(t, dots(nil), func(t *testing.T, g *rig) {
		extra := room.Config{Name: "extra", Game: testgame.Open(), Values: core.Values{"SEATS": 1}}
		equal(t, "opening", g.OpenRoom(extra), nil)
		equal(t, "opening twice fails", g.OpenRoom(extra) != nil, true)
		ann, bob := g.joinAs(from("192.0.2.1", "ann"), "Ann", toRoom("extra")), g.join("Bob", toRoom("extra"))
		ann.act(core.ActionSpawn, 0)
		ann.act(testgame.ActionScore, 4)
		equal(t, "closing", g.CloseRoom("extra"), nil)
		equal(t, "what counts", g.ranked(), "ann:4")
		equal(t, "the goodbye in a copy", bob.seen().goodbye.GetReason(), control.Reason_REASON_NO_SUCH_ROOM)
		pass(time.Minute)
		g.refused(toRoom("extra"), control.Reason_REASON_NO_SUCH_ROOM)
		equal(t, "rooms in the metrics, with the waiting room", g.metric("morula_rooms"), 2)
		equal(t, "opening it again", g.OpenRoom(extra), nil)
	})
}
