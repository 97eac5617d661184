package wire

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/internal/prefetch"
)

// MaxAge is the most frames that a baseline may lag. An older one gets a fresh state.
const MaxAge = 255

// header holds the fields of a state that are sent as differences from the previous state.
type header struct {
	timeMs   int64
	frame    uint32
	sequence uint32
	// The view's corners, in quanta.
	minX, minY, maxX, maxY int32
}

// Baseline is the server's record of what one viewer has been sent. The zero value means nothing yet.
type Baseline struct {
	// Lossy is for a transport whose states follow an older one than the last. Set it before the first.
	Lossy bool
	// The moving entities, in the order of the client's list: their indices in the
	// baseline's frame and their slots or, if Lossy is set, all that was sent.
	indices, slots []uint32
	sent           []sentEntity
	// For EncodeNews: the game's bytes of the last state, and the time of the last one that changed anything.
	own       []byte
	changedMs int64
	// prefetched spares the next state a second Prefetch.
	prefetched bool
	progress
}

// progress is the part of a baseline that needs no memory of its own.
type progress struct {
	of     *Frame
	number uint64
	header header
	// This box, and the ends of the logs, say which fixed entities are known.
	box          asm.Box
	placed, gone uint64
	fixedCount   int
	// fixedReach, if not 0, is how far from the camera fixed entities are shown.
	fixedReach float32
	focus      focus
	// skipped says that Changes last spanned several frames.
	skipped bool
}

// Reset makes the next state start from nothing.
func (b *Baseline) Reset() {
	b.indices, b.slots, b.sent, b.progress = b.indices[:0], b.slots[:0], b.sent[:0], progress{}
}

// CopyFrom makes b know what other does, reusing b's memory.
func (b *Baseline) CopyFrom(other *Baseline) {
	b.Lossy, b.progress = other.Lossy, other.progress
	b.indices, b.slots = append(b.indices[:0], other.indices...), append(b.slots[:0], other.slots...)
	b.sent = append(withSentCapacity(b.sent[:0], len(other.sent)), other.sent...)
}

// Prefetch asks the CPU for the memory that the baseline's next state will need.
func (b *Baseline) Prefetch() {
	b.prefetched = true
	prefetch.Slice(b.indices)
	prefetch.Slice(b.slots)
}

// PrefetchView is Prefetch, with the frame's memory at the edges of the last view too. It is for a frame that is not in the cache.
func (b *Baseline) PrefetchView(f *Frame) {
	if b.Prefetch(); b.of == f {
		f.fixed.prefetchEdges(b.box)
	}
}

func (b *Baseline) known() int { return len(b.slots) + len(b.sent) }

// canDiff reports whether the frame can be sent as a difference from b. If not, the viewer needs a fresh state.
func (b *Baseline) canDiff(f *Frame, box asm.Box) bool {
	return b.of == f && f.number-b.number <= MaxAge && uint64(f.timeMs-b.header.timeMs) <= math.MaxUint32 &&
		b.placed >= f.fixed.placed.first && b.gone >= f.fixed.gone.first && b.box.Touches(b.box) && box.Touches(box)
}

// add notes that the client has been sent the moving entities at some indices.
func (b *Baseline) add(s *movingSet, indices []uint32) {
	if b.Lossy {
		b.sent = withSentCapacity(b.sent, len(b.sent)+len(indices))
		for _, i := range indices {
			b.sent = append(b.sent, sentOf(i, s.slotOf(s.tracks[i].id), &s.tracks[i]))
		}
		return
	}
	b.indices = append(b.indices, indices...)
	slots := b.slots
	for _, i := range indices {
		slots = append(slots, s.slotOf(s.tracks[i].id))
	}
	b.slots = slots
}

// drop takes out the slots of those that left, once the indices have been closed up. It puts each one's slot in its entry.
func (b *Baseline) drop(left []leaver) {
	slots := b.slots
	for dropped := range left {
		at, end := int(left[dropped].slot), len(slots)
		if dropped+1 < len(left) {
			end = int(left[dropped+1].slot)
		}
		left[dropped].slot = slots[at]
		copy(slots[at-dropped:], slots[at+1:end])
	}
	b.indices, b.slots = b.indices[:len(slots)-len(left)], slots[:len(slots)-len(left)]
}
