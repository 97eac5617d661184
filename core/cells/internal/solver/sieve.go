package solver

const (
	// sieveSize is how many points a sieve holds, one to a bit.
	sieveSize = 64
	allPoints = 1<<sieveSize - 1
	stepBits  = 6
	steps     = 1 << stepBits
)

// A sieve gives the Go twins a vector unit of sorts: four words rule out most of 64 points
// at once. It sees places in coarse steps that wrap around, so what it lets through is then tested exactly.
type sieve struct {
	points uint64
	x, y   axis
}

// fill notes up to sieveSize points in an empty sieve.
func (s *sieve) fill(x, y []float32, scale scale) {
	s.points = firstPoints(uint(len(x)))
	s.x.fill(x, scale)
	s.y.fill(y, scale)
}

// near returns the points that may be in both windows.
func (s *sieve) near(across, down window) uint64 {
	return s.x.within(across) & s.y.within(down) & s.points
}

// An axis has, for each step, a bit for each point below it. Only differences
// between entries are used, so a point's bit may be inverted in all of them.
type axis [steps]uint64

// A scale is the number of steps to a unit of length.
type scale float32

// step keeps the order of places, as rounding does, so it cannot put a point outside a window.
func (s scale) step(at float32) uint64 { return uint64(int64(at * float32(s))) }

func (a *axis) fill(places []float32, s scale) {
	bit := uint64(1)
	for _, at := range places {
		a[s.step(at)%steps] |= bit
		bit <<= 1
	}
	var below uint64
	for i := 0; i < steps-3; i += 4 {
		first := below | a[i]
		second := first | a[i+1]
		third := second | a[i+2]
		a[i], a[i+1], a[i+2], a[i+3], below = below, first, second, third, third|a[i+3]
	}
}

// move inverts a point's bit in the entries that it passes. One step or none takes no branch.
func (a *axis) move(bit, from, to uint64) {
	high := uint64(max(int64(from), int64(to)))
	passed := (2*high - from - to) % steps
	for ; passed > 1; passed-- {
		a[high%steps] ^= bit
		high--
	}
	a[high%steps] ^= bit * passed
}

// A window is a run of steps on one axis. If it wraps around, it is all but those between its ends.
type window struct{ from, to, wraps uint64 }

func (s scale) window(at, distance float32) window {
	from, to := s.step(at-distance), s.step(at+distance)+1
	if to-from >= steps || !(distance*float32(s) < steps) {
		return window{wraps: allPoints}
	}
	return window{from, to, -((from ^ to) >> stepBits & 1)}
}

func (a *axis) within(w window) uint64 { return a[w.from%steps] ^ a[w.to%steps] ^ w.wraps }

// firstPoints has a bit for each point in the last sieve of n points.
func firstPoints(n uint) uint64 { return allPoints >> (-n % sieveSize) }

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
