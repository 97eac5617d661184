package wire

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/morula-engine/morula/core"
)

const (
	// MaxInputs is the most inputs in one batch.
	MaxInputs = 64
	// MaxBatchBytes is the size of the largest batch.
	MaxBatchBytes = batchHeaderBytes + MaxInputs*(1+4+4+1+3)

	batchHeaderBytes = 9
)

// An input starts with these flags. A pointer or key field that is left out is as in the input before.
const (
	hasX = 1 << iota
	hasY
	hasHeld
	hasAction
	inputFlagsEnd
)

// Batch is a run of one client's inputs.
type Batch struct {
	// First is the sequence number of Inputs[0]; the others count up from it.
	First uint32
	// StampMs is the client's clock when it sent the batch. It may wrap.
	StampMs uint32
	// Inputs has 1 to MaxInputs entries.
	Inputs []core.Input
}

// Append appends the batch's message.
func (b *Batch) Append(dst []byte) []byte {
	le := binary.LittleEndian
	dst = le.AppendUint32(le.AppendUint32(append(dst, byte(OpInputs)), b.First), b.StampMs)
	var last core.Input
	for _, in := range b.Inputs {
		flags := len(dst)
		dst = append(dst, 0)
		if x := math.Float32bits(in.X); x != math.Float32bits(last.X) {
			dst[flags] |= hasX
			dst = le.AppendUint32(dst, x)
		}
		if y := math.Float32bits(in.Y); y != math.Float32bits(last.Y) {
			dst[flags] |= hasY
			dst = le.AppendUint32(dst, y)
		}
		if in.Held != last.Held {
			dst[flags] |= hasHeld
			dst = append(dst, in.Held)
		}
		if in.Action != core.ActionNone || in.Arg != 0 {
			dst[flags] |= hasAction
			dst = le.AppendUint16(append(dst, byte(in.Action)), in.Arg)
		}
		last = in
	}
	return dst
}

// Decode reads a batch into b, reusing the memory of Inputs. Every pointer that it lets through is finite.
func (b *Batch) Decode(msg []byte) error {
	le := binary.LittleEndian
	b.Inputs = b.Inputs[:0]
	if OpOf(msg) != OpInputs || len(msg) <= batchHeaderBytes {
		return malformed("%d bytes with opcode %d are no batch of inputs", len(msg), OpOf(msg))
	}
	b.First, b.StampMs = le.Uint32(msg[1:]), le.Uint32(msg[5:])
	var in core.Input
	for rest := msg[batchHeaderBytes:]; len(rest) > 0; {
		flags := rest[0]
		rest = rest[1:]
		switch {
		case len(b.Inputs) == MaxInputs:
			return malformed("a batch has more than %d inputs", MaxInputs)
		case flags >= inputFlagsEnd:
			return malformed("an input has the unknown flags %#x", flags)
		case len(rest) < inputBytes(flags):
			return malformed("an input is cut short")
		}
		if flags&hasX != 0 {
			in.X, rest = math.Float32frombits(le.Uint32(rest)), rest[4:]
		}
		if flags&hasY != 0 {
			in.Y, rest = math.Float32frombits(le.Uint32(rest)), rest[4:]
		}
		if flags&hasHeld != 0 {
			in.Held, rest = rest[0], rest[1:]
		}
		in.Action, in.Arg = core.ActionNone, 0
		if flags&hasAction != 0 {
			in.Action, in.Arg, rest = core.Action(rest[0]), le.Uint16(rest[1:]), rest[3:]
		}
		if !isFinite(in.X) || !isFinite(in.Y) {
			return malformed("an input's pointer is not finite")
		}
		b.Inputs = append(b.Inputs, in)
	}
	return nil
}

// inputBytes returns the size of the fields that flags announce.
func inputBytes(flags byte) int {
	return 4*bits.OnesCount8(flags&(hasX|hasY)) + bits.OnesCount8(flags&hasHeld) + 3*bits.OnesCount8(flags&hasAction)
}

func isFinite(v float32) bool { return v >= -math.MaxFloat32 && v <= math.MaxFloat32 }
