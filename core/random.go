package core

import "math"

// Rand is a seeded stream of random numbers (SplitMix64). Copying it copies the stream.
type Rand struct{ state uint64 }

const goldenGamma = 0x9e3779b97f4a7c15

// NewRand returns one of a seed's independent streams.
func NewRand(seed, stream uint64) Rand { return Rand{scramble(scramble(seed+goldenGamma) + stream)} }

// Uint64 returns the next 64 bits.
func (r *Rand) Uint64() uint64 {
	r.state += goldenGamma
	return scramble(r.state)
}

// Peek returns what Uint64 would, without advancing the stream. Add it to the world's hash.
func (r *Rand) Peek() uint64 { return scramble(r.state + goldenGamma) }

// Below returns a whole number from 0 to n-1, for n up to 2³².
func (r *Rand) Below(n int) int { return int((r.Uint64() >> 32) * uint64(n) >> 32) }

// Between returns a number from low to high.
func (r *Rand) Between(low, high float32) float32 {
	share := float32(int32(r.Uint64()>>40)) / (1 << 24)
	return low + float32(share*(high-low))
}

// Direction returns a random unit vector.
func (r *Rand) Direction() (x, y float32) {
	y, x = SinCos(r.Between(-math.Pi, math.Pi))
	return x, y
}

func scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Hash is a running hash of a world's numbers, in which their order matters. The zero value is ready to use.
type Hash uint64

// Add mixes whole numbers into the hash.
func (h *Hash) Add(values ...uint64) {
	for _, v := range values {
		*h = Hash(scramble(uint64(*h) + goldenGamma ^ v))
	}
}

// AddFloats mixes the exact bits of values into the hash.
func (h *Hash) AddFloats(values ...float32) {
	for _, v := range values {
		h.Add(uint64(math.Float32bits(v)))
	}
}
