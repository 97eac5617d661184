package sqlite

import (
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/net/store"
)

// queue holds writes until they are on the disk, or have failed for good. Adding to it never blocks.
type queue struct {
	// wake tells the writer that there is something new, and closing that nothing more will come.
	wake, closing chan struct{}
	// run and sequence name each result. A new run at every start keeps a restored backup from reusing a name.
	run string

	// pace spaces out the batches of a busy server, since a transaction costs as much as many writes.
	pace *rate.Limiter
	// hurry says that someone waits.
	hurry chan struct{}

	mu       sync.Mutex
	sequence uint64
	closed   bool
	results  []queuedResult
	// playerWrites are oldest first, and players has the newest of each player.
	playerWrites []*playerWrite
	players      map[playerID]*playerWrite
	finished     position
	// refused counts what did not fit, for the writer to log. A room must not wait for the log's disk.
	refused int
	// progress is closed when the next batch is finished. It is nil unless someone waits for that.
	progress chan struct{}
}

// position counts the writes of each kind since the start.
type position struct{ results, players int }

type playerWrite struct {
	id   playerID
	data *[]byte
	// taken is set once the write is in a batch. Until then, newer data replaces its own.
	taken bool
}

type queuedResult struct {
	result store.Result
	done   func(error)
}

type playerID struct{ game, player string }

// batch is the writes of one transaction.
type batch struct {
	results []queuedResult
	players map[playerID]*[]byte
}

func (b batch) size() int { return len(b.results) + len(b.players) }

func newQueue(run string) *queue {
	return &queue{
		run: run, wake: make(chan struct{}, 1), closing: make(chan struct{}), hurry: make(chan struct{}, 1),
		pace: rate.NewLimiter(batchesPerSecond, batchBurst), players: map[playerID]*playerWrite{},
	}
}

func (q *queue) addResult(r store.Result, done func(error)) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.admit(len(q.results) < maxQueued); err != nil {
		return err
	}
	q.sequence++
	r.Run, r.Sequence = q.run, q.sequence
	q.results = append(q.results, queuedResult{r, done})
	return nil
}

func (q *queue) addPlayer(id playerID, data []byte) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.admit(len(q.players) < maxQueuedPlayers || q.players[id] != nil); err != nil {
		return err
	}
	if last := q.players[id]; last == nil || last.taken {
		q.players[id] = &playerWrite{id: id}
		q.playerWrites = append(q.playerWrites, q.players[id])
	}
	q.players[id].data = &data
	return nil
}

// admit decides on a new write, and wakes the writer for it. The caller holds mu.
func (q *queue) admit(fits bool) error {
	switch {
	case q.closed:
		return errClosed
	case !fits:
		q.refused++
		return errBehind
	}
	if signal(q.wake); len(q.results)+len(q.playerWrites) >= maxBatch/2 {
		signal(q.hurry)
	}
	return nil
}

func signal(waiter chan<- struct{}) {
	select {
	case waiter <- struct{}{}:
	default:
	}
}

// player returns a player's queued data, or nil.
func (q *queue) player(id playerID) *[]byte {
	q.mu.Lock()
	defer q.mu.Unlock()
	if write := q.players[id]; write != nil {
		return write.data
	}
	return nil
}

const batchesPerSecond, batchBurst = 5, 50

// gather lets writes add up, if batches have been frequent and nobody waits for them.
func (q *queue) gather() {
	q.mu.Lock()
	urgent := q.progress != nil || len(q.results)+len(q.playerWrites) >= maxBatch/2
	q.mu.Unlock()
	if q.pace.Allow() || urgent {
		return
	}
	select {
	case <-time.After(time.Second / batchesPerSecond):
	case <-q.hurry:
	case <-q.closing:
	}
}

// next waits for writes, and leaves them queued. The batch is empty once the queue is closed and empty.
func (q *queue) next() batch {
	q.gather()
	for {
		q.mu.Lock()
		b, closed := batch{slices.Clone(q.results[:min(len(q.results), maxBatch)]), map[playerID]*[]byte{}}, q.closed
		for _, write := range q.playerWrites[:min(len(q.playerWrites), maxBatch)] {
			b.players[write.id], write.taken = write.data, true
		}
		q.mu.Unlock()
		if b.size() > 0 || closed {
			return b
		}
		select {
		case <-q.wake:
		case <-q.closing:
		}
	}
}

// finish reports the outcome of the oldest writes, and removes them.
func (q *queue) finish(b batch, err error) {
	for _, r := range b.results {
		r.done(err)
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	clear(q.results[:len(b.results)])
	q.results = q.results[len(b.results):]
	for _, write := range q.playerWrites[:len(b.players)] {
		if q.players[write.id] == write {
			delete(q.players, write.id)
		}
	}
	clear(q.playerWrites[:len(b.players)])
	q.playerWrites = q.playerWrites[len(b.players):]
	q.finished = position{q.finished.results + len(b.results), q.finished.players + len(b.players)}
	if q.progress != nil {
		close(q.progress)
		q.progress = nil
	}
}

// end returns the position after the last write that is queued.
func (q *queue) end() position {
	q.mu.Lock()
	defer q.mu.Unlock()
	return position{q.finished.results + len(q.results), q.finished.players + len(q.playerWrites)}
}

// progressTo returns nil if the writes before a position are finished, and otherwise a channel
// that is closed when the next batch is.
func (q *queue) progressTo(target position) <-chan struct{} {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.finished.results >= target.results && q.finished.players >= target.players {
		return nil
	}
	if q.progress == nil {
		q.progress = make(chan struct{})
	}
	signal(q.hurry)
	return q.progress
}

// takeRefused returns how many writes did not fit since it was last called.
func (q *queue) takeRefused() (refused int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	refused, q.refused = q.refused, 0
	return refused
}

func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.closed {
		q.closed = true
		close(q.closing)
	}
}
