package console

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/hub"
	"github.com/morula-engine/morula/net/internal/testgame"
	"github.com/morula-engine/morula/net/internal/wire"
)

func TestCommandsFindTheirPlayersAndRooms(t *testing.T) {
	withDesk(t, func(_ *testing.T, d desk) {
		ann := d.join("Ann Lee", "field", "192.0.2.1")
		d.join("Bob", "field", "192.0.2.2")
		d.join("ann lee", "far field", "2001:db8::1")
		time.Sleep(3 * time.Second)
		ann.news()
		for _, step := range [][2]string{
			{`MASS @field "ANN LEE" 70`, `"Ann Lee" (1)`},
			{"/mass 1 80", `"Ann Lee" (1)`},
			{"players @field", "1 field watching 80 0 ms 192.0.2.1 Ann Lee 2 field"},
			{"mass 4 9", "(4)"},
			{`players @"far field"`, "4 far field bot 9"},
			{"stats", "far field dots 1 1 1 0.00 ms"},
			{"say @field \x1b[2J hello", "Said in 1 room"},
			{"pause @field", "Paused 1 room"},
			{"pause", "Paused 2 rooms"},
			{"pause", "Unpaused 3 rooms"},
			{"restart @field", "Restarted 1 world"},
			{"help", "ban [@ROOM] PLAYER|ADDRESS"},

			{`kick "ann lee"`, "!ambiguous"}, {"kick 99", "!no player"}, {"kick 4", "!is a bot"}, {"kill 1", "!no command"},
			{"kick", "!a player is missing (kick [@ROOM] PLAYER [REASON])"}, {"mass 1 NaN", "!not a number"}, {"mass 1 2 3", "!more than"},
			{`kick "Ann`, "!not closed"}, {"restart @nowhere", "!no room"}, {`restart @""`, "!missing"}, {"restart field", "!more than"},
			{"ban 1 10", "!not a time"}, {"ban 1 99999d", "!not a time"}, {"pause maybe", "!on or off"}, {"stats @field", "!takes no room"},
			{"say", "!nothing to say"}, {"eval 1", "!no command"}, {"", "!missing"}, {strings.Repeat("a", 2000), "!at most"}, {"reload", "!no config"},
		} {
			d.expect(step[0], step[1])
		}
		ann.expect("[2J hello|The game is paused|The game goes on|The world is starting afresh|(world)")
	})
}

func TestSettingsChangeLiveAndABadChangeLeavesTheOldOnes(t *testing.T) {
	withDesk(t, func(t *testing.T, d desk) {
		ann := d.join("Ann", "field", "192.0.2.1")
		d.expect("setting spare 4", "Changed field, far field, ring.")
		d.expect("setting @field CHAT_ENABLED=off", "!true or false")
		d.expect("setting @field CHAT_ENABLED=0", "Changed field.")
		ann.say("hi")
		ann.expect("(settings)|(settings)|not_allowed")

		d.expect("setting SEATS 1", "!nothing was changed: room ring: duel needs 2 players")
		d.expect("setting SEETS 1", "!SEATS")
		d.expect("setting seats", "field SEATS 4 far field SEATS 4 ring SEATS 4")
		ann.expect("")

		d.expect("bots @field 3", "started 1 world afresh")
		ann.expect("The world is starting afresh|(settings)|(world)")
		d.expect("restart", "1 world")
		time.Sleep(2 * time.Second)
		d.expect("stats", "field dots 1 1 3")
		d.expect("setting @field", "SPARE 4")

		fresh, failure := configs(), errors.New("the file is broken")
		d.Reload = func(ctx context.Context) (hub.Reloaded, error) {
			if failure != nil {
				return hub.Reloaded{}, failure
			}
			return d.Hub.Reload(ctx, fresh, func(string) bool { return false })
		}
		d.expect("reload", "!nothing was changed: the file is broken")
		fresh[0].Values, fresh[1].Name, failure = core.Values{"SPARE": 9}, "new", nil
		d.expect("reload", "Closed far field. Opened new. Changed field, ring.")
		d.expect("setting SPARE", "field SPARE 9 new SPARE 0 ring SPARE 0")
		if seats := d.Hub.Directory().GetRooms()[0].GetSeats(); seats != 4 {
			t.Errorf("%d seats", seats)
		}
	})
}

func TestAMatchKeepsSettingsThatItCannotTake(t *testing.T) {
	withDesk(t, func(_ *testing.T, d desk) {
		ann := d.join("Ann", "ring", "192.0.2.1")
		for _, p := range []*player{ann, d.join("Bob", "ring", "192.0.2.2")} {
			p.session.Request(&control.ClientMessage{Body: &control.ClientMessage_Ready{Ready: true}})
		}
		ann.expect("Bob joined|(world)")
		d.expect("bots @ring 2", "Matches under way (1)")
		ann.expect("")
		d.expect("restart @ring", "1 world")
		ann.expect("The world is starting afresh|(settings)")
	})
}

func TestTheFilterSeesThroughDisguises(t *testing.T) {
	withDesk(t, func(_ *testing.T, d desk) {
		ann := d.join("xDARNx", "field", "192.0.2.1")
		for _, line := range []string{"ＤＡＲＮ", "dárn it", "da\u200drn", "𝐝𝐚𝐫𝐧", "you ass!"} {
			ann.say(line)
			ann.expect("filtered")
		}
		ann.say("first class")
		ann.expect("first class")
		d.expect("kick 1", `Kicked "" (1)`)
	})
}

func FuzzCommands(f *testing.F) {
	for _, command := range builtins() {
		f.Add(command.verb + " 1 2")
		f.Add(command.verb + ` @"far field" "Ann" 7d "why"`)
	}
	f.Add("setting @field SEATS=1")
	f.Add("ban ::ffff:192.0.2.0/120 1.5h")
	f.Fuzz(func(t *testing.T, text string) {
		withDesk(t, func(t *testing.T, d desk) {
			stranger := d.join("Ann", "field", "192.0.2.1")
			stranger.say("/" + text)
			if news := stranger.news(); strings.Contains(news, "|") || news == "" {
				t.Errorf("a stranger's command led to %q", news)
			}
			before, _ := d.Run(t.Context(), "setting @field")
			answer, err := d.Run(t.Context(), text)
			if after, _ := d.Run(t.Context(), "setting @field"); err != nil && after != before || err == nil && answer == "" {
				t.Errorf("got %q, %v", answer, err)
			}
			d.expect("stats", "ring duel 1")
		})
	})
}

func TestAGiftOfMassKeepsAScoreOffTheLeaderboards(t *testing.T) {
	withDesk(t, func(t *testing.T, d desk) {
		players := []*player{d.join("Ann", "field", "192.0.2.1"), d.join("Bob", "field", "192.0.2.2")}
		for _, p := range players {
			inputs := []core.Input{{Action: core.ActionSpawn}, {Action: testgame.ActionScore, Arg: 3}}
			p.session.Offer(&wire.Batch{First: 1, StampMs: uint32(time.Now().UnixMilli()), Inputs: inputs}, time.Now())
		}
		time.Sleep(time.Second)
		d.expect("mass Ann 900", "Done")
		for i, want := range []string{"", guestID("Bob")} {
			players[i].session.End(control.Reason_REASON_LEFT)
			if got := (<-d.outcomes).Guests[0]; got != want {
				t.Errorf("score %d counts for %q, want %q", i, got, want)
			}
		}
	})
}
