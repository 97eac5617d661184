package quadtree

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/internal/kernel/kerneltest"
)

const seeds = 60

func area() asm.Box { return asm.BoxAround(0, 0, 1000, 600) }

// scatter draws circles that are spread out, on one line, on one spot or off the map, and mostly small.
func scatter(r *rand.Rand) (c asm.Circles) {
	spreads := []float32{0, 1, 1000, 3000}
	spreadX, spreadY := spreads[r.IntN(4)], spreads[r.IntN(4)]
	for tag := range r.IntN(1 << r.IntN(11)) {
		c.Append(spreadX*(2*r.Float32()-1), spreadY*(2*r.Float32()-1), float32(r.IntN(1<<r.IntN(9))), int32(tag))
	}
	return c
}

func drawBox(r *rand.Rand) asm.Box {
	return asm.BoxAround(float32(r.NormFloat64()*500), float32(r.NormFloat64()*500), float32(r.IntN(1<<r.IntN(12))), float32(r.IntN(1<<r.IntN(12))))
}

// matchBruteForce holds queries to a scan of all the circles. Those with a negative tag are absent.
func matchBruteForce(t *testing.T, seed uint64, all asm.Circles, query func(*asm.Circles, asm.Box)) {
	t.Helper()
	r := rand.New(rand.NewPCG(seed, 1))
	for range 30 {
		box, want := drawBox(r), []int32{-1}
		for i, tag := range all.Tag {
			if tag >= 0 && asm.BoxAround(all.X[i], all.Y[i], all.R[i], all.R[i]).Touches(box) {
				want = append(want, tag)
			}
		}
		var found asm.Circles
		found.Append(0, 0, 0, -1)
		query(&found, box)
		if got := slices.Sorted(slices.Values(found.Tag)); !slices.Equal(got, want) {
			t.Fatalf("seed %d: %v holds %v, want %v", seed, box, got, want)
		}
		for i, tag := range found.Tag {
			if tag >= 0 && (found.X[i] != all.X[tag] || found.Y[i] != all.Y[tag] || found.R[i] != all.R[tag]) {
				t.Fatalf("seed %d: circle %d came back changed", seed, tag)
			}
		}
	}
}

func fill(tree *Tree, all asm.Circles) {
	tree.Clear()
	for i, tag := range all.Tag {
		tree.Add(all.X[i], all.Y[i], all.R[i], tag)
	}
	tree.Build()
}

func TestATreeFindsWhatBruteForceDoes(t *testing.T) {
	for seed := range uint64(seeds) {
		r := rand.New(rand.NewPCG(seed, 0))
		tree := New(r.IntN(100), r.IntN(30), r.IntN(2*MaxDepth))
		matchBruteForce(t, seed, asm.Circles{}, tree.Query)
		for range 2 {
			all := scatter(r)
			fill(tree, all)
			matchBruteForce(t, seed, all, tree.Query)
		}
	}
}

func TestAGridFindsWhatBruteForceDoes(t *testing.T) {
	for seed := range uint64(seeds) {
		r := rand.New(rand.NewPCG(seed, 0))
		all, expected := scatter(r), r.IntN(5000)
		grid, twin := NewGrid(area(), expected), NewGrid(area(), expected)
		for i, tag := range all.Tag {
			grid.Add(all.X[i], all.Y[i], all.R[i], tag)
		}
		for i := 0; i < all.Len(); i += 3 {
			if !grid.Remove(all.X[i], all.Y[i], all.Tag[i]) || grid.Remove(all.X[i], all.Y[i], all.Tag[i]) {
				t.Fatalf("seed %d: circle %d was not there exactly once", seed, i)
			}
			all.Tag[i] = -1
		}
		twin.Add(0, 0, 1, 9999)
		if twin.CopyFrom(grid); twin.Len() != all.Len()*2/3 {
			t.Fatalf("seed %d: %d of %d are left", seed, twin.Len(), all.Len())
		}
		matchBruteForce(t, seed, all, grid.Query)
		matchBruteForce(t, seed, all, twin.Query)
	}
}

