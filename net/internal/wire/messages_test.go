package wire

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/morula-engine/morula/core"
)

func sampleBatch() Batch {
	return Batch{First: 1<<32 - 2, StampMs: 3_000_000_000, Inputs: []core.Input{
		{},
		{X: 0.1, Y: -40_000, Held: 1},
		{X: 0.1, Y: -40_000, Held: 1, Action: core.FirstGameAction, Arg: 513},
		{X: 0.1, Y: 7},
		{X: float32(math.Copysign(0, -1)), Y: 7, Action: core.ActionSpawn},
	}}
}

func fullBatch() Batch {
	var b Batch
	for i := 1; i <= MaxInputs; i++ {
		b.Inputs = append(b.Inputs, core.Input{X: float32(i), Y: float32(-i), Held: uint8(i), Arg: 1})
	}
	return b
}

func TestBatchesSurviveTheWire(t *testing.T) {
	for size, want := range map[int]Batch{38: sampleBatch(), MaxBatchBytes: fullBatch()} {
		var got Batch
		msg := want.Append(nil)
		if err := got.Decode(msg); err != nil || got.First != want.First || got.StampMs != want.StampMs || !slices.Equal(got.Inputs, want.Inputs) {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
		if len(msg) != size {
			t.Errorf("%d bytes, want %d", len(msg), size)
		}
	}
}

func TestBadBatchesAreRefused(t *testing.T) {
	pack := func(inputs ...core.Input) []byte { return (&Batch{Inputs: inputs}).Append(nil) }
	for name, msg := range map[string][]byte{
		"nothing":      nil,
		"no inputs":    pack(),
		"too many":     pack(make([]core.Input, MaxInputs+1)...),
		"cut short":    pack(core.Input{X: 1})[:12],
		"unknown flag": append(pack(), 16),
		"NaN":          pack(core.Input{X: float32(math.NaN())}),
		"infinity":     pack(core.Input{Y: float32(math.Inf(-1))}),
		"a ping":       AppendPing(nil, 1),
	} {
		if err := new(Batch).Decode(msg); !errors.Is(err, ErrMalformed) {
			t.Errorf("%s: error %v", name, err)
		}
	}
}

// crowdedBoards ranks 1,000 players by their ids. Player 999 is dead, and player 1 has not played.
func crowdedBoards() (*Boards, []core.Standing, core.Spec) {
	b, spec := new(Boards), core.Spec{HalfWidth: 1000, HalfHeight: 500}
	standings := []core.Standing{{Player: 1}}
	for p := core.PlayerID(2); p <= 1000; p++ {
		standings = append(standings, core.Standing{Player: p, Score: float32(p) * 1.5, X: float32(p), Y: -float32(p), Alive: p != 999})
	}
	b.Update(standings, spec)
	return b, standings, spec
}

func TestLeaderboardRanksEveryone(t *testing.T) {
	b, _, _ := crowdedBoards()
	for viewer, rank := range map[core.PlayerID]int{1000: 1, 999: 2, 2: 999, 1: 0, 5000: 0} {
		var l Leaderboard
		err := l.Decode(b.AppendLeaderboard(nil, viewer))
		if err != nil || l.Rank != rank || l.Players != 999 || len(l.Leaders) != MaxLeaders || l.Leaders[1] != (Leader{999, 1498.5}) {
			t.Errorf("player %d: %+v, %v; want rank %d", viewer, l, err, rank)
		}
	}
}

func TestMinimapShowsTheBestOfTheLiving(t *testing.T) {
	b, _, _ := crowdedBoards()
	dots, err := DecodeMinimap(nil, b.Minimap())
	if err != nil || len(dots) != MaxDots || dots[0] != (Dot{1000, 1, -1, 1496}) || dots[1].Player != 998 {
		t.Errorf("%v, %v", dots, err)
	}
}

func sampleLatencies() []Latency { return []Latency{{1, 150}, {65535, 65535}} }

func TestPingsAndLatenciesSurviveTheWire(t *testing.T) {
	for op, msg := range map[Op][]byte{OpPing: AppendPing(nil, 1<<31+5), OpPong: AppendPong(nil, 1<<31+5)} {
		if stamp, err := DecodeStamp(msg); OpOf(msg) != op || stamp != 1<<31+5 || err != nil {
			t.Errorf("opcode %d: stamp %d, %v", op, stamp, err)
		}
	}
	if table, err := DecodeLatencies(nil, AppendLatencies(nil, sampleLatencies())); err != nil || !slices.Equal(table, sampleLatencies()) {
		t.Errorf("%v, %v", table, err)
	}
}

func TestSmallMessagesDoNotAllocate(t *testing.T) {
	b, standings, spec := crowdedBoards()
	batch, buf := fullBatch(), make([]byte, 0, MaxBatchBytes)
	allocs := testing.AllocsPerRun(10, func() {
		b.Update(standings, spec)
		buf = batch.Append(b.AppendLeaderboard(buf[:0], 7)[:0])
		if err := batch.Decode(buf); err != nil {
			t.Error(err)
		}
	})
	if allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func FuzzBatch(f *testing.F) {
	sample := sampleBatch()
	f.Add(sample.Append(nil))
	f.Fuzz(func(t *testing.T, msg []byte) {
		var b, again Batch
		if b.Decode(msg) != nil {
			return
		}
		// NaN would not equal itself.
		if err := again.Decode(b.Append(nil)); err != nil || !slices.Equal(b.Inputs, again.Inputs) || len(msg) > MaxBatchBytes {
			t.Fatalf("%v became %v, %v", b, again, err)
		}
	})
}

func FuzzBoards(f *testing.F) {
	b, _, _ := crowdedBoards()
	for _, msg := range [][]byte{b.AppendLeaderboard(nil, 7), b.Minimap(), AppendLatencies(nil, sampleLatencies()), AppendPing(nil, 1)} {
		f.Add(msg)
	}
	f.Fuzz(func(t *testing.T, msg []byte) {
		var l Leaderboard
		dots, dotsErr := DecodeMinimap(nil, msg)
		_, tableErr := DecodeLatencies(nil, msg)
		_, stampErr := DecodeStamp(msg)
		accepted := bit(l.Decode(msg) == nil) + bit(dotsErr == nil) + bit(tableErr == nil) + bit(stampErr == nil)
		if accepted > 1 || len(dots) > MaxDots || len(l.Leaders) > MaxLeaders {
			t.Fatalf("%d decoders accept it, with %d dots and %d leaders", accepted, len(dots), len(l.Leaders))
		}
	})
}
