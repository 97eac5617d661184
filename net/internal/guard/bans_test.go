package guard

import (
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/morula-engine/morula/net/store"
)

func TestRangesMayHaveStars(t *testing.T) {
	for text, want := range map[string]string{
		"203.0.113.*": "203.0.113.0/24", "203.0.*.*": "203.0.0.0/16", "203.0.*": "203.0.0.0/16", "*.*.*.*": "0.0.0.0/0", "2001:db8::1": "2001:db8::/64",
		"203.*.113.*": "", "203.0.11*": "", "203.0.113.7.*": "", "999.*": "", "Ann*": "", "::1.*": "",
	} {
		if got, err := ParseBanned(text); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}

func TestWhomABanCovers(t *testing.T) {
	school, home := netip.MustParseAddr("192.0.2.1"), netip.MustParseAddr("2001:db8::1")
	synctest.Test(t, func(t *testing.T) {
		later := time.Now().Add(time.Second)
		people := map[string]Subject{
			"pupil": {Address: school, Guest: "p"}, "pupil-at-home": {Address: home, Guest: "p"}, "classmate": {Address: school, Guest: "c", Since: time.Now()},
			"new-guest": {Address: school, Guest: "n", Since: later}, "new-elsewhere": {Address: home, Guest: "e", Since: later}, "anonymous": {Address: school},
			"ann": {Address: school, Account: "ann", Guest: "a", Since: later}, "bob-in-anns-browser": {Address: school, Account: "bob", Guest: "a"},
			"ann-without-pass": {Address: home, Guest: "a"},
		}
		for want, ban := range map[string]store.Ban{
			"pupil pupil-at-home new-guest":                               {Guest: "p", Newcomers: Network(school)},
			"ann ann-without-pass":                                        {Account: "ann", Guest: "a"},
			"anonymous new-guest":                                         {Newcomers: Network(school)},
			"pupil pupil-at-home new-elsewhere ann-without-pass":          {Prefix: Network(home), Guest: "p"},
			"pupil classmate new-guest anonymous ann bob-in-anns-browser": {Prefix: must(ParseBanned("192.0.2.77/24"))},
		} {
			for _, ban.Mute = range []bool{false, true} {
				var bans Bans
				must(bans.Set(ban))
				for name, who := range people {
					covered := strings.Contains(" "+want+" ", " "+name+" ")
					if banned, muted := bans.Banned(who), bans.Muted(who); (banned != nil) != (covered && !ban.Mute) || (muted != nil) != (covered && ban.Mute) {
						t.Errorf("%s: %s is told %v and %v", ban.Key(), name, banned, muted)
					}
				}
			}
		}
	})
}

func TestBansEndAndNewcomersWaitOnlyAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var bans Bans
		address := netip.MustParseAddr("192.0.2.1")
		must(bans.Set(store.Ban{Guest: "p", Newcomers: Network(address), Shared: true, Reason: "cheating"}))
		must(bans.Set(store.Ban{Guest: "p", Newcomers: Network(address), Mute: true, Until: time.Now().Add(time.Hour)}))
		time.Sleep(time.Second)
		pupil, newcomer := Subject{Address: address, Guest: "p"}, Subject{Address: address, Guest: "n", Since: time.Now()}
		if told := bans.Banned(newcomer); strings.Contains(told.String(), "cheating") || bans.Muted(newcomer).GetRemainingSeconds() != 600 {
			t.Errorf("a newcomer is told %v and %v", told, bans.Muted(newcomer))
		}
		time.Sleep(NewcomerMute)
		if bans.Muted(newcomer) != nil || bans.Muted(pupil) == nil || bans.Banned(newcomer) == nil {
			t.Error("only the newcomer's wait to chat should be over")
		}
		time.Sleep(NewcomerBan)
		if bans.Banned(newcomer) != nil || bans.Muted(pupil) != nil || bans.Banned(pupil).GetRemark() != "cheating" || len(bans.All()) != 1 {
			t.Errorf("the bans are %v", bans.All())
		}
	})
}

func TestTheLatestRecordWinsInAnyOrder(t *testing.T) {
	var bans Bans
	ahead := store.Ban{Guest: "p", Changed: time.Now().Add(time.Hour)}
	if added := bans.Merge([]store.Ban{ahead, ahead}); len(added) != 1 {
		t.Errorf("added %v", added)
	}
	pardon := must(bans.Set(store.Ban{Guest: "p", Lifted: true}))
	for _, order := range [][]store.Ban{{ahead, pardon}, {pardon, ahead}} {
		var other Bans
		if added := other.Merge(order); len(added) != 0 || other.Banned(Subject{Guest: "p"}) != nil {
			t.Errorf("a lifted ban came back: %v", added)
		}
	}
}
