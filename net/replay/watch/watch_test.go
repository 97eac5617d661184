package watch

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/core/gems"
	"github.com/morula-engine/morula/core/shooter"
	"github.com/morula-engine/morula/net/internal/spectate"
	"github.com/morula-engine/morula/net/internal/transport/ws"
	"github.com/morula-engine/morula/net/internal/wire"
	"github.com/morula-engine/morula/net/replay"
)

const stepMs, steps = 40, 900

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// record returns a log, and the hash after each step. At step driftAt, if it is set, the world changes without the log.
func record(game core.Definition, driftAt int) (*bytes.Reader, []uint64) {
	var log bytes.Buffer
	values := must(game.Resolve("", nil))
	w := replay.NewWriter(&log, replay.Header{Game: game.Name, Simulation: game.Version, Values: values, Seed: 7})
	world, random := core.NewWorld(game, values, 7, nil), core.NewRand(1, 0)
	world.Log = w.Log
	player, hashes := world.Join(), []uint64{0}
	for step := 1; step <= steps; step++ {
		if step == driftAt {
			world.Game().Join()
			world.Game().Step(stepMs)
		}
		world.Input(player, core.Input{X: random.Between(-3, 3), Y: random.Between(-3, 3), Action: core.ActionSpawn})
		world.Step(stepMs)
		world.Scene().Clear()
		w.AfterStep(world)
		hashes = append(hashes, world.Game().Hash())
	}
	must(0, w.Close(world.Game().Hash()))
	return bytes.NewReader(log.Bytes()), hashes
}

// tab decodes what a viewer sends, as a browser would.
type tab struct {
	*viewer
	state wire.State
	last  struct {
		Stamp  stamp
		Answer answer
	}
}

func newTab(t testing.TB, r *Recording) *tab {
	b := new(tab)
	b.viewer = &viewer{recording: r, send: func(m ws.Message) {
		switch {
		case bytes.HasPrefix(m.Data, []byte(`{"welcome"`)):
			b.state.Reset()
		case m.Text:
			must(0, json.Unmarshal(m.Data, &b.last))
		case wire.OpOf(m.Data) == wire.OpState:
			must(0, b.state.Decode(m.Data))
		}
	}}
	t.Cleanup(b.close)
	return b
}

// goTo repeats a request until it has been met.
func (b *tab) goTo(req request) {
	for must(0, b.handle(req)); b.last.Answer.Seeking || b.last.Answer.AtMs < min(req.ToMs, b.last.Answer.DurationMs); {
		must(0, b.handle(req))
	}
}

func TestEachTabSeeksAndPlaysTheRecordedWorld(t *testing.T) {
	unsaved := gems.Definition()
	unsaved.Load = nil
	for _, game := range []core.Definition{cells.Definition(), shooter.Definition(), unsaved} {
		log, hashes := record(game, 0)
		r := must(Open(t.Context(), "log", log, game))
		if extent := r.Wait(); extent != (Extent{DurationMs: steps * stepMs}) || (len(r.keyFrames) > 1) != (game.Load != nil) {
			t.Fatalf("%s: %+v, with %d key frames", game.Name, extent, len(r.keyFrames))
		}
		tabs, random := []*tab{newTab(t, r), newTab(t, r)}, core.NewRand(2, 0)
		for i := range 6 {
			b, step := tabs[i%2], 1+int(random.Uint64()%steps)
			req := request{spectate.Camera{Follow: core.PlayerID(i)}, float64(step * stepMs), true}
			if i%3 == 2 {
				req.Centre, req.Half = &[2]float32{1e30, 0}, &[2]float32{1e30, -1}
			}
			for _, step := range []int{step, min(step+60, steps)} {
				req.ToMs = float64(step * stepMs)
				b.goTo(req)
				if hash := b.cursor.world.Game().Hash(); hash != hashes[step] || b.last.Stamp.AtMs != req.ToMs {
					t.Errorf("%s, step %d: the hash is %x at %v ms, and was %x", game.Name, step, hash, b.last.Stamp.AtMs, hashes[step])
				}
				req.Seek = false
			}
			if _, present := b.roster[req.Follow]; present && b.shown != req.Follow || b.shown == 0 {
				t.Errorf("%s: following %d shows %d", game.Name, req.Follow, b.shown)
			}
		}
	}
}

