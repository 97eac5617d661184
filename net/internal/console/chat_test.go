package console

import (
	"strings"
	"testing"
	"time"

	"github.com/morula-engine/morula/net/control"
)

func (p *player) prove(password, nonce string) {
	p.send(&control.ClientMessage{Body: &control.ClientMessage_Login{Login: control.LoginProof(control.LoginKey(password), nonce)}})
}

func TestALoginIsProvedOrEncryptedOrLocal(t *testing.T) {
	withDesk(t, func(_ *testing.T, d desk) {
		far, near := d.join("Far", "field", "198.51.100.1"), d.join("Near", "ring", "192.168.1.2")
		far.encrypted, near.encrypted = false, false
		far.say("/login " + password)
		far.expectLast("so have it changed.|Log in from this server's own page, or over TLS.")
		far.prove(password, near.session.LoginNonce())
		far.prove("wrong", far.session.LoginNonce())
		far.expect("that is no moderator's password|that is no moderator's password")
		far.prove(password, far.session.LoginNonce())
		near.say("/login " + password)
		for _, p := range []*player{far, near} {
			p.expect("You are the moderator Mod. /help lists your commands.")
		}
	})
}

func TestNoWayOfTypingALoginShowsThePassword(t *testing.T) {
	withDesk(t, func(t *testing.T, d desk) {
		mod, other := d.join("Ann", "field", "192.0.2.1"), d.join("Bob", "field", "192.0.2.2")
		for _, start := range []string{
			"\u200b/login ", "\ufeff /LOGIN\u00a0", "／ｌｏｇｉｎ\u3000", "\u3164/log\u200din ", "\u0301\u202e/login\t", "\xff/login ", "t/login ", `\login `, "/ login ", "⁄login ",
		} {
			mod.news()
			mod.say(start + password)
			if told, seen := mod.news(), other.news(); !strings.Contains(told, "You are the moderator") || seen != "" {
				t.Errorf("%+q: told %q, and another saw %q", start, told, seen)
			}
		}
		other.say("example.com/login is down")
		other.expect("example.com/login is down")
	})
}

func TestAModeratorWearsABadgeAndKeepsOrderInOneRoom(t *testing.T) {
	withDesk(t, func(t *testing.T, d desk) {
		d.join("Elsewhere", "ring", "198.51.100.9").say("/login " + password)
		d.join("Neighbour", "field", "198.51.100.9")
		mod, troll := d.join("Ann", "field", "192.0.2.1"), d.join("Troll", "field", "2001:db8::1")
		troll.say("/kick Ann")
		troll.say("/login Mod")
		troll.expect("commands are for moderators, who start with /login PASSWORD|that is no moderator's password")
		mod.say(" /login " + password)
		mod.say("/mute troll 1m")
		mod.say("quiet")
		troll.say("no")
		troll.expectLast("[mod] quiet|muted")
		time.Sleep(time.Minute)
		troll.say("sorry")
		troll.expect("sorry")

		for _, step := range [][2]string{
			{"/setting SPARE 1", "no command"}, {"/mass Troll 1", "no command"}, {"/ban 0.0.0.0/0", "no player"}, {"/kick Ann", "is a moderator"},
			{"/kick @ring Elsewhere", "no player"}, {"/players", "(watching,moderator) Ann"}, {"/help", "/ban PLAYER [TIME]"},
			{"/ban Neighbour --address", "would cover a moderator"}, {"/ban Neighbour", "Others play from their address"},
			{"/mute Troll", "Muted"}, {"/unmute Troll", "may chat"}, {"/ban Troll 1d rude", "Banned"}, {"/ban Troll 1s", "for longer already"},
		} {
			mod.news()
			mod.say(step[0])
			if news := mod.news(); !strings.Contains(news, step[1]) || strings.Contains(news, "198.51") || strings.Contains(news, "db8") {
				t.Errorf("%s: got %q", step[0], news)
			}
		}
		troll.expectLast("you are banned until 2000-01-02 00:01 UTC: rude")
		d.expect("bans", `Mod 2001:db8::/64 "Troll" "rude"`)
		mod.say("/logout")
		mod.say("plain")
		mod.expectLast("|plain")
	})
}
