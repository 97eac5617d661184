package kit

import (
	"math"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

func TestAnglesTurnTheShortWay(t *testing.T) {
	for _, c := range []struct {
		from, goal, want Angle
	}{{10, 4090, 4090}, {10, 4000, 4086}, {4090, 100, 14}, {500, 510, 510}, {500, 100, 480}} {
		if got := c.from.Toward(c.goal, 20); got != c.want {
			t.Errorf("%d toward %d is %d, want %d", c.from, c.goal, got, c.want)
		}
	}
	if got := AngleOf(0, -1); got != FullTurn*3/4 {
		t.Errorf("up is %d", got)
	}
}

// Each test of a path is held against walking along it.
func TestPathsAgreeWithWalking(t *testing.T) {
	const strides = 2000
	rand := core.NewRand(1, 0)
	diamond := Polygon{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}.Place(nil, 0, 0, 30, 0)
	targets := map[string]struct {
		hit     func(Path) float32
		outside func(x, y float64) float64
	}{
		"circle": {
			func(p Path) float32 {
				return Path{p.X, p.Y, p.DX + 70, p.DY - 20}.HitsCircle(Path{DX: 70, DY: -20}, 30)
			},
			func(x, y float64) float64 { return math.Hypot(x, y) - 30 },
		},
		"box": {
			func(p Path) float32 { return p.HitsBox(asm.BoxAround(0, 0, 40, 10)) },
			func(x, y float64) float64 { return max(math.Abs(x)-40, math.Abs(y)-10) },
		},
		"polygon": {
			func(p Path) float32 { return p.HitsPolygon(diamond) },
			func(x, y float64) float64 { return math.Abs(x) + math.Abs(y) - 30 },
		},
	}
	for name, target := range targets {
		hits := 0
		for i := range 600 {
			p := Path{rand.Between(-90, 90), rand.Between(-90, 90), rand.Between(-200, 200), rand.Between(-200, 200)}
			if i%5 == 0 {
				p.DY = 0
			}
			outsideAt := func(share float32) float64 {
				x, y := p.At(share)
				return target.outside(float64(x), float64(y))
			}
			when := target.hit(p)
			for share := float32(0); share < min(when, 1); share += 1.0 / strides {
				if outsideAt(share) < -0.01 {
					t.Fatalf("%s: %+v is inside at %v, before the hit at %v", name, p, share, when)
				}
			}
			if when != Miss {
				if hits++; when < 0 || when > 1 || outsideAt(when) > 0.01 {
					t.Fatalf("%s: %+v is outside at its hit, %v", name, p, when)
				}
			}
		}
		if hits < 30 {
			t.Errorf("%s was hit only %d times", name, hits)
		}
	}
}

func TestPolygonsOverlapOnlyWhereTheyShareAPoint(t *testing.T) {
	square := Polygon{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}
	bar := Polygon{{9, 0.1}, {-9, 0.1}, {-9, -0.1}, {9, -0.1}}
	for name, c := range map[string]struct {
		other Polygon
		want  bool
	}{
		"a corner pokes in":           {square.Place(nil, 2.3, 0, 1, math.Pi/4), true},
		"only the other's edge parts": {square.Place(nil, 1.8, 1.8, 1, math.Pi/4), false},
		"crossing with no corner in":  {bar, true},
		"inside":                      {square.Place(nil, 0, 0, 0.1, 1), true},
	} {
		if square.Overlaps(c.other) != c.want || c.other.Overlaps(square) != c.want {
			t.Errorf("%s: want %v", name, c.want)
		}
	}
}
