package asm

import "math"

const (
	waveTurns = 16
	// A wave takes no turn past half of waveMasks, and one turn adds at most MaxTurn/sieveSize + 1.
	waveMasks    = 256
	waveMeetings = 2 * waveTurns * MaxMeetings
	blockCount   = 64
)

// A wave is Separate's Go twin. Like the assembly, it takes independent turns together,
// through one long loop for each stage, since the CPU cannot predict where short loops end.
type wave struct {
	x, y, reach []float32
	// blocks is a cache, filled when a turn first covers a block.
	blocks [blockCount]block

	selves   [waveTurns]self
	masks    [waveMasks]mask
	meetings [waveMeetings]meeting
}

// A block sums up 64 circles in a row.
type block struct {
	// end is the index after its last circle, or 0 if it is empty.
	end     int
	biggest float32
	// present has the circles that take part, and hard those of them that are not soft.
	present, hard uint64
	sieve
}

type self struct {
	index, meetings int32
	x, y, radius    float32
}

// A mask has a bit for each circle, from first, that a lane's Self may meet.
type mask struct {
	bits        uint64
	first, lane int32
}

type meeting struct{ self, other int32 }

func separateGo(x, y, reach []float32, turns []Turn, most int) (met int) {
	var w wave
	w.x, w.y, w.reach = x, y, reach
	for len(turns) > 0 {
		taken, masks := w.scan(turns)
		meetings := w.deal(masks, int32(most))
		w.push(w.meetings[:meetings])
		turns, met = turns[taken:], met+meetings
	}
	return met
}

// scan takes turns while they are independent, and lists the masks of what they may meet.
func (w *wave) scan(turns []Turn) (taken int, masks uint) {
	var end int32
	for lane, t := range turns {
		if t.Self < end || t.From < end || lane == waveTurns || masks > waveMasks/2 {
			return lane, masks
		}
		end = max(t.To, t.Self+1)
		reach := w.reach[t.Self]
		x, y, radius := w.x[t.Self], w.y[t.Self], abs(reach)
		w.selves[lane%waveTurns] = self{t.Self, 0, x, y, radius}
		if radius != radius {
			continue
		}
		isHard := uint64(math.Float32bits(reach)>>31) - 1
		wanted := ^uint64(0) << (uint(t.From) % sieveSize)
		for first := int(t.From) &^ (sieveSize - 1); first < int(t.To); first += sieveSize {
			b := &w.blocks[uint(first)/sieveSize%blockCount]
			if b.end != first+sieveSize {
				w.fill(b, first)
			}
			wanted &= firstBits(int(t.To)-first) & (b.hard | b.present&isHard) &^ (1 << uint(int(t.Self)-first))
			wanted &= b.near(x, y, radius+lesserSize(radius, b.biggest))
			w.masks[masks%waveMasks] = mask{wanted, int32(first), int32(lane)}
			masks += uint(one(wanted != 0))
			wanted = ^uint64(0)
		}
	}
	return len(turns), masks
}

func (w *wave) fill(b *block, first int) {
	to := min(first+sieveSize, len(w.x))
	var present, soft uint64
	var biggest uint32
	for i := to - 1; i >= first; i-- {
		bits := math.Float32bits(w.reach[i])
		takesPart := one(bits&^signBit <= infinityBits)
		present, soft = present<<1|uint64(takesPart), soft<<1|uint64(bits>>31)
		biggest = max(biggest, bits&^signBit&uint32(-takesPart))
	}
	*b = block{end: first + sieveSize, biggest: math.Float32frombits(biggest), present: present, hard: present &^ soft}
	b.fill(w.x[first:to], w.y[first:to], typicalSize(w.reach[first:to]))
}

// deal tests each bit of the masks exactly, and returns how many meetings it lists.
func (w *wave) deal(masks uint, most int32) int {
	xs := w.x
	ys, reach := w.y[:len(xs)], w.reach[:len(xs)]
	var count uint
	for at, bits := uint(0), w.masks[0].bits; at < masks; {
		m := &w.masks[at%waveMasks]
		a, other := &w.selves[m.lane&(waveTurns-1)], int(m.first)+lowestBit(bits)
		radius := abs(reach[other])
		meets := one(within(xs[other]-a.x, ys[other]-a.y, a.radius+radius)) & one(radius <= a.radius) & one(a.meetings < most)
		w.meetings[count%waveMeetings] = meeting{a.index, int32(other)}
		count += uint(meets)
		a.meetings += int32(meets)

		bits &= bits - 1
		spent := one(bits == 0)
		bits |= w.masks[(at+1)%waveMasks].bits & uint64(-spent)
		at += uint(spent)
	}
	return int(count)
}

func (w *wave) push(meetings []meeting) {
	xs := w.x
	ys, reach := w.y[:len(xs)], w.reach[:len(xs)]
	for _, m := range meetings {
		a, b := m.self, m.other
		ra, rb := abs(reach[a]), abs(reach[b])
		dx, dy := xs[b]-xs[a], ys[b]-ys[a]
		distance := length(dx, dy)
		overlap, divisor := greater(ra+rb-distance, 0), greater(distance, tiny)
		ux, uy := dx/divisor, dy/divisor
		areaA, areaB := float32(ra*ra), float32(rb*rb)
		moveA := lesserSize(overlap, ra) * (areaB / (areaA + areaB))
		moveB := lesserSize(overlap, rb) * (areaA / (areaA + areaB))
		xs[a], ys[a] = xs[a]-float32(moveA*ux), ys[a]-float32(moveA*uy)
		xs[b], ys[b] = xs[b]+float32(moveB*ux), ys[b]+float32(moveB*uy)
		if distance+rb < ra && distance > 0 {
			reach[b] = math.Float32frombits(buriedBits)
		}
	}
	for i, m := range meetings {
		w.noteMove(uint(m.other))
		if i == 0 || meetings[i-1].self != m.self {
			w.noteMove(uint(m.self))
		}
	}
}

func (w *wave) noteMove(i uint) {
	if b := &w.blocks[i/sieveSize%blockCount]; b.end == int(i|(sieveSize-1))+1 {
		b.move(i, w.x[i], w.y[i])
	}
}

// lesserSize is lesser without a branch, for numbers from 0 up.
func lesserSize(a, b float32) float32 {
	return math.Float32frombits(min(math.Float32bits(a), math.Float32bits(b)))
}
