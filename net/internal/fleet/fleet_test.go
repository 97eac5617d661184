package fleet

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/morula-engine/morula/net/internal/fleet/natstest"
	"github.com/morula-engine/morula/net/internal/records"
)

func saveLives(t *testing.T, store *records.Store, count int) {
	t.Helper()
	done := make(chan error, count)
	for range count {
		result := records.Result{At: time.Now(), Board: records.Board{Game: "cells"}, Players: []records.Player{{Guest: "ann", Score: 1}}}
		store.Save(result, func(err error) { done <- err })
	}
	for range count {
		if err := <-done; err != nil {
			t.Fatal(err)
		}
	}
}

func unsent(store *records.Store) []json.RawMessage {
	results, _, _ := store.Unsent(maxBatchBytes)
	return results
}

func waitForLives(t *testing.T, store *records.Store, want int) {
	t.Helper()
	var played int
	waitFor(t, "the results", func() bool {
		if own := must(store.Leaderboard(records.Query{Guest: "ann"})).Own; own != nil {
			played = own.Played
		}
		return played >= want
	})
	if played != want {
		t.Fatalf("%d lives were counted, want %d", played, want)
	}
}

func TestEachResultCountsOnceThroughResendsAndOutages(t *testing.T) {
	t.Parallel()
	nats, dir := natstest.Run(t), t.TempDir()
	access, store, totals := Access{URL: nats.URL}, openStore(t, dir), openStore(t, t.TempDir())
	saveLives(t, store, 700) // From before it joined, and more than one batch.
	firstBatch := unsent(store)
	a := join(t, access, "a", store)
	openGateway(t, access, totals)
	waitForLives(t, totals, 700)

	// This is what a server does that died before it could mark them as sent.
	for _, body := range []any{firstBatch, "garbled"} {
		if err := a.bus.publish(t.Context(), resultsStream, body); err != nil {
			t.Fatal(err)
		}
	}
	saveLives(t, store, 1)
	waitForLives(t, totals, 701)

	nats.Kill()
	saveLives(t, store, 9)
	a.leave()
	_ = store.Close()
	if store = openStore(t, dir); len(unsent(store)) < 9 {
		t.Fatalf("%d results wait on disk", len(unsent(store)))
	}
	join(t, access, "a", store)
	nats.Start()
	waitForLives(t, totals, 710)
	waitFor(t, "the journal to empty", func() bool { return len(unsent(store)) == 0 })

	fresh := openStore(t, "")
	openGateway(t, access, fresh)
	waitForLives(t, fresh, 710)
}

func TestGuestsAndTotalsOutlastTheLossOfNATSsDisk(t *testing.T) {
	t.Parallel()
	nats := natstest.Run(t)
	access, first, second, totals := Access{URL: nats.URL}, openStore(t, t.TempDir()), openStore(t, t.TempDir()), openStore(t, "")
	a, g := join(t, access, "a", first), openGateway(t, access, totals)
	waitFor(t, "the first server", func() bool { return g.Servers() == 1 })
	b := join(t, access, "b", second)
	saveLives(t, second, 2)
	waitFor(t, "the second server", func() bool { return g.Servers() == 2 })
	waitForLives(t, totals, 2)
	a.leave()
	waitFor(t, "the first to leave", func() bool { return g.Servers() == 1 })
	b.leave()

	nats.Kill()
	nats.LoseDisk()
	nats.Start()
	join(t, access, "b", second)
	saveLives(t, second, 1)
	waitForLives(t, totals, 3)
	late := openGateway(t, access, openStore(t, ""))
	waitFor(t, "the second server again", func() bool { return late.Servers() == 1 })
	if !bytes.Equal(late.key.get(), first.Key()) {
		t.Error("the fleet's key is not that of its first server")
	}
}

func TestBansReachEveryServerEvenIfMadeWhileNATSIsDown(t *testing.T) {
	t.Parallel()
	nats := natstest.Run(t)
	access := Access{URL: nats.URL}
	a, b := join(t, access, "a", openStore(t, t.TempDir())), join(t, access, "b", openStore(t, t.TempDir()))
	hears := func(n *node, lifted bool) {
		t.Helper()
		waitFor(t, "a ban", func() bool { return len(n.bans) > 0 })
		if ban := <-n.bans; ban.Lifted != lifted || ban.Reason != "bots" {
			t.Fatalf("heard of %+v", ban)
		}
	}
	ban := records.Ban{Prefix: netip.MustParsePrefix("203.0.113.0/24"), Reason: "bots"}
	nats.Kill()
	_ = a.store.KeepBan(ban)
	nats.Start()
	hears(b, false)
	ban.Lifted = true
	_ = b.store.KeepBan(ban)
	hears(a, true)
	c := join(t, access, "c", openStore(t, t.TempDir()))
	hears(c, false)
	hears(c, true)
	if len(a.bans)+len(b.bans)+len(c.store.Bans()) != 0 {
		t.Error("a ban came back, or was heard twice")
	}
}

func TestAReaderStopsAtWhatANewerReleaseSent(t *testing.T) {
	t.Parallel()
	b := must(dial(Access{URL: natstest.Run(t).URL}, "test", testLog(t)))
	defer b.conn.Close()
	stream := must(b.stream(t.Context(), bansStream))
	for _, message := range []string{`{"version":1,"body":1}`, `{"body":2}`, `{"version":1,"body":3}`, `{"version":2,"body":4}`, `{"version":1,"body":5}`} {
		must(b.js.Publish(t.Context(), bansStream, []byte(message)))
	}
	var got []int
	var reached uint64
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := follow(ctx, b, stream, 0, func(bodies []int, last uint64) error {
		got, reached = append(got, bodies...), last
		return nil
	})
	if !errors.Is(err, errNewer) || !slices.Equal(got, []int{1, 3}) || reached != 3 {
		t.Errorf("read %v, up to %d: %v", got, reached, err)
	}
}
