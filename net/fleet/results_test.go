package fleet

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/morula-engine/morula/net/internal/natstest"
	"github.com/morula-engine/morula/net/sqlite"
	"github.com/morula-engine/morula/net/store"
)

func saveLives(t *testing.T, data *sqlite.Store, count int) {
	t.Helper()
	done := make(chan error, count)
	for range count {
		result := store.Result{At: time.Now(), Board: store.Board{Game: "cells"}, Players: []store.Player{{Guest: "ann", Score: 1}}}
		data.Save(result, func(err error) { done <- err })
	}
	for range count {
		if err := <-done; err != nil {
			t.Fatal(err)
		}
	}
}

func livesAt(g *Gateway) (played int, behind bool) {
	board := must(g.Leaderboard(store.Query{Guest: "ann"}))
	if board.Own != nil {
		played = board.Own.Played
	}
	return played, board.Behind
}

func waitForLives(t *testing.T, g *Gateway, want int) {
	t.Helper()
	var played int
	waitFor(t, fmt.Sprint(want, " results"), func() bool {
		var behind bool
		played, behind = livesAt(g)
		return played >= want && !behind
	})
	if played != want {
		t.Fatalf("%d lives were counted, want %d", played, want)
	}
}

// operator is a connection of the test's own.
func operator(t *testing.T, access NATS) *bus {
	b := must(dial(access, "operator", testLog(t).With("node", "operator")))
	t.Cleanup(b.conn.Close)
	return b
}

// resultsInStream counts duplicates too.
func resultsInStream(t *testing.T, access NATS) (count int) {
	b := operator(t, access)
	r := reader[[]json.RawMessage]{bus: b, stream: must(b.stream(t.Context(), resultsStream)), take: func(batches [][]json.RawMessage, _ position) error {
		for _, batch := range batches {
			count += len(batch)
		}
		return nil
	}}
	if err := r.catchUp(t.Context()); err != nil {
		t.Fatal(err)
	}
	return count
}

func TestEachResultCountsOnceThroughResendsAndOutages(t *testing.T) {
	t.Parallel()
	nats, dir := natstest.Run(t), t.TempDir()
	access, data := NATS{URL: nats.URL}, openStore(t, dir)
	saveLives(t, data, 700) // From before it joined, and more than one batch.
	a, g := join(t, access, "a", data), openGateway(t, access, t.TempDir())
	waitForLives(t, g, 700)

	// This is what a server does that died before it could save its receipt.
	firstBatch, _, _ := data.Journal(0, maxBatchBytes)
	for _, body := range []any{firstBatch, "garbled"} {
		if err := a.bus.publish(t.Context(), resultsStream, body); err != nil {
			t.Fatal(err)
		}
	}
	saveLives(t, data, 1)
	waitForLives(t, g, 701)

	nats.Kill()
	waitFor(t, "the gateway to say that it is behind", func() bool { _, behind := livesAt(g); return behind })
	saveLives(t, data, 9)
	a.leave()
	_ = data.Close()
	join(t, access, "a", openStore(t, dir))
	nats.Start()
	waitForLives(t, g, 710)
	waitForLives(t, openGateway(t, access, ""), 710)
	if sent := resultsInStream(t, access); sent >= 710+len(firstBatch)+100 {
		t.Errorf("the stream has %d results: the restarted server sent old ones again", sent)
	}
}

func TestServersResendWhatNATSLoses(t *testing.T) {
	t.Parallel()
	for name, prepare := range map[string]func(*testing.T, *natstest.Server) (lose func()){
		"its disk": func(_ *testing.T, nats *natstest.Server) func() {
			return func() { nats.Kill(); nats.LoseDisk(); nats.Start() }
		},
		"its last writes": func(_ *testing.T, nats *natstest.Server) func() {
			nats.Kill()
			restore := nats.Snapshot()
			nats.Start()
			return func() { nats.Kill(); restore(); nats.Start() }
		},
		"the stream": func(t *testing.T, nats *natstest.Server) func() {
			return func() {
				if err := operator(t, NATS{URL: nats.URL}).js.DeleteStream(t.Context(), resultsStream); err != nil {
					t.Fatal(err)
				}
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			nats := natstest.Run(t)
			access, busy, idle, stopped := NATS{URL: nats.URL}, openStore(t, t.TempDir()), openStore(t, t.TempDir()), openStore(t, t.TempDir())
			join(t, access, "busy", busy)
			g := openGateway(t, access, t.TempDir())
			saveLives(t, busy, 1)
			waitForLives(t, g, 1)
			lose := prepare(t, nats)
			join(t, access, "idle", idle)
			leaver := join(t, access, "stopped", stopped)
			for i, data := range []*sqlite.Store{busy, idle, stopped} {
				saveLives(t, data, 2)
				waitForLives(t, g, 3+2*i)
			}
			leaver.leave()

			lose()
			saveLives(t, busy, 10)
			join(t, access, "stopped", stopped)
			late := openGateway(t, access, "")
			waitForLives(t, g, 17)
			waitForLives(t, late, 17)
			if !bytes.Equal(late.key.get(), busy.Key()) {
				t.Error("the fleet's key is not that of its first server")
			}
		})
	}
}

