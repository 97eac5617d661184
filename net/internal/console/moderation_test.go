package console

import (
	"errors"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/store"
)

// expectBanned checks whether a guest with a token of this moment, or an older one, may join.
func (d desk) expectBanned(want bool, name, address string, isNew bool) {
	d.t.Helper()
	who := guard.Subject{Address: netip.MustParseAddr(address), Guest: guestID(name)}
	if isNew {
		time.Sleep(time.Millisecond)
		who.Since = time.Now()
	}
	if got := d.Bans.Banned(who); (got != nil) != want {
		d.t.Errorf("%s at %s is told %v", name, address, got)
	}
}

func (p *player) expectLast(want string) {
	p.d.t.Helper()
	if got := p.news(); !strings.HasSuffix(got, want) {
		p.d.t.Errorf("a player was told %q, want %q at the end", got, want)
	}
}

func TestCommandsNeverGuessAPerson(t *testing.T) {
	withDesk(t, func(t *testing.T, d desk) {
		for i, name := range []string{"Red", "Red Fox", "1", "0.0.0.0/0", "Rеd", "id:2", "--only Red", "99"} { // The second Red has a Cyrillic letter.
			d.join(name, []string{"field", "ring"}[i/4], "192.0.2.1")
		}
		for _, step := range [][2]string{
			{"ban @field Red Fox", `!id:1 ("Red") or id:2 ("Red Fox")`}, {"kick @field red fox spamming", "!id:1"}, {"mute @field Red Fox 5m", "!id:2"},
			{"kick Red", `!id:5 ("Rеd")`}, {"kick 1", `!id:1 ("Red") or id:3 ("1")`}, {"kick 99", `!use id:8 ("99")`},
			{"ban 0.0.0.0/0", `!address:0.0.0.0/0 or id:4`}, {"ban 0.0.0.0/0 --confirm", "!ambiguous"}, {"kick id:2", `!id:6 ("id:2") has that for a name`},
			{"ban --only Red", "!id:7"}, {"ban id:1 --adress", "!no option"}, {"ban 203.0.113.300", "!no address or range"},
			{"ban 10.0.0.0/15", "!add --confirm"}, {"ban 10.*", "!add --confirm"}, {"mute 2001::/31", "!add --confirm"},
			{"mass @field Red Fox 5", `"Red Fox" (2)`}, {"mass @field Red 5", `"Red" (1)`},
		} {
			d.expect(step[0], step[1])
		}
		if people, _ := d.People(t.Context(), "field"); len(d.Bans.All()) != 0 || len(people) != 4 {
			t.Fatalf("a refused command left %v and %v", d.Bans.All(), people)
		}
		d.expect("kick id:2 --confirm", `Kicked "Red Fox"`)
		d.expect("kick @field Red Fox", `!"Red Fox", who has left`)
		d.expect("kick “Red Fox”", "!has left already")
		d.expect(`kick @field "Red" Fox`, `Kicked "Red" (1)`)
		d.expect("ban 203.0.113.*", "203.0.113.0/24")
		d.expect("ban 10.0.0.0/8 —confirm", "Banned 10.0.0.0/8")
	})
}

func TestATimeIsReadOrRefusedWhereverItStands(t *testing.T) {
	const refused = -1
	for text, want := range map[string]struct {
		duration time.Duration
		reason   string
	}{
		"": {}, "1h spamming": {time.Hour, "spamming"}, "spamming 1h": {time.Hour, "spamming"}, "spamming, 1 Hour.": {time.Hour, "spamming,"},
		"for 2 days spam": {2 * day, "spam"}, "spam for 2 days": {2 * day, "spam"}, "spam for an hour": {time.Hour, "spam"}, "1h 30m": {90 * time.Minute, ""},
		"spam (1.5h)": {90 * time.Minute, "spam"}, "one week": {7 * day, ""}, "forever spam": {forever, "spam"}, "spam for good": {forever, "spam"},
		"5m spammed for 2 days": {5 * time.Minute, "spammed for 2 days"}, `"spammed for 2 days"`: {0, "spammed for 2 days"},
		"broke rule 3": {0, "broke rule 3"}, "a second offence": {0, "a second offence"}, "for good measure": {0, "for good measure"},
		"spam 1h ago": {duration: refused}, "ten times a day": {duration: refused}, "spam for half an hour": {duration: refused}, "10": {duration: refused},
		"spam 1,5h": {duration: refused}, "spam 1,5 hours": {duration: refused}, "spam 2std": {duration: refused}, "1M": {duration: refused},
		"0s": {duration: refused}, "-1h": {duration: refused}, "spam 99999d": {duration: refused},
	} {
		duration, reason, err := splitDuration(parse("ban " + text).words())
		if err != nil {
			duration = refused
		}
		if duration != want.duration || join(reason) != want.reason {
			t.Errorf("%s: got %v, %q, %v", text, duration, join(reason), err)
		}
	}
}

