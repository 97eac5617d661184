package pace

import (
	"slices"
	"testing"

	"github.com/morula-engine/morula/core"
)

func stepped() core.Spec { return core.Spec{InputMs: 15, BatchMs: 15, InputMoves: true} }

// run returns inputs whose X counts from first.
func run(first, count int) (inputs []core.Input) {
	for i := range count {
		inputs = append(inputs, core.Input{X: float32(first + i)})
	}
	return inputs
}

func drain(q *Queue) (inputs []core.Input) {
	for in, ok := q.Take(); ok; in, ok = q.Take() {
		inputs = append(inputs, in)
	}
	return inputs
}

func expect(t *testing.T, q *Queue, acked uint16, want []core.Input) {
	t.Helper()
	if got := drain(q); !slices.Equal(got, want) || q.Acked() != acked {
		t.Errorf("took %v up to %d, want %v up to %d", got, q.Acked(), want, acked)
	}
}

func verdict(t *testing.T, got, want Verdict) {
	t.Helper()
	if got != want {
		t.Fatalf("the verdict is %d, want %d", got, want)
	}
}

func TestRepeatsAreDroppedAndGapsPassedOverAcrossTheWrap(t *testing.T) {
	q := New(stepped(), 0)
	verdict(t, q.Offer(0, 65534, 65500, run(1, 2)), Granted)
	verdict(t, q.Offer(30, 65534, 65530, run(1, 4)), Granted)
	verdict(t, q.Offer(31, 65535, 65515, run(2, 2)), Repeated)
	verdict(t, q.Offer(90, 4, 54, run(7, 1)), Granted)
	verdict(t, q.Offer(91, 5, 55, nil), Repeated)
	expect(t, q, 4, append(run(1, 4), run(7, 1)...))
}

func TestARefusedBatchIsAcknowledgedAndKeepsItsPress(t *testing.T) {
	q := New(stepped(), 0)
	batch := run(1, 21)
	batch[3].Action, batch[3].Arg = 16, 2
	verdict(t, q.Offer(0, 1, 0, batch), TooMany)
	expect(t, q, 21, nil)
	verdict(t, q.Offer(1, 1, 0, batch), Repeated)
	verdict(t, q.Offer(15, 22, 15, []core.Input{{Action: 17}, {X: 23}}), Granted)
	expect(t, q, 23, []core.Input{{Action: 17}, {X: 23, Action: 16, Arg: 2}})
}

func TestIdlingAndReconnectingSaveNothingMore(t *testing.T) {
	const hourMs = 3_600_000
	q := New(stepped(), 0)
	verdict(t, q.Offer(hourMs, 1, 0, run(1, 22)), TooMany)
	verdict(t, q.Offer(hourMs, 23, 0, run(1, 21)), Granted)
	q.Reconnect()
	verdict(t, q.Offer(hourMs, 1, 9000, run(1, 1)), TooMany)
	verdict(t, q.Offer(hourMs+15, 2, 9015, run(2, 1)), Granted)
	expect(t, q, 2, run(2, 1))
}

func TestAStampFromTheFutureIsRefusedUntilTheClockProvesToHaveJumped(t *testing.T) {
	q := New(stepped(), 0)
	verdict(t, q.Offer(0, 1, 500, run(1, 1)), Granted)
	verdict(t, q.Offer(15, 2, 5515, run(2, 1)), FromTheFuture)
	verdict(t, q.Offer(30, 3, 530, run(3, 1)), Granted)
	verdict(t, q.Offer(2000, 4, 7500, run(4, 1)), FromTheFuture)
	verdict(t, q.Offer(2000+resyncMs, 5, 7500+resyncMs, run(5, 1)), Granted)
	verdict(t, q.Offer(2015+resyncMs, 6, 7515+resyncMs, run(6, 1)), Granted)
}

func TestADriftingClockLosesOnlyWhatItWouldGain(t *testing.T) {
	const inputs = 240_000 // An hour.
	for _, rate := range []float64{0.999, 1.001} {
		q, refused, one := New(stepped(), 0), 0, run(0, 1)
		for n := 1; n <= inputs; n++ {
			if v := q.Offer(float64(n)*15/rate, uint16(n), uint16(n*15), one); v == TooMany {
				refused++
			} else {
				verdict(t, v, Granted)
			}
			q.Take()
		}
		if limit := max(0, int(inputs*(rate-1))); refused > limit {
			t.Errorf("at rate %v, %d inputs were refused, want at most %d", rate, refused, limit)
		}
	}
}

func TestCoursesCollapseButPressesAndKeysDoNot(t *testing.T) {
	q := New(core.Spec{InputMs: 50, BatchMs: 50}, 0)
	for n := range 500 {
		verdict(t, q.Offer(0, uint16(1+n), uint16(n*1000), run(n, 1)), Granted)
	}
	q.Offer(0, 501, 0, []core.Input{{X: 1, Held: 1}, {X: 2}, {X: 3, Action: 16}, {X: 4, Action: 16}, {X: 5}})
	expect(t, q, 505, []core.Input{{X: 499}, {X: 1, Held: 1}, {X: 3, Action: 16}, {X: 4, Action: 16}, {X: 5}})

	presses := slices.Repeat([]core.Input{{Action: 16}}, Capacity+1)
	verdict(t, q.Offer(0, 506, 0, presses), Full)
	expect(t, q, 506+Capacity, presses[:Capacity])
}

func TestNothingAllocates(t *testing.T) {
	q, inputs, n := New(stepped(), 0), run(0, 2), 0
	if allocations := testing.AllocsPerRun(1000, func() {
		n += 2
		q.Offer(float64(n*10), uint16(n), uint16(n*10), inputs)
		q.Take()
	}); allocations != 0 {
		t.Errorf("%v allocations a batch", allocations)
	}
}
