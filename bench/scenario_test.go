package bench

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/morula-engine/morula/internal/jsonfile"
)

// expectation bounds measures of one player's cells, or of one kind's, after a tick.
type expectation struct {
	Tick                                      int
	Of                                        any
	Count, Mass, X, Y, Spread, Width, Biggest []float64
}

func (e expectation) ranges() map[string][]float64 {
	return map[string][]float64{"count": e.Count, "mass": e.Mass, "x": e.X, "y": e.Y, "spread": e.Spread, "width": e.Width, "biggest": e.Biggest}
}

func (e expectation) measure(cells []scenarioCell) map[string]float64 {
	var count, mass, biggest, x, y, xx, yy, xy float64
	for _, c := range cells {
		if e.Of == c.Kind || c.Kind == "player" && e.Of == float64(c.Player) {
			cx, cy, m := float64(c.X), float64(c.Y), float64(c.R)*float64(c.R)/100
			count, mass, biggest = count+1, mass+m, max(biggest, float64(c.R))
			x, y, xx, yy, xy = x+m*cx, y+m*cy, xx+m*cx*cx, yy+m*cy*cy, xy+m*cx*cy
		}
	}
	x, y = x/mass, y/mass
	xx, yy, xy = xx/mass-x*x, yy/mass-y*y, xy/mass-x*y
	narrowest := (xx + yy - math.Hypot(xx-yy, 2*xy)) / 2
	return map[string]float64{
		"count": count, "mass": mass, "x": x, "y": y, "biggest": biggest,
		"spread": math.Sqrt(max(xx+yy, 0)), "width": math.Sqrt(max(narrowest, 0)),
	}
}

// The scenarios' ranges were measured on OgarX, and hold for the median of five seeds.
func TestScenarios(t *testing.T) {
	files, _ := filepath.Glob("testdata/scenarios/*.json")
	if len(files) == 0 {
		t.Fatal("there are no scenarios")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			var s struct{ Expect []expectation }
			text, _ := os.ReadFile(file)
			if err := json.Unmarshal(text, &s); err != nil || len(s.Expect) == 0 {
				t.Fatal("it expects nothing:", err)
			}
			var runs [5][]string
			for i := range runs {
				var out strings.Builder
				if err := Sim(&out, file, uint64(i+1)); err != nil {
					t.Fatal(err)
				}
				runs[i] = strings.Split(out.String(), "\n")
			}
			for _, e := range s.Expect {
				e.check(t, runs[:])
			}
		})
	}
}

func (e expectation) check(t *testing.T, runs [][]string) {
	measured := map[string][]float64{}
	for _, lines := range runs {
		var line simLine
		if err := json.Unmarshal([]byte(lines[e.Tick-1]), &line); err != nil || line.Tick != e.Tick {
			t.Fatalf("line %d is of tick %d: %v", e.Tick, line.Tick, err)
		}
		for name, value := range e.measure(line.Cells) {
			measured[name] = append(measured[name], value)
		}
	}
	for name, want := range e.ranges() {
		median := slices.Sorted(slices.Values(measured[name]))[len(runs)/2]
		if holds := want == nil || median >= want[0] && median <= want[1]; !holds {
			t.Errorf("tick %d, %v: %s is %.1f, want %v", e.Tick, e.Of, name, median, want)
		}
	}
}

func writeTemporary(t *testing.T, text string) string {
	file := filepath.Join(t.TempDir(), "input.json")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func wantBadInput(t *testing.T, err error, want string) {
	t.Helper()
	if text := fmt.Sprint(err); !errors.Is(err, ErrInput) || !strings.Contains(text, "input.json") || !strings.Contains(text, want) {
		t.Errorf("got %v, want the file's name and %q", err, want)
	}
}

func TestABadScenarioNamesItsFault(t *testing.T) {
	for want, text := range map[string]string{
		"ticks is 0":           `{}`,
		"tick_ms is 900":       `{"ticks":1,"tick_ms":900}`,
		`no mode "chess"`:      `{"ticks":1,"mode":"chess"}`,
		"MAP_HW is 1":          `{"ticks":1,"settings":{"MAP_HW":1}}`,
		`kind is "egg"`:        `{"ticks":1,"cells":[{"kind":"egg","r":5}]}`,
		"either a player":      `{"ticks":1,"cells":[{"r":5}]}`,
		"r must be":            `{"ticks":1,"cells":[{"player":1}]}`,
		"player 2 has no cell": `{"ticks":1,"inputs":[{"tick":1,"player":2}]}`,
		"tikcs":                `{"tikcs":1}`,
	} {
		wantBadInput(t, Sim(io.Discard, writeTemporary(t, text), 1), want)
	}
}

func FuzzScenario(f *testing.F) {
	for _, name := range []string{"pop", "dead", "line-lock"} {
		text, _ := os.ReadFile("testdata/scenarios/" + name + ".json")
		f.Add(bytes.Join(bytes.Fields(text), nil))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var s scenario
		if jsonfile.Unmarshal("fuzz", text, &s) != nil {
			return
		}
		if play, err := s.start(1); err == nil {
			for tick := 1; tick <= 3; tick++ {
				if _, err := json.Marshal(play.tick(tick)); err != nil {
					t.Fatal("a cell is not finite:", err)
				}
			}
		}
	})
}