func TestAReaderSkipsNothingOfAStreamThatWasRemade(t *testing.T) {
	t.Parallel()
	b, ctx := operator(t, NATS{URL: natstest.Run(t).URL}), t.Context()
	var got []int
	r := reader[int]{bus: b, take: func(bodies []int, _ position) error { got = append(got, bodies...); return nil }}
	fill := func(count int) {
		r.stream = must(b.stream(ctx, bansStream))
		for i := range count {
			must(b.js.Publish(ctx, bansStream, must(pack(i))))
		}
	}
	for _, remadeWith := range []int{0, 3, 5, 7} {
		fill(5)
		if err := r.catchUp(ctx); err != nil {
			t.Fatal(err)
		}
		_ = b.js.DeleteStream(ctx, bansStream)
		fill(remadeWith)
		if err := r.catchUp(ctx); !errors.Is(err, errLost) {
			t.Errorf("remade with %d messages: %v", remadeWith, err)
		}
		_ = b.js.DeleteStream(ctx, bansStream)
		r.at = position{}
	}

	// What an operator removes is no loss, and hides nothing that follows.
	fill(2)
	_ = r.catchUp(ctx)
	got = nil
	fill(5)
	if err := errors.Join(r.stream.Purge(ctx, jetstream.WithPurgeSequence(4)), r.stream.DeleteMsg(ctx, 6), r.catchUp(ctx)); err != nil || fmt.Sprint(got) != "[1 2 4]" {
		t.Errorf("read %v: %v", got, err)
	}
}

func TestServersAndGatewaysMayShareFolders(t *testing.T) {
	t.Parallel()
	access, dir, cache := NATS{URL: natstest.Run(t).URL}, t.TempDir(), t.TempDir()
	first, second := openStore(t, dir), openStore(t, dir)
	a := join(t, access, "a", first)
	join(t, access, "b", second)
	g, twin := openGateway(t, access, cache), openGateway(t, access, cache)
	for range 10 {
		saveLives(t, first, 30)
		saveLives(t, second, 40)
	}
	waitForLives(t, g, 700)
	a.leave()
	saveLives(t, second, 1)
	waitForLives(t, g, 701)
	waitForLives(t, twin, 701)

	otherNATS := natstest.Run(t)
	other, third := NATS{URL: otherNATS.URL}, openStore(t, t.TempDir())
	join(t, other, "c", third)
	saveLives(t, third, 3)
	waitForLives(t, openGateway(t, other, cache), 3)
	waitForLives(t, g, 701)

	otherNATS.Kill()
	if played, behind := livesAt(openGateway(t, other, cache)); played != 3 || !behind {
		t.Errorf("started without NATS, a gateway has %d lives, and behind is %v", played, behind)
	}
}

func TestAStreamAndCacheOfTheFirstReleaseAreReadWhole(t *testing.T) {
	t.Parallel()
	access, cache := NATS{URL: natstest.Run(t).URL}, t.TempDir()
	b, old := operator(t, access), openStore(t, cache)
	stream := must(b.js.CreateStream(t.Context(), jetstream.StreamConfig{Name: resultsStream, Subjects: []string{resultsStream}}))
	const result = `{"run":"R","sequence":%d,"at":"2026-12-01T10:00:00Z","game":"cells","mode":"ffa","players":[{"guest":"ann","name":"Ann","score":5}]}`
	for i := range 3 {
		must(b.js.Publish(t.Context(), resultsStream, fmt.Appendf(nil, `{"version":1,"body":[`+result+`]}`, i+1)))
	}
	counted := must(unpack[[]store.Result](must(stream.GetMsg(t.Context(), 1)).Data))
	bookmark := fmt.Appendf(nil, `{"created":%s,"sequence":1}`, must(json.Marshal(stream.CachedInfo().Created)))
	if err := errors.Join(old.Adopt(counted), old.SetNote("fleet results", bookmark)); err != nil {
		t.Fatal(err)
	}
	join(t, access, "a", openStore(t, t.TempDir()))
	waitForLives(t, openGateway(t, access, cache), 3)
}