func TestBanningAPupilSparesTheClass(t *testing.T) {
	withDesk(t, func(_ *testing.T, d desk) {
		pupil, classmate := d.join("Pupil", "field", "192.0.2.1"), d.join("Classmate", "field", "192.0.2.1")
		d.expect("ban Pupil spamming 7d", "removed 1 player. Others play from 192.0.2.1/32")
		pupil.expectLast("banned: you are banned until 2000-01-08 00:00 UTC: spamming")
		classmate.expectLast("Pupil left|(retraction)")
		d.expectBanned(true, "Pupil", "198.51.100.1", false)
		d.expectBanned(true, "Fresh", "192.0.2.1", true)
		d.expectBanned(false, "Absent", "192.0.2.1", false)
		d.expect("bans", "guest:"+guestID("Pupil")+` ban until 2000-01-08 00:00 UTC operator 192.0.2.1/32 "Pupil" "spamming"`)
		d.expect("pardon pupil", "Pardoned guest:")
		d.expectBanned(false, "Fresh", "192.0.2.1", true)

		d.expect("ban Pupil --only", "removed 0 players")
		d.expectBanned(false, "Fresh", "192.0.2.1", true)
		d.expect("ban Pupil --address", "removed 1 player. It covers everyone at 192.0.2.1/32")
		d.expect("pardon Pupil", "!ambiguous")
		d.expect("pardon 1", `Pardoned "Pupil"`)
		d.expectBanned(false, "Pupil", "192.0.2.1", false)
		d.expect("pardon 1", "!not banned")
	})
}

func TestBansOnAddressesGuestsAndAccounts(t *testing.T) {
	withDesk(t, func(t *testing.T, d desk) {
		d.join("Away", "field", "192.0.2.1").session.End(control.Reason_REASON_DROPPED)
		d.expect("ban 192.0.2.0/24", "for good, which removed 1 player. This server keeps no data")
		d.expect("pardon 192.0.2.1", "!the ban is on 192.0.2.0/24")
		d.expect("pardon Away", "!the ban is on 192.0.2.0/24")
		d.expect("pardon 192.0.2.*", "Pardoned")

		d.join("Alone", "field", "198.51.100.1")
		d.expect("ban Alone", "New guests from 198.51.100.1/32 are shut out too")
		d.expect("pardon 198.51.100.1", `("Alone")`)

		ann := d.joinAs("Ann", "field", room.Identity{Address: netip.MustParseAddr("203.0.113.1"), Account: "ann lee"})
		d.expect(`ban "account:ann lee" 1h`, "removed 1 player")
		ann.expectLast("until 2000-01-01 01:00 UTC")
		d.expect("bans", `"account:ann lee" ban`)
		d.expect("pardon account:ann lee", "Pardoned")
		d.expect("ban guest:"+guestID("Bob"), "Banned guest:")
		d.expect("ban guest:nobody", "!not on the leaderboards")
		if saved, _, _ := d.Store.BanChanges(0); len(saved) != 4 || len(d.Bans.All()) != 1 {
			t.Errorf("saved %+v", saved)
		}
		d.Store = fullDisk{d.Store}
		d.expect("pardon guest:"+guestID("Bob"), "!in force, but could not be saved yet: no space")
	})
}

type fullDisk struct{ store.Store }

func (fullDisk) SaveBans(...store.Ban) error { return errors.New("no space") }

