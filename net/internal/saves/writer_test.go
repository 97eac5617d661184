package saves

import (
	"log/slog"
	"strconv"
	"testing"

	"github.com/morula-engine/morula/net/internal/hub"
	"github.com/morula-engine/morula/net/internal/room"
)

func TestAWriterThatIsBehindHoldsOneBatchAndWritesTheNewestOfTheRest(t *testing.T) {
	const rooms = 3 * maxBatch
	log := slog.New(slog.DiscardHandler)
	folder := must(Open(t.Context(), t.TempDir(), log))
	t.Cleanup(func() { _ = folder.Close() })
	w, barriers := &Writer{Overrides: func() []hub.Overrides { return nil }, Log: log}, 0
	queueAll := func(title string) {
		for i := range rooms {
			w.Queue(strconv.Itoa(i), &room.Snapshot{Name: strconv.Itoa(i), Title: title, Private: true})
		}
	}
	w.Barrier = func() bool {
		barriers++
		queueAll("new")
		return false
	}
	w.Use(folder, nil)
	queueAll("old")
	for flush, wantOld := range []int{maxBatch, 0} {
		if err := w.Flush(); err != nil || barriers != flush+1 {
			t.Fatalf("flush %d gave %v, after %d barriers", flush, err, barriers)
		}
		titles := map[string]int{}
		for _, path := range folder.RoomFiles() {
			titles[must(DecodeRoom(must(Read(path)))).Title]++
		}
		if titles["old"] != wantOld || titles["new"] != rooms-wantOld {
			t.Errorf("flush %d left %v, want %d old of %d", flush, titles, wantOld, rooms)
		}
	}
}