func TestTilesCoverEveryPointInABox(t *testing.T) {
	var tiles Tiles
	for seed := range uint64(seeds) {
		r := rand.New(rand.NewPCG(seed, 0))
		all := scatter(r)
		clear(all.R)
		for i := 0; i < all.Len(); i += 5 {
			all.X[i] = float32(math.NaN())
		}
		order := tiles.Sort(nil, all.X, all.Y, area(), float32(r.IntN(200)))
		if len(order) != all.Len()*4/5 {
			t.Fatalf("seed %d: %d of %d points were sorted", seed, len(order), all.Len())
		}
		matchBruteForce(t, seed, all, func(found *asm.Circles, box asm.Box) {
			cover := tiles.Range(box)
			for row := cover.FirstRow; row <= cover.LastRow; row++ {
				from, to := tiles.Run(cover, row)
				for _, i := range order[from:to] {
					found.Select(i, all.X[i:i+1], all.Y[i:], all.R[i:], box)
				}
			}
		})
	}
}

func TestNothingAllocatesAfterWarmingUp(t *testing.T) {
	var all, found asm.Circles
	r := rand.New(rand.NewPCG(1, 0))
	for all.Len() < 300 {
		all = scatter(r)
	}
	var tiles Tiles
	var order []int32
	tree, grid := New(0, 4, MaxDepth), NewGrid(area(), 100)
	if allocations := testing.AllocsPerRun(4, func() {
		found.Truncate(0)
		fill(tree, all)
		tree.Query(&found, area())
		for i, tag := range all.Tag {
			grid.Add(all.X[i], all.Y[i], all.R[i], tag)
		}
		grid.Query(&found, area())
		for i, tag := range all.Tag {
			grid.Remove(all.X[i], all.Y[i], tag)
		}
		order = tiles.Sort(order, all.X, all.Y, area(), 1)
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestCirclesThatGatherInAGridDoNotAllocate(t *testing.T) {
	const count = 5000
	grids, corner := []*Grid{NewGrid(area(), count), NewGrid(area(), count)}, area()
	if allocations := testing.AllocsPerRun(1, func() { // The first run is not counted.
		for tag := range int32(count) {
			grids[0].Add(corner.MinX, corner.MinY, 1, tag)
		}
		grids = grids[1:]
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestALooseGridFindsWhatBruteForceDoes(t *testing.T) {
	var loose Loose
	for seed := range uint64(2 * seeds) {
		all := scatter(rand.New(rand.NewPCG(seed, 0)))
		loose.Clear()
		for i, tag := range all.Tag {
			if i%7 == 0 {
				all.X[i], all.R[i] = gap(), gap()
			}
			loose.Added.Append(all.X[i], all.Y[i], all.R[i], tag)
		}
		matchBruteForce(t, seed, all, loose.Query)
		loose.Build(area())
		matchBruteForce(t, seed, all, loose.Query)
	}
}

func TestEveryBackEndFindsTheSameSquares(t *testing.T) {
	var tiles Tiles
	tiles.lattice = newLattice(asm.BoxAround(0, 0, 15, 10), 50, 0)
	kerneltest.Check(t, func(c *kerneltest.Trial) {
		x, y, r := c.Circles()
		var covers Covers
		tiles.Cover(&covers, x, y, r, 0.5)
		squares := kerneltest.Buffer[int32](c, len(x))
		tiles.squaresOf(squares, x, y, -1)
		c.RecordInts(slices.Concat(squares, covers.First, covers.Last, covers.Width)...)
		for i, first := range covers.First {
			half := float32(r[i] * 0.5)
			want := tiles.Range(asm.BoxAround(x[i], y[i], half, half))
			if first != want.FirstRow*tiles.columns+want.left || covers.Last[i] != want.LastRow*tiles.columns+want.left || covers.Width[i] != want.right-want.left+1 {
				t.Fatalf("%v: circle %d has another cover than %+v", c, i, want)
			}
		}
	})
}
