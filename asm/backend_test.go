package asm

import (
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestUse(t *testing.T) {
	atStart := Active()
	for _, name := range Backends() {
		if err := Use(name); err != nil || Active() != name {
			t.Errorf("Use(%q) gives %v, and %s is active", name, err, Active())
		}
	}
	if err := Use("auto"); err != nil || Active() != atStart {
		t.Errorf("auto gives %v and %s, want %s", err, Active(), atStart)
	}
	if err := Use("mmx"); err == nil || !strings.Contains(err.Error(), "choose auto, go") || Active() != atStart {
		t.Errorf("an unknown name gives %v, and %s is active", err, Active())
	}
	if err := Use("cgo"); !hasCgo() && (err == nil || !strings.Contains(err.Error(), "-tags cgokernels")) {
		t.Errorf("cgo gives %v in a build without it", err)
	}
	_ = Use("auto")
}

// Without this, a run on arm64 could pass by comparing the twins with themselves.
func TestArm64HasNeon(t *testing.T) {
	if got := slices.Contains(Backends(), "neon"); got != (runtime.GOARCH == "arm64") {
		t.Errorf("the back ends on %s are %v", runtime.GOARCH, Backends())
	}
}

func TestNoKernelAllocates(t *testing.T) {
	defer func(was backend) { active = was }(active)
	f, list := newField(300), Circles{}
	x, y, r := f.X[:cap(f.X)], f.Y[:cap(f.Y)], f.R[:cap(f.R)]
	for _, active = range available() {
		allocations := testing.AllocsPerRun(3, func() {
			Advance(f.X, f.Y, f.DirX, f.DirY, 1)
			Steer(f.X, f.Y, f.R, 0, 0, 1, -0.5)
			Tick(&f.Flight, 0, f.n, &TickRules{HalfWidth: f.side, HalfHeight: f.side})
			Weigh(f.X, f.Y, f.R)
			view := Bounds(f.X, f.Y, f.R)
			Cull(f.hits, 0, f.X, f.Y, f.R, view)
			CullBoxes(f.hits, 0, f.X, f.Y, f.X, f.Y, view)
			CullMasks(make([]uint32, 1), []uint16{1}, f.X, f.Y, f.R, view)
			Overlap(f.hits, 0, f.X, f.Y, f.R, 0, 0, 50)
			list.Truncate(0)
			list.Select(0, f.X, f.Y, f.R, view)
			CoverLater(f.pairs, f.X, f.Y, f.R, 0, 0)
			Separate(x, y, r, []Turn{{0, 0, 300}}, MaxMeetings)
		})
		if allocations != 0 {
			t.Errorf("%v: %v allocations", active, allocations)
		}
	}
}
