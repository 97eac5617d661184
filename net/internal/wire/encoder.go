package wire

import (
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

const (
	// MaxAge is the most frames that a baseline may lag. An older one gets a fresh state.
	MaxAge = 255
	// MaxEffects is the most effects in one state. The rest are missed.
	MaxEffects = 255

	// A baseline reserves room for all that move in the world, up to this many, so that it does not grow in steady play.
	// It touches only as much as its view needs.
	maxBaselineRoom = 8192
	// messageRoomEach is the bytes that an encoder reserves for each entity.
	messageRoomEach = 8

	maxHeaderBytes = 64 + core.MaxOwnBytes
	maxEntityBytes = 36
	maxGoingBytes  = 6
	effectBytes    = 18

	// maxViewQuanta keeps the corners of an endless view from wrapping.
	maxViewQuanta = 1 << 30
	baseFrameBits = 16
	slotWidthBits = 4
)

// The flags of a state.
const (
	flagFresh = 1 << iota
	flagRefused
	flagBits = iota
)

// Ack tells a client what became of its inputs.
type Ack struct {
	// Sequence is the number of the last input that the world has consumed.
	Sequence uint32
	// Refused says that a batch was not applied, so the client must snap back.
	Refused bool
}

// header is what each state gives as a difference from the one before.
type header struct {
	timeMs   int64
	frame    uint32
	sequence uint32
	// The view's corners, in quanta.
	minX, minY, maxX, maxY int32
}

// Baseline is what one viewer knows. The zero value knows nothing.
type Baseline struct {
	of     *Frame
	number uint64
	header header
	// moving is in the order of the client's list.
	moving []knownEntity
	// isCopy marks one of the many that a viewer may keep, which therefore reserves nothing.
	isCopy bool
	// The view, and the ends of the logs, say which fixed entities are known.
	box          asm.Box
	placed, gone uint64
}

// Reset makes the next state start from nothing.
func (b *Baseline) Reset() { *b = Baseline{moving: b.moving[:0]} }

// CopyFrom makes b know what other does, reusing b's memory.
func (b *Baseline) CopyFrom(other *Baseline) {
	moving := b.moving[:0]
	*b = *other
	moving = append(moving, other.moving...)
	b.moving, b.isCopy = moving, true
}

// leadsTo reports whether a difference can take b to the frame and a view of it.
func (b *Baseline) leadsTo(f *Frame, box asm.Box) bool {
	return b.of == f && f.number-b.number <= MaxAge && uint64(f.timeMs-b.header.timeMs) <= math.MaxUint32 &&
		b.placed >= f.fixed.placed.first && b.gone >= f.fixed.gone.first && b.box.Touches(b.box) && box.Touches(box)
}

// Encoder is one worker's scratch space for writing states. It grows with the frames that it serves.
type Encoder struct {
	bitWriter
	// unsent is 1 for the index of each moving entity that is in view and not yet written, and all 0 between calls.
	unsent []uint8
	// near has the moving entities' pages that may touch the view, in the memory of pages.
	near, pages []uint16
	masks       [3][]uint32
	hits        [max(chapterPages, lanes) + asm.Slack]int32
	found       []int32
	codes       []code
	// The moving entities whose details are yet to be written: restated has indices, and left has slots.
	restated, left []uint16
	// The fixed entities yet to be written. The first of departed, up to removed, have left the world.
	departed []label
	removed  int
	arrived  []fixedEntity

	scale    scale
	slotBits uint
	// The last body and eater written, against which the next are coded.
	last      body
	lastEater int32
}

// NewEncoder returns an encoder for a world. It takes its size from the frames, and so starts with no memory.
func NewEncoder(core.Spec) *Encoder { return new(Encoder) }

// Fit makes room to encode a frame. Encode does so too, but a worker that is seldom needed would then allocate at any time.
func (e *Encoder) Fit(f *Frame) {
	s := &f.fixed
	moving, fixed := f.Room(), max(cap(s.alongX.x), cap(s.alongY.x), roomFor(len(s.others.labels)))
	pages := pagesFor(max(moving, fixed, len(s.placed.x), len(s.gone.x))) + 1
	if moving > len(e.codes) || e.unsent == nil {
		e.unsent, e.codes = make([]uint8, moving+lanes), make([]code, moving)
		e.restated, e.left = make([]uint16, 0, moving), make([]uint16, 0, moving)
	}
	if fixed > cap(e.found) {
		e.found, e.departed, e.arrived = make([]int32, 0, fixed), make([]label, 0, fixed), make([]fixedEntity, 0, fixed)
	}
	if pages > cap(e.pages) {
		e.pages, e.masks = make([]uint16, 0, pages), [...][]uint32{make([]uint32, pages), make([]uint32, pages), make([]uint32, pages)}
	}
	if size := maxHeaderBytes + (moving+fixed)*messageRoomEach; size > len(e.buf) {
		e.buf = make([]byte, size)
	}
}

// Encode returns the state that takes a viewer from base to its view of the
// frame, and advances base to match. The bytes last until the next call.
func (e *Encoder) Encode(f *Frame, base *Baseline, view *core.View, ack Ack) []byte {
	e.Fit(f)
	fetch(base.moving)
	fresh := !base.leadsTo(f, view.Box)
	if fresh {
		*base = Baseline{of: f, moving: base.moving[:0], isCopy: base.isCopy}
		e.findAllFixed(&f.fixed, view.Box)
	} else {
		e.compareFixed(&f.fixed, base, view.Box)
	}
	if !base.isCopy {
		base.moving = withRoom(base.moving, min(f.Room(), maxBaselineRoom))
	}
	age := uint32(f.number - base.number)
	visible := e.markVisible(f.moving, view.Box)

	e.putHeader(f, base, view, ack, fresh)
	e.putChanges(f, base, age)
	e.putFixedGoings()
	e.putMovingComings(f.moving, base, visible)
	e.putFixedComings()
	if fresh || age > 0 {
		e.putEffects(f.effects, view.Box)
	}
	e.endList()

	base.number, base.box, base.placed, base.gone = f.number, view.Box, f.fixed.placed.end, f.fixed.gone.end
	return e.bytes()
}

func (e *Encoder) putHeader(f *Frame, base *Baseline, view *core.View, ack Ack, fresh bool) {
	own := view.Own[:min(len(view.Own), core.MaxOwnBytes)]
	e.buf[0], e.buf[1] = byte(OpState), byte(len(own))
	e.at, e.tail = 8*uint(2+copy(e.buf[2:], own)), 0

	limit := maxViewQuanta * f.quantum
	corner := func(v float32) int32 { return f.scale.round(core.Clamp(v, -limit, limit)) }
	box, was := view.Box, base.header
	now := header{f.timeMs, uint32(f.number), ack.Sequence, corner(box.MinX), corner(box.MinY), corner(box.MaxX), corner(box.MaxY)}
	e.put(flagFresh*bit(fresh)|flagRefused*bit(ack.Refused)|uint64(f.slotBits-1)<<flagBits, flagBits+slotWidthBits)
	if fresh {
		e.put(uint64(math.Float32bits(f.quantum)), 32)
		e.number(uint32(now.timeMs >> 32))
	} else {
		e.put(uint64(uint16(was.frame)), baseFrameBits)
	}
	e.number(now.frame - was.frame)
	e.number(uint32(now.timeMs - was.timeMs))
	e.number(now.sequence - was.sequence)
	e.pair(now.minX-was.minX, now.minY-was.minY)
	e.pair(now.maxX-was.maxX, now.maxY-was.maxY)
	base.header, e.scale, e.slotBits, e.last, e.lastEater = now, f.scale, f.slotBits, body{x: now.minX, y: now.minY}, 0
}

func (e *Encoder) putEffects(effects []core.Event, box asm.Box) {
	e.reserve(min(len(effects), MaxEffects) * effectBytes)
	for i, sent := 0, 0; i < len(effects) && sent < MaxEffects; i++ {
		if event := &effects[i]; box.Touches(asm.BoxAround(event.X, event.Y, 0, 0)) {
			e.put(1|uint64(event.Kind)<<1|uint64(event.Player)<<9|uint64(event.Other)<<25, 41)
			for _, v := range [...]float32{event.X, event.Y, event.Value} {
				e.put(uint64(math.Float32bits(v)), 32)
			}
			sent++
		}
	}
}
