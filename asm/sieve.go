package asm

import (
	"encoding/binary"
	"math/bits"
)

const (
	sieveSize  = 4096
	sieveSteps = 128
	eachByte   = 0x0101010101010101
)

// sieve gives the Go twins a vector unit of sorts. It keeps each point's place
// as 7 bits an axis, in steps that wrap around, so that one 64-bit word rules out
// 8 points at once. What it lets through is then tested exactly.
type sieve struct {
	perUnit float64
	x, y    [sieveSize + 8]uint8
}

// fill notes up to sieveSize points, for questions about distances near the typical one.
func (s *sieve) fill(x, y []float32, typical float32) {
	s.perUnit = 8 / float64(typical)
	for i := range x {
		s.put(i, x[i], y[i])
	}
}

func (s *sieve) step(at float32) uint8 { return uint8(int64(float64(at)*s.perUnit)) % sieveSteps }

func (s *sieve) put(i int, x, y float32) { s.x[i], s.y[i] = s.step(x), s.step(y) }

// near appends the points from index from up to to that may be within distance of (x, y) on both axes.
func (s *sieve) near(list []uint16, from, to int, x, y, distance float32) []uint16 {
	// One more step for the fraction that is cut off, and a little for rounding.
	reach := float64(float64(distance)*s.perUnit) + 1.001
	var shiftX, shiftY, limit uint64
	if reach >= 1 && reach < sieveSteps/2 {
		steps := uint8(reach)
		shiftX, shiftY = uint64((steps-s.step(x))%sieveSteps)*eachByte, uint64((steps-s.step(y))%sieveSteps)*eachByte
		limit = uint64(sieveSteps-1-2*steps) * eachByte
	}
	for ; from < to; from += 64 {
		var far uint64
		count := min(to-from, 64)
		xs, ys := s.x[from:], s.y[from:]
		for i := (count - 1) &^ 7; i >= 0; i -= 8 {
			// After the shift, the near ones have the lowest values. The limit carries the others into the top bit.
			offX := (binary.LittleEndian.Uint64(xs[i:i+8])+shiftX)&(0x7f*eachByte) + limit
			offY := (binary.LittleEndian.Uint64(ys[i:i+8])+shiftY)&(0x7f*eachByte) + limit
			far = far<<8 | (offX|offY)&(0x80*eachByte)*0x0002040810204081>>56
		}
		for found := ^far & (^uint64(0) >> (64 - count)); found != 0; found &= found - 1 {
			list = append(list, uint16(from+bits.TrailingZeros64(found)))
		}
	}
	return list
}

// typicalSize returns the mean size of some of the radii, or 0 if they are no guide.
func typicalSize(r []float32) float32 {
	var sum, count float32
	for i := 0; i < len(r); i += 1 + len(r)/16 {
		if size := abs(r[i]); size > 1e-6 && size < 1e12 {
			sum, count = sum+size, count+1
		}
	}
	return sum / max(count, 1)
}
