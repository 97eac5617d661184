package wire

import (
	"bytes"
	"math"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/internal/kernel"
	"github.com/morula-engine/morula/pool"
)

const (
	// MaxEffects is the most effects in one state. Any more are dropped.
	MaxEffects = 255
	// MaxQuietMs is the longest that EncodeNews leaves a viewer without a state.
	MaxQuietMs = 500
	// settleMs is how long EncodeNews goes on after the last change. The page fades out
	// an entity that has gone over the states that follow, and would freeze it halfway.
	settleMs = 150

	// With room for all that it could know, a baseline does not grow in steady play. Thousands of viewers share out a smaller reserve.
	allBaselinesCapacity, minBaselineCapacity = 2 << 20, 512
	// bytesPerEntity is the bytes that an encoder reserves for each entity.
	bytesPerEntity = 8
	// maxHits is how many entries are culled at a time.
	maxHits = 256

	maxHeaderBytes = 64 + core.MaxOwnBytes
	maxEntityBytes = 36
	maxRemoveBytes = 6
	effectBytes    = 18

	// maxViewQuanta keeps the corners of an endless view from wrapping.
	maxViewQuanta = 1 << 30
	baseFrameBits = 16
	// A wide state has one bit more for the width of its slots.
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

// Encoder is one thread's scratch space for writing states, of any world. The zero value is ready.
// It grows with the frames that it serves, and keeps nothing from one call to the next.
type Encoder struct {
	bitWriter
	// The last body and eater written, against which the next are coded.
	last      body
	lastEater int32
	// These are the frame's.
	scale          scale
	slotBits       uint
	slotMask       pool.ID
	vector, avx512 bool

	// unsent is 1 for the index of each moving entity that is in view and not yet written, and all 0 between calls.
	unsent []uint8
	// near has the pages of those.
	near   []int32
	codes  []code
	groups []codeGroup
	// The moving entities whose details are yet to be written. The first two have indices.
	absolute, added []uint32
	left            []leaver
	// The fixed entities yet to be written. The first of departed, up to removed, have left the world.
	departed []label
	removed  int
	arrived  []track
	search   fixedSearch
	// named has the two players of each effect that was written.
	named []core.PlayerID

	went, came [sweepPages*lanes + asm.Slack]int32
	tiers      [tiers]tierPages
	own        []uint32
	changes    Changes
	hits       [maxHits + asm.Slack]int32
}

// Fit grows the encoder's buffers for a frame. Encode does so too, but calling Fit for every
// frame keeps a rarely used encoder from allocating in steady play.
func (e *Encoder) Fit(f *Frame) {
	moving, fixed := f.Capacity(), min(cap(f.fixed.alongX.pages)*lanes+cap(f.fixed.others.x), pool.NarrowSlots)
	if moving+lanes > len(e.unsent) {
		e.unsent, e.near = make([]uint8, moving+lanes), make([]int32, 0, pagesFor(moving)+asm.Slack)
	}
	e.fitKnown(min(moving, 2*f.budget))
	if fixed > cap(e.arrived) {
		fixed += fixed / 2
		e.departed, e.arrived = make([]label, 0, fixed), make([]track, 0, fixed)
	}
	if binned := (cap(f.fixed.alongX.pages)+cap(f.fixed.alongY.pages))*lanes + asm.Slack; binned > cap(e.search.slots) {
		e.search.slots = make([]uint32, 0, binned+binned/2)
	}
	if size := maxHeaderBytes + (len(e.codes)+cap(e.arrived))*bytesPerEntity; size > len(e.buf) {
		e.buf = make([]byte, size)
	}
}

// Release lets go of the last frame, so that an idle encoder keeps no world alive.
func (e *Encoder) Release() {
	e.changes, e.search.strips = Changes{Gone: e.changes.Gone}, [2][2]strip{}
}

// fitKnown makes room for the changes of so many entities. The assembly checks no bounds.
func (e *Encoder) fitKnown(n int) {
	if n += avx512Lanes; n > cap(e.left) {
		e.codes, e.groups = make([]code, n), make([]codeGroup, n/avx512Lanes)
		e.left, e.absolute, e.added = make([]leaver, 0, n), make([]uint32, 0, n), make([]uint32, 0, n)
	}
}

// begin marks the moving entities in a view, and starts the search for fixed ones that diffFixed ends.
// It returns the baseline's age, and how many moving entities are marked unless the view is over its budget.
func (e *Encoder) begin(f *Frame, base *Baseline, viewer core.PlayerID, box asm.Box) (fresh bool, age uint32, visible int) {
	e.Fit(f)
	e.scale, e.slotBits, e.slotMask, e.named = f.scale, f.slotBits, f.moving.slotMask, e.named[:0]
	e.vector, e.avx512 = f.moving.vector, f.moving.avx512
	if !base.prefetched {
		base.Prefetch()
	}
	base.prefetched = false
	if fresh = !base.canDiff(f, box); fresh {
		base.Reset()
		base.of = f
	}
	if !base.Lossy {
		n := min(f.Capacity(), f.budget, max(allBaselinesCapacity/max(f.viewers, 1), minBaselineCapacity))
		base.indices, base.slots = kernel.WithCapacity(base.indices, n), kernel.WithCapacity(base.slots, n)
	}
	e.fitKnown(base.known())
	age, base.number = uint32(f.number-base.number), f.number
	e.search.aim(&f.fixed, base, box, fresh)
	visible = e.markView(f, base, viewer, box)
	e.search.find(&f.fixed, e.vector)
	return fresh, age, visible
}

func (e *Encoder) markView(f *Frame, base *Baseline, viewer core.PlayerID, box asm.Box) (visible int) {
	if !base.focus.on {
		if visible = e.markVisible(&f.moving, box); visible <= f.budget {
			return visible
		}
		for _, page := range e.near {
			*e.marksOf(page) = [lanes]uint8{}
		}
	}
	e.markFocused(f, &base.focus, viewer, box)
	return overBudget
}

const overBudget = -1

// admit lists in e.added the moving entities that come into view, and adds them to base.
func (e *Encoder) admit(f *Frame, base *Baseline, visible int) {
	if visible == overBudget {
		e.listFocusedAdds()
	} else {
		e.listAdds(visible - base.known())
	}
	base.add(&f.moving, e.added)
}

// Encode returns the state that takes a viewer from base to its view of the
// frame, and advances base to match. The bytes last until the next call.
func (e *Encoder) Encode(f *Frame, base *Baseline, viewer core.PlayerID, view *core.View, ack Ack) []byte {
	fresh, age, visible := e.begin(f, base, viewer, view.Box)
	e.putHeader(f, base, view, ack, fresh)
	if base.Lossy {
		e.putLossyChanges(&f.moving, base, age)
	} else {
		e.putChanges(&f.moving, base, age)
	}
	e.admit(f, base, visible)
	e.putDetails(f, age)
	e.diffFixed(f, base, view.Box, fresh)
	e.putFixedRemoves()
	e.putEntities(f.moving.tracks, e.added, len(e.added), withName|withStep)
	e.put(0, 1)
	e.putEntities(e.arrived, nil, len(e.arrived), withName)
	e.put(0, 1)
	if len(f.effects) > 0 && (fresh || age > 0) {
		e.putEffects(f.effects, view.Box)
	}
	e.put(0, 1)
	return e.bytes()
}

// EncodeNews is Encode, but returns nil if the state, like those of the last settleMs, would tell
// the viewer nothing but the time. The baseline must not be Lossy.
func (e *Encoder) EncodeNews(f *Frame, base *Baseline, viewer core.PlayerID, view *core.View, ack Ack) []byte {
	was, continues := base.header, base.canDiff(f, view.Box) && f.number-base.number == 1
	state := e.Encode(f, base, viewer, view, ack)
	now := base.header
	now.timeMs, now.frame = was.timeMs, was.frame
	if !continues || now != was || ack.Refused || !bytes.Equal(view.Own, base.own) || !e.allRest(f, base) {
		base.own, base.changedMs = append(kernel.WithCapacity(base.own[:0], minCapacity), view.Own...), f.timeMs
	} else if was.timeMs-base.changedMs >= settleMs && f.timeMs-was.timeMs < MaxQuietMs {
		base.header = was
		return nil
	}
	return state
}

// allRest reports whether the last state changed no entity.
func (e *Encoder) allRest(f *Frame, base *Baseline) bool {
	if len(e.left)+len(e.added)+len(e.departed)+len(e.arrived)+len(e.named) > 0 {
		return false
	}
	for _, i := range base.indices {
		if f.moving.tracks[i].rest == 0 {
			return false
		}
	}
	return true
}

// AppendPlayers appends the players whom the last state names: the owners of what came, and those of its effects. Some may repeat, or be 0.
func (e *Encoder) AppendPlayers(players []core.PlayerID, f *Frame) []core.PlayerID {
	for _, i := range e.added {
		players = append(players, f.moving.tracks[i].Owner())
	}
	for i := range e.arrived {
		if owner := e.arrived[i].Owner(); owner != 0 {
			players = append(players, owner)
		}
	}
	return append(players, e.named...)
}

func (e *Encoder) putHeader(f *Frame, base *Baseline, view *core.View, ack Ack, fresh bool) {
	own, op, widthBits := view.Own[:min(len(view.Own), core.MaxOwnBytes)], OpState, uint(slotWidthBits)
	if f.Wide() {
		op, widthBits = OpWideState, slotWidthBits+1
	}
	e.buf[0], e.buf[1] = byte(op), byte(len(own))
	e.at, e.tail = 8*uint(2+copy(e.buf[2:], own)), 0

	limit := maxViewQuanta * f.quantum
	corner := func(v float32) int32 { return f.scale.round(core.Clamp(v, -limit, limit)) }
	box, was := &view.Box, &base.header
	minX, minY, maxX, maxY := corner(box.MinX), corner(box.MinY), corner(box.MaxX), corner(box.MaxY)
	flags := flagFresh*bit(fresh) | flagRefused*bit(ack.Refused) | uint64(f.slotBits-1)<<flagBits
	if fresh {
		e.put(flags|uint64(math.Float32bits(f.quantum))<<(flagBits+widthBits), flagBits+widthBits+32)
		e.number(uint32(f.timeMs >> 32))
	} else {
		e.put(flags|uint64(uint16(was.frame))<<(flagBits+widthBits), flagBits+widthBits+baseFrameBits)
	}
	e.number(uint32(f.number) - was.frame)
	e.number(uint32(f.timeMs - was.timeMs))
	e.number(ack.Sequence - was.sequence)
	e.pair(minX-was.minX, minY-was.minY)
	e.pair(maxX-was.maxX, maxY-was.maxY)
	was.timeMs, was.frame, was.sequence, was.minX, was.minY, was.maxX, was.maxY = f.timeMs, uint32(f.number), ack.Sequence, minX, minY, maxX, maxY
	e.last, e.lastEater = body{x: minX, y: minY}, 0
}

func (e *Encoder) putEffects(effects []core.Event, box asm.Box) {
	e.reserve(min(len(effects), MaxEffects)*effectBytes + 1)
	e.named = kernel.WithCapacity(e.named, 2*MaxEffects)
	for i := 0; i < len(effects) && len(e.named) < 2*MaxEffects; i++ {
		if event := &effects[i]; box.Touches(asm.BoxAround(event.X, event.Y, 0, 0)) {
			e.put(1|uint64(event.Kind)<<1|uint64(event.Player)<<9|uint64(event.Other)<<25, 41)
			for _, v := range [...]float32{event.X, event.Y, event.Value} {
				e.put(uint64(math.Float32bits(v)), 32)
			}
			e.named = append(e.named, event.Player, event.Other)
		}
	}
}
