package room

import (
	"math/bits"
	"sync"
)

// snapshotPool holds the spare snapshots of all rooms by size, so that a room keeps just one of its own.
type snapshotPool struct {
	mu   sync.Mutex
	free [bits.UintSize + 1][]*Snapshot
}

// maxSpares of one size is more than there are rooms saving at once.
const maxSpares = 8

func sizeClass(s *Snapshot) int { return bits.Len(uint(len(s.World))) }

// like returns a snapshot whose world was about as large as that of another, which may be nil.
func (p *snapshotPool) like(other *Snapshot) *Snapshot {
	if other == nil {
		return new(Snapshot)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	free := &p.free[sizeClass(other)]
	if len(*free) == 0 {
		return &Snapshot{World: make([]byte, 0, len(other.World)+len(other.World)/8)}
	}
	s := (*free)[len(*free)-1]
	*free = (*free)[:len(*free)-1]
	return s
}

func (p *snapshotPool) put(s *Snapshot) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if free := &p.free[sizeClass(s)]; len(*free) < maxSpares {
		*free = append(*free, s)
	}
}
