package main

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/morula-engine/morula/cmd/cli"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/core/gems"
	"github.com/morula-engine/morula/net/server"
)

// zone drains the cells in the middle of the map.
type zone struct {
	Radius float32 `setting:"ZONE_RADIUS" default:"1500" range:"1 100000" help:"The zone's radius"`
}

func (z *zone) Step(w *cells.World) {
	list := w.Cells()
	for i, c := range list {
		if c.IsPlayer() && c.Mass() > 10 && core.Length(c.X, c.Y) < z.Radius {
			list[i].SetMass(c.Mass() * 0.99)
		}
	}
}

func (*zone) Hash(*core.Hash) {}

// otherPrograms are what the test binary can be, beside morula.
var otherPrograms = map[string]func(){
	"zone": func() {
		cli.Main(gems.Definition(), cells.Variant{
			Name: "zone", Version: 1, Settings: core.SettingsOf[zone](),
			New: func(c core.Config) cells.Rules { return new(core.Read[zone](c.Values)) },
		}.Definition())
	},
	"mine": cli.Program{
		Name: "mine", Games: []core.Definition{gems.Definition()},
		Configure: func(c *server.Config) error {
			c.Rooms[0].Name = "renamed"
			return nil
		},
		Prepare: func(s *server.Server) error {
			s.Handle("GET /hello", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "hi") }))
			return nil
		},
	}.Main,
}

func asProgram(name string, variables ...string) func(*exec.Cmd) {
	return func(cmd *exec.Cmd) { cmd.Env = append(append(cmd.Env, "MORULA_TEST_AS_COMMAND="+name), variables...) }
}

func runProgram(t *testing.T, name string, status int, args ...string) string {
	t.Helper()
	cmd := command(t, args...)
	asProgram(name)(cmd)
	out, logs := finish(t, status, cmd)
	return out + logs
}

func TestAVariantOfCellsKeepsEveryCommand(t *testing.T) {
	t.Parallel()
	logs := t.TempDir()
	s := startServerWith(t, asProgram("zone"), "--admin", "127.0.0.1:0", "--mode", "ffa", "--set", "ZONE_RADIUS=99999", "--record", logs)
	get(t, s.url+"/games/zone/game.js")
	runProgram(t, "zone", 0, "load", "--url", s.url, "--players", "2", "--duration", "300ms", "--script", file(t, "s.json", `{"steps": [{"ms": 100, "spread": 500}]}`))
	runProgram(t, "zone", 0, "ctl", "bots", "3")
	sure(0, s.cmd.Process.Signal(os.Interrupt))
	sure(0, s.cmd.Wait())
	workloads := file(t, "w.json", `{"tiny": {"mode": "ffa", "settings": {"ZONE_RADIUS": 5}, "players": 2, "start_radius": 100}}`)
	for want, args := range map[string][]string{
		"checkpoints match": {"replay", sure(filepath.Glob(filepath.Join(logs, "*.zst")))[0]},
		`"game": "zone"`:    {"check", file(t, "settings.json", `{"pelletCount": 4}`)},
		"tiny":              {"bench", "--workloads", workloads},
	} {
		if out := runProgram(t, "zone", 0, args...); !strings.Contains(out, want) {
			t.Errorf("%v: got %.500s, want %s", args, out, want)
		}
	}
}

func TestAProgramWithoutCellsHasItsOwnDataAndNothingOfOgar(t *testing.T) {
	t.Parallel()
	startServer(t, "--mode", "tanks")
	s := startServerWith(t, asProgram("mine", "OGARX_MODE=default/mega", "OGARX_TOKEN=t"), "--admin", "127.0.0.1:0")
	if !strings.Contains(s.greeting, filepath.Join(testHome(t), "programs", "mine")) || get(t, s.url+"/hello") != "hi" {
		t.Errorf("the start-up line is %q", s.greeting)
	}
	restart, err := http.Get(s.url + "/restart/t")
	if err != nil {
		t.Fatal(err)
	}
	if restart.Body.Close(); restart.StatusCode != http.StatusNotFound {
		t.Errorf("OgarX's route answers %s", restart.Status)
	}
	for want, out := range map[string]string{
		"renamed":            runProgram(t, "mine", 0, "ctl", "stats"),
		"\ngems ":            runProgram(t, "mine", 0, "bench", "--spectate", "--players", "1"),
		"which this program": runProgram(t, "mine", statusBadInput, "check", file(t, "gameserver.ini", "serverPort = 1")),
		"mine: workloads":    runProgram(t, "mine", statusBadInput, "bench", "mega"),
	} {
		if !strings.Contains(out, want) {
			t.Errorf("got %s, want %q", out, want)
		}
	}
}