func TestBanningAPlayerNeverBansAProxyOrUnseenNeighbours(t *testing.T) {
	withDesk(t, func(_ *testing.T, d desk) {
		d.Proxies = guard.Proxies{netip.MustParsePrefix("10.0.0.0/8")}
		for name, address := range map[string]string{"Local": "127.0.0.1", "Proxied": "10.0.0.1"} {
			d.join(name, "field", address)
			d.joinAs(name+"Ogar", "field", room.Identity{Address: netip.MustParseAddr(address)})
			d.expect("ban "+name+" --address", "!would shut out everyone")
			d.expect("ban "+name+"Ogar", "!would shut out everyone")
			d.expect("ban "+name, "removed 1 player. They come from a proxy")
			d.expectBanned(false, "Fresh", address, true)
		}
		school := room.Identity{Address: netip.MustParseAddr("192.0.2.1")}
		d.joinAs("First", "ring", school)
		d.joinAs("Second", "ring", school)
		d.join("Guest", "ring", "192.0.2.1")
		d.expect("ban First", "!cannot be told from others")
		d.expect("kick Second", "Kicked")
		d.expect("ban First", "removed 1 player")
		d.expect("pardon anonymous:192.0.2.1/32", "Pardoned")
	})
}

func TestAMuteIsExplainedRemovesLinesAndOutlastsANewToken(t *testing.T) {
	withDesk(t, func(_ *testing.T, d desk) {
		troll, classmate := d.join("Troll", "field", "192.0.2.1"), d.join("Classmate", "field", "192.0.2.1")
		troll.say("abuse")
		troll.news()
		classmate.news()
		d.expect("mute Troll 1h spamming", "silenced 1 player")
		troll.expect("muted: spamming|(retraction)")
		classmate.say("thanks")
		classmate.expect("(retraction)|thanks")

		troll.session.End(control.Reason_REASON_LEFT)
		d.join("Troll", "ring", "198.51.100.1").expect("muted: spamming")
		fresh := d.join("Fresh", "far field", "192.0.2.1")
		fresh.say("back")
		fresh.expectLast("because of another player there")
		d.expect("unmute Fresh", "!waits up to 10 minutes")
		d.expect("unmute Troll", "Unmuted")
		fresh.say("hello")
		fresh.expectLast("hello")
	})
}

func TestSomeoneWhoAbusedTheChatAndLeftCanBeBanned(t *testing.T) {
	withDesk(t, func(_ *testing.T, d desk) {
		ann := d.join("Ann", "field", "192.0.2.1")
		ann.say("hello")
		for range 2 {
			troll := d.join("Troll", "field", "198.51.100.1")
			troll.say("abuse")
			troll.session.End(control.Reason_REASON_LEFT)
		}
		ann.news()
		d.expect("players @field", "3 field left")
		d.expect("ban @ring Troll", "!no player")
		d.expect("ban Troll", `Banned "Troll" (3)`)
		ann.expect("(retraction)")
		d.join("Bob", "field", "192.0.2.2").expect("(history) hello")
	})
}

func TestForgetRemovesOneGuestAndNeverGuesses(t *testing.T) {
	withDesk(t, func(t *testing.T, d desk) {
		for _, name := range []string{"Red", "Rеd", "Rude Name", "Cheat"} {
			d.Store.Save(store.Result{At: time.Now(), Board: store.Board{Game: "dots"}, Players: []store.Player{{Guest: guestID(name), Name: name, Score: float32(len(name))}}}, func(error) {})
		}
		d.expect("forget Red", "!guest:"+guestID("Rеd"))
		d.expect("forget Nobody", "!not on the leaderboards")
		d.expect("forget rude name --name-only", "The scores stay")
		d.expect("forget guest:"+guestID("Rеd")[:4], "Removed")
		d.InFleet = true
		d.expect("forget Cheat", "!only part of the fleet")
		d.expect("forget guest:"+guestID("Cheat"), "Removed")
		if board, _ := d.Store.Leaderboard(store.Query{}); len(board.Scores) != 2 || board.Scores[0].Name != "" || board.Scores[1].Name != "Red" {
			t.Errorf("the board is %+v", board.Scores)
		}
	})
}
