package core

import (
	"math"
	"testing"
)

func TestMathsAgreeWithTheStandardLibrary(t *testing.T) {
	near := func(name string, got float32, want, scale float64, arguments ...float32) {
		if !(math.Abs(float64(got)-want) <= 3e-7*scale) {
			t.Fatalf("%s%v is %v, want %v", name, arguments, got, want)
		}
	}
	random := NewRand(1, 0)
	for range 20_000 {
		reach := float32(math.Pow10(random.Below(11) - 3))
		x, y := random.Between(-reach, reach), random.Between(-reach, reach)
		sin, cos := SinCos(x)
		near("sin", sin, math.Sin(float64(x)), 1, x)
		near("cos", cos, math.Cos(float64(x)), 1, x)
		near("Atan2", Atan2(y, x), math.Atan2(float64(y), float64(x)), 1, y, x)
		length := math.Hypot(float64(x), float64(y))
		near("Length", Length(x, y), length, length, x, y)
		base, power := float32(length), random.Between(-3, 3)
		want := math.Pow(float64(base), float64(power))
		near("Pow", Pow(base, power), want, want, base, power)
	}
}

func TestMathsAtTheirEdges(t *testing.T) {
	sin, cos := SinCos(0)
	for name, c := range map[string][2]float32{
		"sin 0": {sin, 0}, "cos 0": {cos, 1}, "no direction": {Atan2(0, 0), 0}, "left": {Atan2(0, -1), math.Pi}, "up": {Atan2(-1, 0), -math.Pi / 2},
		"power 0": {Pow(7, 0), 1}, "too high": {Clamp(3, 1, 2), 2}, "too low": {Clamp(0, 1, 2), 1}, "crossed bounds": {Clamp(0, 2, 1), 2},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
}

// Every world's hash, and so every input log, rests on these bits.
func TestMathsGiveTheSameBitsEverywhere(t *testing.T) {
	var hash Hash
	random := NewRand(2, 3)
	for range 10_000 {
		x, y := random.Direction()
		size := random.Between(1, 5000)
		hash.AddFloats(x, y, Atan2(y, x), Pow(size, x), Length(size, y), Dot(x, y, size, size))
	}
	if hash != 0x639403b18a2108ca {
		t.Errorf("the hash is %#x", uint64(hash))
	}
}
