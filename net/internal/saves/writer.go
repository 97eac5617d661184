package saves

import (
	"log/slog"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/net/internal/hub"
	"github.com/morula-engine/morula/net/internal/metric"
	"github.com/morula-engine/morula/net/internal/room"
)

// writeEvery is the time between looks at what waits to be written. Batches wake the writer less often.
const writeEvery = 200 * time.Millisecond

// maxBatch bounds the snapshots that the writer holds. While it is behind, the rest stay queued, where a newer one takes their place and frees their memory.
const maxBatch = 32

// Writer takes rooms' checkpoints, and writes them to a folder on a goroutine of its own, so that no tick waits for the disk.
type Writer struct {
	// Barrier is called before each batch of writes. It waits until the results reported so far are stored, since
	// a save from after a life has ended must not outlast a crash that the life's result does not.
	// If it gives up, it returns false, and the rest of that Flush does without it.
	Barrier func() bool
	// Overrides returns what commands have changed.
	Overrides func() []hub.Overrides
	Log       *slog.Logger
	Failures  metric.Counter

	mu sync.Mutex
	// queued has the latest snapshot of each room by name, or nil for one that has closed.
	queued map[string]*room.Snapshot

	// writing is held by whoever uses what follows.
	writing   sync.Mutex
	folder    *Folder
	names     []string
	batch     []*room.Snapshot
	overrides []hub.Overrides
	complain  rate.Sometimes
}

// Queue is for room.Options.Checkpoint. It never blocks.
func (w *Writer) Queue(name string, s *room.Snapshot) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.queued == nil {
		w.queued = map[string]*room.Snapshot{}
	}
	if older := w.queued[name]; older != nil {
		older.Release()
	}
	w.queued[name] = s
}

// Use gives the writer its folder, with the overrides that it holds.
func (w *Writer) Use(folder *Folder, overrides []hub.Overrides) {
	w.folder, w.overrides, w.complain.Interval = folder, overrides, time.Minute
}

// Start writes until stop is called.
func (w *Writer) Start() (stop func()) {
	stopping := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for ticks := time.Tick(writeEvery); ; {
			select {
			case <-ticks:
				_ = w.Flush() // It has been logged.
			case <-stopping:
				return
			}
		}
	})
	return func() {
		close(stopping)
		running.Wait()
	}
}

// Flush writes what is queued. After a failure the older file stays, and the room's next checkpoint tries again.
func (w *Writer) Flush() (failure error) {
	w.writing.Lock()
	defer w.writing.Unlock()
	w.mu.Lock()
	w.names = slices.AppendSeq(w.names[:0], maps.Keys(w.queued))
	w.mu.Unlock()
	note := func(err error) {
		if err != nil {
			failure = err
			w.Failures.Inc()
			w.complain.Do(func() { w.Log.Error("rooms are not being saved, and play goes on", "error", err) })
		}
	}
	storing := true
	for names := range slices.Chunk(w.names, maxBatch) {
		w.takeBatch(names)
		storing = storing && w.Barrier()
		for i, s := range w.batch {
			if note(w.folder.WriteRoom(names[i], s)); s != nil {
				s.Release()
			}
		}
		clear(w.batch)
	}
	if latest := w.Overrides(); !reflect.DeepEqual(latest, w.overrides) {
		err := w.folder.WriteOverrides(latest)
		if note(err); err == nil {
			w.overrides = latest
		}
	}
	return failure
}

func (w *Writer) takeBatch(names []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.batch = w.batch[:0]
	for _, name := range names {
		w.batch = append(w.batch, w.queued[name])
		delete(w.queued, name)
	}
}
