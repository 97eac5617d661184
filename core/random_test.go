package core

import (
	"math"
	"testing"
)

func TestRandIsSplitMix64(t *testing.T) {
	var random Rand
	if first, second := random.Uint64(), random.Uint64(); first != 0xe220a8397b1dcdaf || second != 0x6e789e6aa1b965f4 {
		t.Errorf("got %#x and %#x", first, second)
	}
}

func TestSeedsAndStreamsDiffer(t *testing.T) {
	seen := map[uint64]bool{}
	for i := range uint64(400) {
		random := NewRand(i/20, i%20)
		for range 10 {
			seen[random.Uint64()] = true
		}
	}
	if len(seen) != 4000 {
		t.Errorf("only %d of 4000 numbers differ", len(seen))
	}
}

func TestDrawsAreEvenAndInRange(t *testing.T) {
	const bins, each = 8, 2000
	random := NewRand(0, 0)
	for name, bin := range map[string]func() int{
		"Below":   func() int { return random.Below(bins) },
		"Between": func() int { return int(math.Floor(float64(random.Between(-3, bins-3)))) + 3 },
		"Direction": func() int {
			x, y := random.Direction()
			return int((math.Atan2(float64(y), float64(x))/math.Pi + 1) * bins / 2)
		},
	} {
		var counts [bins]int
		for range bins * each {
			counts[bin()]++
		}
		for _, count := range counts {
			if count < each*0.9 || count > each*1.1 {
				t.Errorf("%s fills its bins with %v", name, counts)
			}
		}
	}
}

func TestHashSeesOrderZerosAndSigns(t *testing.T) {
	seen := map[Hash]bool{}
	for _, values := range [][]float32{{}, {0}, {0, 0}, {float32(math.Copysign(0, -1))}, {1, 2}, {2, 1}} {
		var hash Hash
		if hash.AddFloats(values...); seen[hash] {
			t.Errorf("%v has the hash of another list", values)
		}
		seen[hash] = true
	}
}
