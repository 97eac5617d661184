package replay

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/morula-engine/morula/core"
)

// tally is a game whose hash covers every bit of every change.
type tally struct {
	core.Game
	hash   core.Hash
	joined core.PlayerID
}

func (g *tally) Join() core.PlayerID    { g.joined++; return g.joined }
func (g *tally) Leave(id core.PlayerID) { g.hash.Add(uint64(id)) }
func (g *tally) Step(dtMs float64)      { g.hash.Add(math.Float64bits(dtMs)) }
func (g *tally) Hash() uint64           { return uint64(g.hash) }
func (g *tally) Input(id core.PlayerID, in core.Input) {
	g.hash.Add(uint64(id), uint64(in.Held), uint64(in.Action), uint64(in.Arg))
	g.hash.AddFloats(in.X, in.Y)
}

func (g *tally) Command(c core.Command) (string, error) {
	g.hash.Add(uint64(len(c.Name)), uint64(c.Player), math.Float64bits(c.Value))
	return "", nil
}

func (g *tally) Tune(values core.Values) bool {
	g.hash.Add(math.Float64bits(values["MINIMAP_TPS"].(float64)))
	return true
}

func tallyGame() core.Definition {
	return core.Definition{Name: "tally", Version: 1, Commands: []core.CommandDef{{Name: "say \"é\"", TakesPlayer: true, Amount: "share"}}, New: func(c core.Config) core.Game {
		g := new(tally)
		g.hash.Add(c.Seed, math.Float64bits(c.Values["MINIMAP_TPS"].(float64)))
		return g
	}, Load: func(_ core.Config, data []byte) (core.Game, error) {
		if len(data) != 9 {
			return nil, errors.New("not a tally")
		}
		return &tally{hash: core.Hash(binary.LittleEndian.Uint64(data)), joined: core.PlayerID(data[8])}, nil
	}}
}

func (g *tally) Standings(rows []core.Standing) []core.Standing {
	for id := range g.joined {
		rows = append(rows, core.Standing{Player: id + 1})
	}
	return rows
}

func (g *tally) Save(dst []byte) []byte {
	return append(binary.LittleEndian.AppendUint64(dst, uint64(g.hash)), byte(g.joined))
}

func tallyHeader() Header {
	return Header{"tally", 1, "a/room", "default", core.Values{"MINIMAP_TPS": 0.1}, math.MaxUint64, time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC), nil}
}

// recordLog plays random bits, and some floats that are hard to print, and returns the log and the hash.
func recordLog(t testing.TB, steps int) (string, uint64) {
	var log strings.Builder
	h, random := tallyHeader(), core.NewRand(1, 0)
	w, world := NewWriter(&log, h), core.NewWorld(tallyGame(), h.Values, h.Seed, nil)
	world.Log = w.Log
	stays, leaves := world.Join(), world.Join()
	world.Input(leaves, core.Input{X: float32(math.Copysign(0, -1)), Y: math.Float32frombits(0x15ae43fd)})
	world.Leave(leaves)
	if _, err := world.Command(core.Command{Name: "say \"é\"", Player: stays, Value: 1.0 / 3}); err != nil || !world.Tune(core.Values{"MINIMAP_TPS": 2.0 / 3}) {
		t.Fatal("a change was refused:", err)
	}
	for range steps {
		bits := random.Uint64()
		world.Input(stays, core.Input{X: math.Float32frombits(uint32(bits) >> 2), Y: random.Between(-9, 9), Held: uint8(bits >> 32), Action: core.Action(bits >> 40), Arg: uint16(bits >> 48)})
		world.Step(50 + 1/float64(bits>>60+3))
		w.AfterStep(world)
	}
	if err := w.Close(world.Game().Hash()); err != nil {
		t.Fatal(err)
	}
	return log.String(), world.Game().Hash()
}

func verifyTally(log string) (LogReport, error) {
	return VerifyLog("log", strings.NewReader(log), tallyGame())
}

func TestALogSimulatesToTheSameHash(t *testing.T) {
	log, hash := recordLog(t, 1000)
	for _, log := range []string{log, strings.ReplaceAll(log, "\n", "\r\n")} {
		r, err := verifyTally(log)
		if err != nil || r.Hash != hash || r.Steps != 1000 || r.Joins != 2 || r.Inputs != 1001 || r.Checkpoints != 6 || r.Incomplete+r.NotSimulated != "" {
			t.Errorf("got %+v, %v, want the hash %d", r, err, hash)
		}
	}
}

