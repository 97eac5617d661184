package core

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/morula-engine/morula/pool"
)

// saveFormat is the version of all that the engine writes: a world's header, and the
// encodings of Codec and package kit. Raise it when one changes, and keep reading the old ones.
const saveFormat = 1

var (
	// ErrNewerSave says that a later release wrote a saved world, in a form that this one does not know.
	ErrNewerSave = errors.New("the world was saved by a newer version")
	// ErrDamagedSave says that a saved world is cut short, or holds something that no world could.
	ErrDamagedSave = errors.New("the saved world is damaged")
)

// Codec saves and loads a game through one function that lists its fields. Each
// method takes pointers: it writes the values when saving, and sets them when loading.
//
// Loading checks each value. The first error sticks, and from then on every number
// loads as its lowest allowed value or 0, so the function needs no error handling.
// The zero value is ready to use. Keep it in the game, so that saving allocates nothing.
type Codec struct {
	// data is what has been written, or what is left to read.
	data    []byte
	loading bool
	version int
	err     error

	// claimed marks the slots that have been loaded as free or living, and unclaimed counts the others.
	claimed   []bool
	unclaimed int
	// slots is the size of the world's source of ids, once that has been listed.
	slots int
}

// Save appends all that fields lists. Raise the version, which starts at 1, whenever that list changes.
func (c *Codec) Save(dst []byte, version int, fields func(*Codec)) []byte {
	*c = Codec{data: dst}
	c.formatField()
	c.Versioned(version, fields)
	dst, c.data = c.data, nil
	return dst
}

// Load sets all that fields lists, from what Save wrote with this version or an earlier one.
func (c *Codec) Load(data []byte, version int, fields func(*Codec)) error {
	*c = Codec{data: data, loading: true}
	c.formatField()
	c.Versioned(version, fields)
	c.Check(len(c.data) == 0, "it goes on after its end")
	c.Check(c.unclaimed == 0, "an id is neither free nor listed as living")
	err := c.err
	*c = Codec{}
	return err
}

func (c *Codec) formatField() { c.versionUpTo(saveFormat, "the engine's") }

// Versioned lists a part that has a version of its own.
func (c *Codec) Versioned(version int, fields func(*Codec)) {
	outer := c.version
	if c.version = c.versionUpTo(version, "the game's"); c.err == nil {
		fields(c)
	}
	c.version = outer
}

func (c *Codec) versionUpTo(newest int, whose string) int {
	version := newest
	if c.Int(&version, 0, math.MaxInt32); version > newest && c.err == nil {
		c.data, c.err = nil, fmt.Errorf("%w: %s format is %d, and this program reads up to %d", ErrNewerSave, whose, version, newest)
	}
	return version
}

// Version returns the version of the data. List a field that version 2 added only if it is at least 2.
func (c *Codec) Version() int { return c.version }

// Loading reports whether values are being set, and all has been well so far.
// Use it to rebuild what is not saved, such as an index.
func (c *Codec) Loading() bool { return c.loading && c.err == nil }

// Failed reports whether loading has met an error.
func (c *Codec) Failed() bool { return c.err != nil }

// Check fails a load unless ok, giving the problem as the reason. It reports whether all has been well so far.
func (c *Codec) Check(ok bool, problem string) bool {
	if !ok && c.loading {
		c.fail(problem)
	}
	return c.err == nil
}

func (c *Codec) fail(problem string) {
	if c.err == nil {
		c.data, c.err = nil, fmt.Errorf("%w: %s", ErrDamagedSave, problem)
	}
}

const (
	cutShort   = "it is cut short"
	outOfRange = "a number is out of range"
)

