package wire

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the golden messages")

// goldenPath holds messages and their meanings, which the browser's decoder must match.
const goldenPath = "../../web/src/wire/testdata/golden.json"

type goldenState struct {
	Message []byte `json:"message"`
	// Digest sums up the whole State after the message.
	Digest string `json:"digest"`
}

func digestOf(s *State) string {
	var all []byte
	add := func(values ...float64) {
		for _, v := range values {
			all = binary.LittleEndian.AppendUint64(all, math.Float64bits(v))
		}
	}
	add(float64(s.Frame), float64(s.TimeMs), float64(s.Ack.Sequence), float64(bit(s.Ack.Refused)), float64(bit(s.Fresh)))
	add(float64(s.View.MinX), float64(s.View.MinY), float64(s.View.MaxX), float64(s.View.MaxY))
	for _, b := range s.Own {
		add(float64(b))
	}
	// Only the order of the moving entities is part of the protocol.
	for _, list := range [][]Entity{s.Moving, slices.SortedFunc(slices.Values(s.Fixed), bySlot)} {
		add(float64(len(list)))
		for _, e := range list {
			add(float64(e.Slot), float64(e.Kind), float64(e.Owner), float64(e.X), float64(e.Y), float64(e.Size), float64(e.Extra))
		}
	}
	for _, gone := range s.Gone {
		add(float64(gone.Slot), map[bool]float64{true: float64(gone.Eater), false: noEater}[gone.Eaten])
	}
	for _, e := range s.Effects {
		add(float64(e.Kind), float64(e.Player), float64(e.Other), float64(e.X), float64(e.Y), float64(e.Value))
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(all))
}

func TestGoldenMessagesAreCurrent(t *testing.T) {
	var states []goldenState
	var s State
	for _, seed := range []uint64{2, 1, 4, 7} {
		for _, msg := range toyStream(seed, 400, 25) {
			if err := s.Decode(msg); err != nil {
				t.Fatal(err)
			}
			states = append(states, goldenState{msg, digestOf(&s)})
		}
	}
	boards, _, _ := crowdedBoards()
	batch := sampleBatch()
	got, err := json.MarshalIndent(map[string]any{
		"version": Version, "states": states, "wideStates": wideGolden(t), "inputs": batch.Append(nil), "ping": AppendPing(nil, 1<<31+5),
		"leaderboard": boards.AppendLeaderboard(nil, 2), "minimap": boards.Minimap(), "latencies": AppendLatencies(nil, sampleLatencies()),
	}, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	got = append(got, '\n')
	if *update {
		if err := os.WriteFile(goldenPath, got, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(goldenPath); err != nil || !bytes.Equal(got, want) {
		t.Errorf("%s is stale (%v): if the protocol changed, raise Version and run this test with -update", goldenPath, err)
	}
}
