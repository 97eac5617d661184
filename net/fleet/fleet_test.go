package fleet

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/morula-engine/morula/net/internal/natstest"
)

func TestAReaderStopsAtWhatANewerReleaseSent(t *testing.T) {
	t.Parallel()
	b := must(dial(NATS{URL: natstest.Run(t).URL}, "test", testLog(t)))
	defer b.conn.Close()
	stream := must(b.stream(t.Context(), bansStream))
	for _, message := range []string{`{"version":1,"body":1}`, `{"body":2}`, `{"version":1,"body":3}`, `{"version":3,"body":4}`, `{"version":1,"body":5}`} {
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
