package fleet

import (
	"encoding/json"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/morula-engine/morula/net/internal/natstest"
	"github.com/morula-engine/morula/net/store"
)

func waitForBans(t *testing.T, n *node, want ...store.Ban) {
	t.Helper()
	waitFor(t, "the bans", func() bool {
		got, _, _ := n.store.BanChanges(0)
		return len(got) == len(want) && !slices.ContainsFunc(want, func(ban store.Ban) bool { return !slices.Contains(got, ban) })
	})
}

func TestBansAndMutesReachEveryServerEvenIfMadeWhileNATSIsDown(t *testing.T) {
	t.Parallel()
	nats := natstest.Run(t)
	access := NATS{URL: nats.URL}
	a, b := join(t, access, "a", openStore(t, t.TempDir())), join(t, access, "b", openStore(t, t.TempDir()))
	now := time.Now().UTC()
	ban := store.Ban{Prefix: netip.MustParsePrefix("203.0.113.0/24"), Reason: "bots", Changed: now}
	mute := store.Ban{Guest: "ann", Mute: true, Changed: now}
	nats.Kill()
	_ = a.store.SaveBans(ban, mute)
	nats.Start()
	waitForBans(t, b, ban, mute)
	ban.Lifted, ban.Changed = true, now.Add(time.Second)
	_ = b.store.SaveBans(ban)
	waitForBans(t, a, ban, mute)
	waitForBans(t, join(t, access, "c", openStore(t, t.TempDir())), ban, mute)
}

func TestTheStreamsBansAreThoseOfTheFirstRelease(t *testing.T) {
	const old = `{"version":1,"body":{"prefix":"203.0.113.0/24","reason":"bots","by":"operator","changed":"2026-01-02T03:04:05Z"}}`
	ban := must(unpack[banMessage]([]byte(old))).ban()
	if again := string(must(pack(newBanMessage(ban)))); again != old || !ban.InForce(time.Now()) {
		t.Errorf("it is sent again as %s", again)
	}
	ban.Mute = true
	var seenByOld struct{ Prefix netip.Prefix }
	if err := json.Unmarshal(must(json.Marshal(newBanMessage(ban))), &seenByOld); err != nil || seenByOld.Prefix.IsValid() {
		t.Errorf("the first release would take a mute for a ban on %v: %v", seenByOld.Prefix, err)
	}
}

func TestBansAreResentWhenNATSLosesThem(t *testing.T) {
	t.Parallel()
	nats := natstest.Run(t)
	access := NATS{URL: nats.URL}
	a, b := join(t, access, "a", openStore(t, t.TempDir())), join(t, access, "b", openStore(t, t.TempDir()))
	ban := store.Ban{Guest: "ann", Changed: time.Now().UTC()}
	_ = a.store.SaveBans(ban)
	waitForBans(t, b, ban)
	a.leave() // So it comes from a server that did not make it.
	if err := operator(t, access).js.DeleteStream(t.Context(), bansStream); err != nil {
		t.Fatal(err)
	}
	waitForBans(t, join(t, access, "c", openStore(t, t.TempDir())), ban)
	nats.Kill()
	nats.LoseDisk()
	nats.Start()
	waitForBans(t, join(t, access, "d", openStore(t, t.TempDir())), ban)
}
