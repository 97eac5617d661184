package gametest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

// fixture is a saved world that every later version of its game must load.
type fixture struct {
	// Version is the Definition.Version that saved it.
	Version int `json:"version"`
	// Hash is the world's when it is loaded, and LaterHash after fixtureSteps more.
	Hash      uint64      `json:"hash,string"`
	LaterHash uint64      `json:"laterHash,string"`
	Settings  core.Values `json:"settings"`
	World     []byte      `json:"world"`
}

const fixtureSteps = 150

// loadsFixtures loads each world in Case.Saves on each kernel back end.
func (c Case) loadsFixtures(t *testing.T) {
	if os.Getenv("UPDATE_GOLDEN") != "" {
		c.addFixture(t)
	}
	paths := c.fixturePaths(t)
	if len(paths) == 0 {
		t.Fatalf("%s has no saved world: to add one, run the test with UPDATE_GOLDEN=1", c.Saves)
	}
	active := asm.Active()
	t.Cleanup(func() { _ = asm.Use(active) })
	for _, path := range paths {
		f := readFixture(t, path)
		for _, name := range asm.Backends() {
			if err := asm.Use(name); err != nil {
				t.Fatal(err)
			}
			// Under other rules, the world need only load and play on.
			if hash, later := c.playFixture(t, f); f.Version == c.Definition.Version && (hash != f.Hash || later != f.LaterHash) {
				t.Errorf("with the %s kernels, %s has the hash %d and reaches %d, want %d and %d", name, path, hash, later, f.Hash, f.LaterHash)
			}
		}
	}
}

func (c Case) fixturePaths(t *testing.T) []string {
	paths, err := filepath.Glob(filepath.Join(c.Saves, "*.json"))
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func readFixture(t *testing.T, path string) (f fixture) {
	text, err := os.ReadFile(filepath.Clean(path))
	if err == nil {
		err = json.Unmarshal(text, &f)
	}
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return f
}

func (c Case) playFixture(t *testing.T, f fixture) (hash, later uint64) {
	values, err := c.Definition.Resolve("", f.Settings)
	if err != nil {
		t.Fatal(err)
	}
	world, err := core.LoadWorld(c.Definition, values, f.World, nil)
	if err != nil {
		t.Fatalf("a world that was saved earlier does not load: %v", err)
	}
	hash = world.Game().Hash()
	return hash, c.resume(world, values).play(t, fixtureSteps)
}

// addFixture adds a file, unless one has what it would hold. It never changes a file.
func (c Case) addFixture(t *testing.T) {
	r := c.start(t, 10, nil)
	r.play(t, fixtureSteps)
	r.act()
	f := fixture{Version: c.Definition.Version, Settings: core.Values{}, World: r.world.Save(nil)}
	for _, s := range c.Definition.Settings {
		f.Settings[s.Name] = r.values[s.Name]
	}
	f.Hash, f.LaterHash = c.playFixture(t, f)
	paths := c.fixturePaths(t)
	for _, path := range paths {
		if old := readFixture(t, path); old.Version == f.Version && string(old.World) == string(f.World) {
			return
		}
	}
	text, err := json.Marshal(f)
	if err == nil {
		err = os.CopyFS(c.Saves, fstest.MapFS{fmt.Sprint(len(paths)+1, ".json"): {Data: append(text, '\n')}})
	}
	if err != nil {
		t.Fatal(err)
	}
}
