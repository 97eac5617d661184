package asm

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/morula-engine/morula/internal/kernel/kerneltest"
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
	if err := Use("cgo"); !slices.Contains(Backends(), "cgo") && (err == nil || !strings.Contains(err.Error(), "-tags cgokernels")) {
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
	f, list := kerneltest.NewField(300), Circles{}
	kerneltest.ExpectNoAllocation(t, func() {
		Advance(f.X, f.Y, f.DirX, f.DirY, 1)
		view := Bounds(f.X, f.Y, f.R)
		Cull(f.Hits, 0, f.X, f.Y, f.R, view)
		CullBoxes(f.Hits, 0, f.X, f.Y, f.X, f.Y, view)
		CullMasks(make([]uint32, 1), []uint16{1}, f.X, f.Y, f.R, view)
		Overlap(f.Hits, 0, f.X, f.Y, f.R, 0, 0, 50)
		list.Truncate(0)
		list.Select(0, f.X, f.Y, f.R, view)
	})
}
