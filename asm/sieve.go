package asm

import "math/bits"

const (
	// sieveSize is how many points a sieve holds, one to a bit.
	sieveSize = 64
	stepBits  = 5
	steps     = 1 << stepBits
)

// A sieve gives the Go twins a vector unit of sorts: four words rule out most of 64 points
// at once. It sees places in coarse steps that wrap around, so what it lets through is then tested exactly.
type sieve struct {
	perUnit float32
	x, y    axis
}

type axis struct {
	// below[s] has a bit for each point whose step is below s. Only differences
	// between entries are used, so a point's bit may be inverted in all of them.
	below [steps]uint64
	step  [sieveSize]uint8
}

// fill notes up to sieveSize points in an empty sieve, in steps of this length.
func (s *sieve) fill(x, y []float32, step float32) {
	s.perUnit = 1 / step
	s.x.fill(x, s.perUnit)
	s.y.fill(y, s.perUnit)
}

func (a *axis) fill(places []float32, perUnit float32) {
	bit := uint64(1)
	for i, at := range places {
		step := uint8(int64(at * perUnit))
		a.step[i%sieveSize] = step
		a.below[(step+1)%steps] |= bit
		bit <<= 1
	}
	var sum uint64
	for s := range a.below {
		sum |= a.below[s]
		a.below[s] = sum
	}
}

// move notes a point's new place. Most moves are of one step or none, and take no other branch.
func (s *sieve) move(point uint, x, y float32) {
	point %= sieveSize
	toX, toY := uint8(int64(x*s.perUnit)), uint8(int64(y*s.perUnit))
	for s.x.approach(point, toX)|s.y.approach(point, toY) != 0 {
	}
}

// approach takes a point up to one step toward another, the short way round, and returns 0 if it is there.
func (a *axis) approach(point uint, to uint8) uint8 {
	from := a.step[point]
	way := int8(to-from) << (8 - stepBits)
	up, down := uint8(one(way > 0)), uint8(one(way < 0))
	a.below[(from+up)%steps] ^= uint64(up|down) << point
	from += up - down
	a.step[point] = from
	return (to - from) % steps
}

// near returns the points that may be within distance of (x, y) on both axes.
func (s *sieve) near(x, y, distance float32) uint64 {
	if !(distance*s.perUnit < steps) {
		return 1<<sieveSize - 1
	}
	// Rounding keeps the order of numbers, so it cannot put a point outside these steps.
	return s.x.between(int64((x-distance)*s.perUnit), int64((x+distance)*s.perUnit)+1) &
		s.y.between(int64((y-distance)*s.perUnit), int64((y+distance)*s.perUnit)+1)
}

// between returns the points from step from up to to.
func (a *axis) between(from, to int64) uint64 {
	if uint64(to-from) >= steps {
		return 1<<sieveSize - 1
	}
	wraps := (from ^ to) << (63 - stepBits) >> 63
	return a.below[from&(steps-1)] ^ a.below[to&(steps-1)] ^ uint64(wraps)
}

// firstBits has the lowest n bits set, for n from 1 up.
func firstBits(n int) uint64 { return ^uint64(0) >> (uint(sieveSize-min(n, sieveSize)) % sieveSize) }

func lowestBit(mask uint64) int { return bits.TrailingZeros64(mask) }

// typicalSize returns the mean size of some of the radii, or 1 if they are no guide.
func typicalSize(r []float32) float32 {
	var sum, count float32
	for i := 0; i < len(r); i += 1 + len(r)/8 {
		if size := abs(r[i]); size > 1e-6 && size < 1e12 {
			sum, count = sum+size, count+1
		}
	}
	if count == 0 {
		return 1
	}
	return sum / count
}