func TestKeyFramesStayWithinTheirLimit(t *testing.T) {
	game := gems.Definition()
	log, hashes := record(game, 0)
	all := must(Open(t.Context(), "log", log, game))
	all.Wait()
	limit := len(all.keyFrames[1].save) * 5 / 2
	r := must(open(t.Context(), "log", log, []core.Definition{game}, limit))
	r.Wait()
	if n := len(r.keyFrames); n < 2 || n > 3 || len(all.keyFrames) != 6 {
		t.Errorf("%d of %d key frames are kept", n, len(all.keyFrames))
	}
	b := newTab(t, r)
	if b.goTo(request{ToMs: 700 * stepMs, Seek: true}); b.cursor.world.Game().Hash() != hashes[700] {
		t.Error("a seek gave another world")
	}
}

func TestALogIsWatchedAsFarAsItsCheckpointsMatch(t *testing.T) {
	game := gems.Definition()
	log, _ := record(game, 450)
	r := must(Open(t.Context(), "log", log, game))
	if extent := r.Wait(); extent.DurationMs != 400*stepMs || !errors.Is(extent.Err, replay.ErrDiverged) {
		t.Errorf("got %+v", extent)
	}
	b := newTab(t, r)
	if b.goTo(request{ToMs: 1e9}); b.last.Answer != (answer{AtMs: 400 * stepMs, DurationMs: 400 * stepMs, Stopped: true}) {
		t.Errorf("got %+v", b.last.Answer)
	}
	if report, err := replay.VerifyLog("log", log, game); report.Matched != 2 || report.Checkpoints != 5 || report.MatchedMs != 400*stepMs {
		t.Errorf("got %+v, %v", report, err)
	}
	log, _ = record(game, 5)
	if _, err := Open(t.Context(), "log", log, game); !errors.Is(err, replay.ErrDiverged) {
		t.Errorf("with no checkpoint that matches: %v", err)
	}
}

// peopleOnly has views for nobody but player 1.
type peopleOnly struct{ core.Game }

func (peopleOnly) Spec() core.Spec { return core.Spec{HalfWidth: 400, HalfHeight: 400} }
func (peopleOnly) View(id core.PlayerID, view *core.View) {
	view.Own = append(view.Own, []byte{0, 7}[id])
}

func TestABotIsFollowedInAGameThatHasNoViewForIt(t *testing.T) {
	var view core.View
	standings := []core.Standing{{Player: 1}, {Player: 2, Bot: true, X: 50}}
	spectate.Camera{Follow: 2}.Fill(&view, peopleOnly{}, standings[1], standings)
	if view.Box.MinX != -50 || view.Box.MaxX != 150 || !slices.Equal(view.Own, []byte{7}) {
		t.Errorf("got %+v", view)
	}
}

func TestOnlyTheWatchPageIsServed(t *testing.T) {
	log, _ := record(gems.Definition(), 0)
	server := httptest.NewServer(must(Open(t.Context(), "log", log, gems.Definition())))
	defer server.Close()
	for _, c := range []struct {
		host, origin string
		status       int
	}{{"", "", 200}, {"", server.URL, 200}, {"localhost:1", "", 200}, {"", "https://example.com", 403}, {"example.com", "http://example.com", 403}} {
		req := must(http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL, nil))
		req.Host = c.host
		req.Header.Set("Origin", c.origin)
		response, err := server.Client().Do(req)
		if err != nil {
			t.Fatal(err)
		}
		if response.Body.Close(); response.StatusCode != c.status {
			t.Errorf("%+v: got %d", c, response.StatusCode)
		}
	}
	for tabs := 0; tabs <= maxViewers; tabs++ {
		conn := must(ws.Dial(t.Context(), "ws"+strings.TrimPrefix(server.URL, "http")+"/watch", ws.Config{MaxMessageBytes: 1 << 20}))
		defer conn.Abort()
		_ = conn.Send(ws.Message{Text: true, Data: []byte("{}")})
		var first string
		_ = conn.Receive(func(m ws.Message) bool { first = string(m.Data); return false })
		if strings.Contains(first, fmt.Sprint(maxViewers, " tabs")) != (tabs == maxViewers) {
			t.Errorf("after %d tabs: %.80s", tabs, first)
		}
	}
}

func FuzzRequest(f *testing.F) {
	log, _ := record(gems.Definition(), 0)
	r := must(Open(f.Context(), "log", log, gems.Definition()))
	f.Add(`{"toMs":900,"seek":true,"follow":65535,"centre":[-3e38,0],"half":[0,3e38]}`, `{"toMs":-1e308}`)
	f.Fuzz(func(t *testing.T, first, second string) {
		b := newTab(t, r)
		for _, text := range []string{first, second} {
			var req request
			if json.Unmarshal([]byte(text), &req) == nil {
				must(0, b.handle(req))
			}
		}
	})
}