func TestALogOfFormatVersionOneStillPlays(t *testing.T) {
	log, err := os.ReadFile("testdata/version-1.ndjson")
	if err != nil {
		t.Fatal(err)
	}
	if r, err := verifyTally(string(log)); err != nil || fmt.Sprint(r.Header) != fmt.Sprint(tallyHeader()) || r.Checkpoints != 1 || r.Incomplete+r.NotSimulated != "" {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestACutLogPlaysToItsLastWholeLine(t *testing.T) {
	log, _ := recordLog(t, 3)
	for length := strings.Index(log, "\n") + 1; length < len(log); length++ {
		whole := log[:strings.LastIndex(log[:length], "\n")]
		if r, err := verifyTally(log[:length]); err != nil || r.Incomplete == "" || r.Steps != strings.Count(whole, `"step"`) {
			t.Fatalf("cut at %d: %+v, %v", length, r, err)
		}
	}
}

func TestAlteringAnyDigitIsNoticed(t *testing.T) {
	log, _ := recordLog(t, 3)
	for i := range len(log) {
		if log[i] >= '0' && log[i] <= '9' {
			_, err := verifyTally(log[:i] + string(log[i]^1) + log[i+1:])
			if text := fmt.Sprint(err); !strings.Contains(text, "altered") && !strings.Contains(text, "has version 3 of the input log format") {
				t.Fatalf("altered after %s: %v", log[:i], err)
			}
		}
	}
	if _, err := verifyTally(log + "{\"step\":1}\n"); !strings.Contains(fmt.Sprint(err), "more after the end mark") {
		t.Errorf("added to: %v", err)
	}
}

func TestAnotherSimulationIsDescribedOrDiverges(t *testing.T) {
	log, _ := recordLog(t, 3)
	game := tallyGame()
	game.New = func(core.Config) core.Game { return new(tally) }
	if _, err := VerifyLog("log", strings.NewReader(log), game); !errors.Is(err, ErrDiverged) {
		t.Errorf("the same version gave %v", err)
	}
	game.Version++
	if r, err := VerifyLog("log", strings.NewReader(log), game); err != nil || r.Steps != 3 || !strings.Contains(r.NotSimulated, "needs version 1") {
		t.Errorf("another version gave %+v, %v", r, err)
	}
}

func TestLoggingAllocatesNothing(t *testing.T) {
	_, w := recordIn(NewFolder(t.TempDir(), 0), tallyGame())
	tick := func() {
		w.Log(core.Change{Kind: core.ChangeInput, Player: 1, Input: core.Input{X: 1.5, Y: -2}})
		w.checkpoint(7)
		w.spare <- <-w.spare // Waits for the writing goroutine, so that its share is counted.
		w.Log(core.Change{Kind: core.ChangeStep, DtMs: 50.25})
	}
	for range 3 {
		tick()
	}
	if allocations := testing.AllocsPerRun(200, tick); allocations != 0 || w.Close(0) != nil {
		t.Errorf("%v allocations a tick, and the error %v", allocations, w.Err())
	}
}

func TestAStuckDiskEndsTheLogAndNotTheWorld(t *testing.T) {
	in, stuck := io.Pipe()
	w := NewWriter(stuck, tallyHeader())
	for range 2 * maxEntries {
		w.Log(core.Change{Kind: core.ChangeStep, DtMs: 1})
	}
	go func() { stuck.CloseWithError(w.Close(0)) }()
	log, err := io.ReadAll(in)
	if lines := bytes.Count(log, []byte("\n")); !errors.Is(err, errTooSlow) || lines != maxEntries+3 || !bytes.Contains(log, []byte(`{"end":"the disk could not keep up"`)) {
		t.Errorf("%d lines, and the error %v", lines, err)
	}
}

func TestAFailedWriteIsReported(t *testing.T) {
	in, out := io.Pipe()
	in.Close()
	if err := NewWriter(out, tallyHeader()).Close(0); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestAFolderNeverOverwrites(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	for _, name := range []string{"a-room-20260102-030405.ndjson.zst", "a-room-20260102-030405_2.ndjson.zst"} {
		h := tallyHeader()
		w, err := NewFolder(dir, 0).Record(tallyGame(), core.NewWorld(tallyGame(), h.Values, h.Seed, nil), h, true)
		if err != nil || w.Abort() != nil {
			t.Fatal(err)
		}
		log, _ := os.ReadFile(filepath.Join(dir, name))
		if r, err := verifyTally(string(log)); err != nil || r.Incomplete != "the room failed" {
			t.Errorf("%s: %+v, %v", name, r, err)
		}
	}
}

func FuzzVerifyLog(f *testing.F) {
	log, _ := recordLog(f, 2)
	f.Add(log)
	f.Add(fileMark + string(newCompressor().appendFrames(nil, []byte(log))))
	f.Add(strings.Replace(log, `"values"`, `"save":"`+base64.StdEncoding.EncodeToString(core.NewWorld(tallyGame(), tallyHeader().Values, 1, nil).Save(nil))+`","values"`, 1))
	f.Fuzz(func(t *testing.T, log string) {
		r, err := verifyTally(log)
		if err != nil && !strings.HasPrefix(err.Error(), "log") || r.Steps+r.Inputs+r.Joins > expansionSlack+maxExpansion*len(log) {
			t.Fatalf("got %+v, %v", r, err)
		}
	})
}