// take returns the next n bytes, or nil if there are fewer.
func (c *Codec) take(n int) []byte {
	if len(c.data) < n {
		c.fail(cutShort)
		return nil
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

// extend returns n more bytes to write.
func (c *Codec) extend(n int) []byte {
	start := len(c.data)
	c.data = slices.Grow(c.data, n)[:start+n]
	return c.data[start:]
}

func (c *Codec) readUvarint() uint64 {
	v, size := binary.Uvarint(c.data)
	if size <= 0 {
		c.fail(cutShort)
		return 0
	}
	c.data = c.data[size:]
	return v
}

// Integer is any type of whole number that fits an int64.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32
}

// IntField lists a whole number of any type, from low to high.
func IntField[T Integer](c *Codec, v *T, low, high T) {
	if c.loading {
		*v = T(c.readInt(int64(low), int64(high)))
	} else {
		c.data = binary.AppendVarint(c.data, int64(*v))
	}
}

func (c *Codec) readInt(low, high int64) int64 {
	zigzag := c.readUvarint()
	if n := int64(zigzag>>1) ^ -int64(zigzag&1); c.Check(n >= low && n <= high, outOfRange) {
		return n
	}
	return low
}

// Int lists an int from low to high.
//
//go:noinline
func (c *Codec) Int(v *int, low, high int) {
	IntField(c, v, low, high) // Inlined into another package, this call would move *v to the heap.
}

// Player lists player ids. It does not check that anyone has them.
func (c *Codec) Player(ids ...*PlayerID) {
	for _, id := range ids {
		n := int(*id)
		if c.Int(&n, 0, math.MaxUint16); c.loading {
			*id = PlayerID(n)
		}
	}
}

// Len lists the length n of a list, and returns the length to loop over. That is at most
// limit, and at most the bytes that are left: each item must list at least one field.
func (c *Codec) Len(n, limit int) int {
	if c.Int(&n, 0, limit); !c.Check(n <= len(c.data), cutShort) {
		return 0
	}
	return n
}

// SliceField lists a slice of up to limit items, and each item's fields.
func SliceField[T any](c *Codec, list *[]T, limit int, fields func(*T)) {
	n := c.Len(len(*list), limit)
	if c.loading {
		*list = (*list)[:0]
	}
	for i := 0; i < n && c.err == nil; i++ {
		if c.loading {
			*list = append(*list, *new(T))
		}
		fields(&(*list)[i])
	}
}

// Bool lists booleans.
func (c *Codec) Bool(values ...*bool) {
	for _, v := range values {
		var n uint8
		if *v {
			n = 1
		}
		if IntField(c, &n, 0, 1); c.loading {
			*v = n == 1
		}
	}
}

// String lists a text of up to limit bytes.
func (c *Codec) String(text *string, limit int) {
	if n := c.Len(len(*text), limit); c.loading {
		*text = string(c.take(n))
	} else {
		c.data = append(c.data, *text...)
	}
}

// Uint64 lists numbers of which any bit may be set.
func (c *Codec) Uint64(values ...*uint64) {
	for _, v := range values {
		if !c.loading {
			c.data = binary.LittleEndian.AppendUint64(c.data, *v)
		} else if b := c.take(8); b != nil {
			*v = binary.LittleEndian.Uint64(b)
		} else {
			*v = 0
		}
	}
}

// Rand lists a random stream.
func (c *Codec) Rand(r *Rand) { c.Uint64(&r.state) }

// Float64 lists numbers from low to high, bit for bit.
func (c *Codec) Float64(low, high float64, values ...*float64) {
	for _, v := range values {
		bits := math.Float64bits(*v)
		if c.Uint64(&bits); c.loading {
			if *v = math.Float64frombits(bits); !c.Check(*v >= low && *v <= high, outOfRange) {
				*v = low
			}
		}
	}
}

// maxMs is some 9,000 years. Up to there, adding a millisecond still moves a clock.
const maxMs = 1 << 48

// Millis lists times and durations in milliseconds.
func (c *Codec) Millis(values ...*float64) { c.Float64(-maxMs, maxMs, values...) }

// MaxFloat bounds what Codec.Float loads, far beyond any map or score, so that products stay finite.
const MaxFloat = 1e18

// Float lists numbers from -MaxFloat to MaxFloat, bit for bit.
func (c *Codec) Float(values ...*float32) { c.Float32(-MaxFloat, MaxFloat, values...) }

// Float32 lists numbers from low to high, bit for bit.
func (c *Codec) Float32(low, high float32, values ...*float32) {
	for _, v := range values {
		if !c.loading {
			c.data = binary.LittleEndian.AppendUint32(c.data, math.Float32bits(*v))
			continue
		}
		if b := c.take(4); b != nil {
			*v = math.Float32frombits(binary.LittleEndian.Uint32(b))
		}
		if !c.Check(*v >= low && *v <= high, outOfRange) {
			*v = low
		}
	}
}

// Column is Float32 for all of a slice, and quicker. It does not list the length.
func (c *Codec) Column(low, high float32, column []float32) {
	if !c.loading {
		b := c.extend(4 * len(column))
		for i, v := range column {
			binary.LittleEndian.PutUint32(b[4*i:], math.Float32bits(v))
		}
		return
	}
	b := c.take(4 * len(column))
	for i := range len(b) / 4 {
		v := math.Float32frombits(binary.LittleEndian.Uint32(b[4*i:]))
		if column[i] = v; !(v >= low && v <= high) {
			c.fail(outOfRange)
		}
	}
	if c.err != nil {
		for i := range column {
			column[i] = low
		}
	}
}

// IDs lists the world's source of ids. List it before any id. Each id that has been
// taken and not released must then be listed exactly once, by ID, IDWhile or BodiesField.
func (c *Codec) IDs(ids *pool.IDs) {
	issued, released := ids.State()
	c.slots = ids.Slots()
	issued = c.Len(issued, c.slots)
	if c.loading {
		c.claimed, c.unclaimed = make([]bool, issued), issued
	}
	n := c.Len(len(released), issued)
	if c.loading {
		released = ids.Restore(issued, n)
	}
	for i := range released {
		c.IDWhile(true, &released[i])
	}
}

// ID lists the id of a living entity, or 0.
func (c *Codec) ID(id *pool.ID) {
	if c.anyID(id); c.loading && *id != 0 {
		c.claim(id)
	}
}

// IDWhile lists an id that is a living entity's if alive is set, and may be any id if not.
func (c *Codec) IDWhile(alive bool, id *pool.ID) {
	if c.anyID(id); c.loading && alive {
		c.claim(id)
	}
}

// IDColumn is ID for many living entities, and quicker. It does not list their number.
func (c *Codec) IDColumn(ids []pool.ID) {
	if !c.loading {
		b := c.extend(4 * len(ids))
		for i, id := range ids {
			binary.LittleEndian.PutUint32(b[4*i:], uint32(id))
		}
		return
	}
	clear(ids)
	b := c.take(4 * len(ids))
	for i := range len(b) / 4 {
		ids[i] = pool.ID(binary.LittleEndian.Uint32(b[4*i:]))
		c.Check(ids[i] > pool.SlotMask(c.slots), "an id is out of range")
		c.claim(&ids[i])
	}
}

// anyID lists the generation and the slot apart, so that the format does not depend on how an ID packs them.
func (c *Codec) anyID(id *pool.ID) {
	slotBits := bits.Len32(uint32(pool.SlotMask(c.slots)))
	if !c.loading {
		c.data = binary.AppendUvarint(binary.AppendUvarint(c.data, uint64(*id>>slotBits)), uint64(*id&pool.SlotMask(c.slots)))
		return
	}
	generation, slot := c.readUvarint(), c.readUvarint()
	ok := slot>>slotBits == 0 && generation>>(32-slotBits) == 0 && (generation > 0 || slot == 0)
	if *id = 0; c.Check(ok, "an id is out of range") {
		*id = pool.ID(generation<<slotBits | slot)
	}
}

func (c *Codec) claim(id *pool.ID) {
	slot := int(*id & pool.SlotMask(c.slots))
	if !c.Check(*id != 0 && slot < len(c.claimed) && !c.claimed[slot], "an id was never taken, or is listed twice") {
		*id = 0
		return
	}
	c.claimed[slot] = true
	c.unclaimed--
}

// BodiesField lists the bodies' ids, circles and velocities, and the fields of each one's Data.
func BodiesField[T any](c *Codec, b *pool.Bodies[T], fields func(*T)) {
	if n := c.Len(b.Len(), cap(b.ID)); c.loading {
		b.Restore(n)
	}
	for _, column := range [...][]float32{b.X, b.Y, b.VX, b.VY} {
		c.Column(-MaxFloat, MaxFloat, column)
	}
	c.Column(0, MaxFloat, b.R)
	for i := 0; i < b.Len() && c.err == nil; i++ {
		c.IDWhile(true, &b.ID[i])
		fields(&b.Data[i])
	}
}
