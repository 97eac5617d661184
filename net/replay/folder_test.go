package replay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/morula-engine/morula/core"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// playFor steps a world 20 times a second, with noisy inputs. It must run in a synctest bubble.
func playFor(d time.Duration, world *core.World, w *Writer) {
	random := core.NewRand(world.Game().Hash(), 0)
	for range d / (50 * time.Millisecond) {
		for range 10 {
			world.Input(1, core.Input{X: random.Between(-9000, 9000), Y: random.Between(-9000, 9000)})
		}
		world.Step(50)
		w.AfterStep(world)
		time.Sleep(50 * time.Millisecond)
	}
}

func logsIn(dir string) []string { return must(filepath.Glob(filepath.Join(dir, "a-room-*"))) }

func bytesIn(dir string) (used int64) {
	for _, path := range logsIn(dir) {
		used += must(os.Stat(path)).Size()
	}
	return used
}

func verifyFile(path string, game core.Definition) (LogReport, error) {
	return VerifyLog(path, bytes.NewReader(must(os.ReadFile(path))), game)
}

func recordIn(folder *Folder, game core.Definition) (*core.World, *Writer) {
	h := tallyHeader()
	h.Started = time.Now()
	world := core.NewWorld(game, h.Values, h.Seed, nil)
	w := must(folder.Record(game, world, h, true))
	world.Join()
	return world, w
}

func TestAFolderKeepsTheNewestPartsAndDeletesOnlyItsOwn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const limit = 100_000
		dir, big := t.TempDir(), strings.Repeat("x", limit)
		others := map[string]string{
			"notes.txt": big, "kept.ndjson.zst": fileMark + big, "ffa-20200102-030405.ndjson": big, "ffa-20200102-030405.ndjson.zst": frameMagic + big,
		}
		for name, text := range others {
			must(0, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		}
		must(0, os.Symlink("kept.ndjson.zst", filepath.Join(dir, "link-20200102-030405.ndjson.zst")))
		world, w := recordIn(NewFolder(dir, limit), tallyGame())
		world.Tune(core.Values{"MINIMAP_TPS": 0.5})
		for range 90 {
			playFor(time.Second, world, w)
			synctest.Wait()
			if used := bytesIn(dir); used > limit {
				t.Fatalf("the logs take %d bytes", used)
			}
		}
		must(0, w.Close(world.Game().Hash()))
		parts := logsIn(dir)
		for i, path := range parts {
			r, err := verifyFile(path, tallyGame())
			last := i == len(parts)-1
			if err != nil || r.Save == nil || r.Values["MINIMAP_TPS"] != 0.5 || r.Incomplete+r.NotSimulated != "" || r.Continued == last || last && r.Hash != world.Game().Hash() {
				t.Errorf("%s: %+v, %v", path, r, err)
			}
		}
		if all := must(os.ReadDir(dir)); len(parts) < 3 || len(all) != len(parts)+len(others)+1 {
			t.Errorf("the folder has %v", all)
		}
	})
}

func TestManyLogsShareTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const limit = 400_000
		dir := t.TempDir()
		folder := NewFolder(dir, limit)
		var rooms sync.WaitGroup
		for range 8 {
			rooms.Go(func() {
				world, w := recordIn(folder, tallyGame())
				playFor(40*time.Second, world, w)
				if err := w.Close(world.Game().Hash()); err != nil {
					t.Error(err)
				}
			})
		}
		rooms.Wait()
		if used := bytesIn(dir); used > limit || used < limit/2 {
			t.Errorf("the logs take %d bytes", used)
		}
	})
}

func TestALogThatCannotBeCutEndsAtTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir, game := t.TempDir(), tallyGame()
		game.Load = nil
		world, w := recordIn(NewFolder(dir, 20_000), game)
		playFor(20*time.Second, world, w)
		if err := w.Abort(); !strings.Contains(fmt.Sprint(err), "fill the limit") {
			t.Errorf("got %v", err)
		}
		if r, err := verifyFile(logsIn(dir)[0], game); err != nil || r.Steps < 100 || r.Incomplete == "" {
			t.Errorf("got %+v, %v", r, err)
		}
	})
}

