package replicate

import (
	"sync"

	"github.com/morula-engine/morula/core"
)

// Scratch lends broadcasts their encoders, so that a server has one for each thread and not for each
// room, and finds it in the cache. Unlike a sync.Pool it never lets one go. The zero value is ready.
type Scratch struct {
	mu   sync.Mutex
	free []*Update
}

// lend returns count updates, in the memory of list.
func (s *Scratch) lend(list []*Update, count int, to *Replicator) []*Update {
	s.mu.Lock()
	rest := max(len(s.free)-count, 0)
	list, s.free = append(list[:0], s.free[rest:]...), s.free[:rest]
	s.mu.Unlock()
	for len(list) < count {
		list = append(list, &Update{scratch: &scratch{view: core.View{Own: make([]byte, 0, core.MaxOwnBytes)}}})
	}
	for _, u := range list {
		u.replicator, u.Boards = to, &to.Boards
		u.encoder.Fit(to.frame)
	}
	return list
}

func (s *Scratch) takeBack(list []*Update) []*Update {
	for _, u := range list {
		*u = Update{scratch: u.scratch}
		u.encoder.Release()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.free = append(s.free, list...)
	return list[:0]
}