func TestACrashLosesAtMostASecondAndTheRestPlays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		world, w := recordIn(NewFolder(dir, 0), tallyGame())
		defer func() { must(0, w.Abort()) }()
		playFor(3900*time.Millisecond, world, w)
		synctest.Wait()
		file := string(must(os.ReadFile(logsIn(dir)[0])))
		if r, err := verifyTally(file); err != nil || r.DurationMs < 2900 || r.Incomplete == "" {
			t.Errorf("got %+v, %v", r, err)
		}
		for length := len(file) - 1; length > len(file)/2; length -= 97 {
			if r, err := verifyTally(file[:length]); err != nil || r.Steps < 20 {
				t.Fatalf("cut at %d: %+v, %v", length, r, err)
			}
		}
		damaged := []byte(file)
		damaged[len(file)/2] ^= 1
		if _, err := verifyTally(string(damaged)); !strings.Contains(fmt.Sprint(err), "altered or damaged") {
			t.Errorf("a damaged file gave %v", err)
		}
	})
}

func TestABombIsRefusedButAMonotonousLogIsNot(t *testing.T) {
	log, _ := recordLog(t, 0)
	header, _, _ := strings.Cut(log, "\n")
	for _, filler := range []string{"\n", "{\"step\":1}\n", "{"} {
		text := []byte(header + "\n" + strings.Repeat(filler, 4<<20/len(filler)))
		if _, err := verifyTally(string(must(zstd.NewWriter(nil)).EncodeAll(text, nil))); !errors.Is(err, errBomb) && !strings.Contains(fmt.Sprint(err), "longer than any") {
			t.Errorf("a bomb of %q gave %v", filler, err)
		}
		in, _ := decompressed(bytes.NewReader(newCompressor().appendFrames(nil, text)))
		if got, err := io.ReadAll(in); err != nil || !bytes.Equal(got, text) {
			t.Errorf("our own file of %q gave %v", filler, err)
		}
	}
}

// register keeps who has joined, and its hash depends on who has been there before.
type register struct {
	tally
	Guests []string
}

func (g *register) Identify(_ core.PlayerID, who core.Identity) {
	g.hash.Add(uint64(slices.Index(g.Guests, who.Guest)))
	g.Guests = append(g.Guests, who.Guest)
}

func (g *register) Save(dst []byte) []byte {
	return append(g.tally.Save(dst), must(json.Marshal(g.Guests))...)
}

type discreetRegister struct{ *register }

func (g discreetRegister) Anonymize(pseudonym func(string) string) {
	for i, guest := range g.Guests {
		g.Guests[i] = pseudonym(guest)
	}
}

func TestASaveInALogNamesNobody(t *testing.T) {
	game, dir, h := tallyGame(), t.TempDir(), tallyHeader()
	game.New = func(core.Config) core.Game { return new(register) }
	if _, err := NewFolder(dir, 0).Record(game, core.NewWorld(game, h.Values, 0, nil), h, false); !strings.Contains(fmt.Sprint(err), "Anonymize") {
		t.Errorf("a game that cannot anonymize its save gave %v", err)
	}

	game.New = func(core.Config) core.Game { return discreetRegister{new(register)} }
	game.Load = func(c core.Config, data []byte) (core.Game, error) {
		g := &register{tally: *must(tallyGame().Load(c, data[:9])).(*tally)}
		return discreetRegister{g}, json.Unmarshal(data[9:], &g.Guests)
	}
	world := core.NewWorld(game, h.Values, 0, nil)
	world.JoinAs(core.Identity{Guest: "guest-one"})
	w := must(NewFolder(dir, 0).Record(game, world, h, false))
	world.JoinAs(core.Identity{Guest: "guest-one"})
	must(0, w.Close(world.Game().Hash()))
	r, err := verifyFile(logsIn(dir)[0], game)
	if err != nil || r.Matched != 2 || r.Save == nil || bytes.Contains(r.Save, []byte("guest-one")) {
		t.Errorf("got %+v, %v", r, err)
	}
	if !bytes.Contains(world.Save(nil), []byte("guest-one")) {
		t.Error("the live world was anonymized")
	}
}
