package server_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/fleet"
	"github.com/morula-engine/morula/net/internal/testgame"
	"github.com/morula-engine/morula/net/server"
	"github.com/morula-engine/morula/net/sqlite"
	"github.com/morula-engine/morula/net/store"
)

// scored has an open world and a match for one, with a data folder.
func scored(t *testing.T, dir string) server.Config {
	config := dots(nil)
	config.Store = openStore(t, dir)
	config.Rooms = append(config.Rooms, server.Room{Name: "ring", Game: testgame.Match(core.Match{MinPlayers: 1}), Settings: core.Values{"BOTS": 1}})
	return config
}

// endWith ends a life or a match with a score, and waits to hear what became of it.
func (s *site) endWith(c *client.Client, end core.Input) (saved client.Saved) {
	s.t.Helper()
	s.check(c.Send(end))
	s.receiveUntil(c, "word of the score", func(u client.Update) bool {
		saved = u.Saved
		return u.Kind == client.UpdateSaved
	})
	return saved
}

func (s *site) dieWith(c *client.Client, score uint16) {
	s.t.Helper()
	if saved := s.endWith(c, core.Input{Action: testgame.ActionDie, Arg: score}); saved != (client.Saved{Score: float32(score)}) {
		s.t.Fatalf("a score of %d: %+v", score, saved)
	}
}

func (s *site) startMatch(c *client.Client) {
	s.t.Helper()
	s.check(c.SetReady(true))
	s.receiveUntil(c, "the match", func(u client.Update) bool { return u.Kind == client.UpdateWorld })
}

func (s *site) leaderboard(query string) (board store.Leaderboard) {
	s.t.Helper()
	var answer page
	s.waitFor("an answer", func() bool {
		answer = s.get(s.public + "/api/leaderboard?" + query)
		return answer.status == http.StatusOK
	})
	s.check(json.Unmarshal([]byte(answer.body), &board))
	return board
}

// scores writes each line as NAME:best:won/played.
func (s *site) scores(query string) string {
	var lines []string
	for _, score := range s.leaderboard(query).Scores {
		lines = append(lines, fmt.Sprintf("%s:%v:%d/%d", score.Name, score.Best, score.Won, score.Played))
	}
	return strings.Join(lines, " ")
}

func (s *site) waitForScores(query, want string) {
	s.t.Helper()
	var got string
	defer func() {
		if got != want {
			s.t.Logf("the scores are %s, want %s", got, want)
		}
	}()
	s.waitFor("the scores", func() bool {
		got = s.scores(query)
		return got == want
	})
}

const processConfig = "MORULA_TEST_PROCESS"

type processSetup struct {
	DataDir string
	Fleet   *fleet.Config
}

// TestAsAProcess is what startProcess runs. It serves until its parent kills it, or dies.
func TestAsAProcess(t *testing.T) {
	var setup processSetup
	if json.Unmarshal([]byte(os.Getenv(processConfig)), &setup) != nil {
		return
	}
	config, public := scored(t, setup.DataDir), must(net.Listen("tcp", "127.0.0.1:0"))
	joinFleet(&config, setup.Fleet, public)
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		stop()
	}()
	host := must(server.New(config))
	fmt.Println("http://" + public.Addr().String())
	t.Fatal(host.Serve(ctx, public, nil))
}

// startProcess runs a server in another process, whose stop is kill -9.
func startProcess(t *testing.T, setup processSetup) *site {
	t.Helper()
	process := exec.Command(os.Args[0], "-test.run=^TestAsAProcess$")
	process.Env, process.Stderr = append(os.Environ(), processConfig+"="+string(must(json.Marshal(setup)))), t.Output()
	must(process.StdinPipe())
	out := bufio.NewReader(must(process.StdoutPipe()))
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	s := &site{t: t, ctx: ctx}
	s.check(process.Start())
	s.stop = sync.OnceFunc(func() {
		_ = process.Process.Kill()
		_ = process.Wait() // Its error is that it was killed.
	})
	t.Cleanup(s.stop)
	s.public = strings.TrimSpace(must(out.ReadString('\n')))
	return s
}

func TestEveryScoreShownAsSavedSurvivesKill9(t *testing.T) {
	t.Parallel()
	setup, guest, score := processSetup{DataDir: t.TempDir()}, "", uint16(0)
	for round := range 3 {
		s := startProcess(t, setup)
		if own := s.leaderboard("").Scores; round > 0 && (len(own) != 1 || own[0].Best < float32(score) || own[0].Played < int(score)) {
			t.Fatalf("after %d were shown as saved, there is %+v", score, own)
		}
		ann := s.dial(client.Options{Name: "Ann", Guest: guest})
		guest = ann.Guest()
		for range 5 {
			score++
			s.dieWith(ann, score)
		}
		s.check(ann.Send(core.Input{Action: testgame.ActionDie, Arg: 1})) // One more may be half written.
		s.stop()
	}
}

func TestLivesAndMatchesReachTheLeaderboards(t *testing.T) {
	t.Parallel()
	s := start(t, scored(t, t.TempDir()))
	ann, impostor := s.dial(client.Options{Name: "Ann"}), s.dial(client.Options{Name: "Ann"})
	s.dieWith(ann, 70)
	s.dieWith(s.dial(client.Options{Name: "<b>Anne", Guest: ann.Guest()}), 30)
	s.dieWith(s.dial(client.Options{Name: "Forger", Guest: ann.Guest() + "x"}), 10)
	s.check(impostor.Close())
	resumed := s.dial(client.Options{Resume: impostor.Token()})
	s.dieWith(resumed, 50)
	s.waitForScores("game=dots&period=week", "<b>Anne:70:0/2 Ann 2:50:0/1 Forger:10:0/1")

	ann = s.dial(client.Options{Name: "Ann", Guest: ann.Guest(), Room: "ring"})
	s.startMatch(ann)
	s.check(ann.Send(core.Input{Action: testgame.ActionDie, Arg: 99})) // A death in a match is no result.
	if saved := s.endWith(ann, core.Input{Action: testgame.ActionWin, Arg: 5}); saved != (client.Saved{Score: 5}) {
		t.Errorf("the match: %+v", saved)
	}
	s.waitForScores("game=duel", "Ann:5:1/1")
	if matches := s.leaderboard("game=duel").Matches; len(matches) != 1 || len(matches[0].Players) != 2 || !matches[0].Players[1].Bot {
		t.Errorf("the matches are %+v", matches)
	}
	if page := s.get(s.public + "/api/leaderboard?period=year"); page.status != http.StatusBadRequest || !strings.Contains(page.body, `"year"`) {
		t.Errorf("a bad period: %+v", page)
	}
}

func TestRoomsWithOtherRulesHaveTheirOwnBoard(t *testing.T) {
	t.Parallel()
	config := dots(nil)
	config.Rooms = append(config.Rooms, server.Room{Name: "busy", Game: testgame.Open(), Settings: core.Values{"BOTS": 2}})
	s := start(t, config)
	for i, room := range []string{"busy", "field"} {
		s.check(s.dial(client.Options{Name: room, Room: room}).Send(core.Input{Action: testgame.ActionDie, Arg: uint16(9 - i)}))
	}
	s.waitFor("two boards", func() bool { return len(s.leaderboard("").Boards) == 2 })
	standard := s.leaderboard("")
	if other := standard.Boards[1]; standard.Durable || other.Variant != (store.Variant{Room: "busy", Changes: "BOTS=2"}) {
		t.Errorf("the answer is %+v", standard)
	}
	s.waitForScores("", "field:8:0/1")
	s.waitForScores("rules="+standard.Boards[1].Rules, "busy:9:0/1")
}

func TestEachMatchInTurnIsAWinUnlessItIsCutShort(t *testing.T) {
	t.Parallel()
	hosted := testgame.Match(core.Match{MinPlayers: 1, HostStarts: true})
	s := start(t, server.Config{Store: openStore(t, t.TempDir()), Rooms: []server.Room{{Name: "ring", Game: hosted, Settings: core.Values{"BOTS": 1}}}})
	ann := s.dial(client.Options{Name: "Ann"})
	begin := func() {
		s.check(ann.SetReady(true))
		s.check(ann.StartMatch())
		s.receiveUntil(ann, "the match", func(u client.Update) bool { return u.Kind == client.UpdateWorld })
	}
	for range 2 {
		begin()
		s.endWith(ann, core.Input{Action: testgame.ActionWin, Arg: 5})
	}
	begin()
	s.check(ann.Send(core.Input{Action: testgame.ActionScore, Arg: 9}))
	s.spawnAt(40, ann, ann)
	s.check(ann.EndMatch())
	s.waitForScores("game=duel", "Ann:9:2/3")
}

func TestALifeCountsWhenItsPlayerLeavesOrTheServerStops(t *testing.T) {
	t.Parallel()
	config := scored(t, t.TempDir())
	s := start(t, config)
	ann, bo := s.dial(client.Options{Name: "Ann"}), s.dial(client.Options{Name: "Bo"})
	for i, c := range []*client.Client{ann, bo} {
		s.check(c.Send(core.Input{Action: testgame.ActionScore, Arg: uint16(8 + i)}))
		s.spawnAt(40, c, c)
	}
	ann.Leave()
	s.waitForScores("", "Ann:8:0/1")
	s.stop()
	start(t, config).waitForScores("", "Bo:9:0/1 Ann:8:0/1")
}

func TestPlayGoesOnWithADamagedDatabase(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, sqlite.FileName)
	if err := os.WriteFile(path, []byte("this is not a database"), 0o600); err != nil {
		t.Fatal(err)
	}
	s := start(t, scored(t, dir))
	ann := s.dial(client.Options{Name: "Ann"})
	if saved := s.endWith(ann, core.Input{Action: testgame.ActionDie, Arg: 7}); !saved.Failed || s.metric(`morula_results_total{outcome="failed"}`) != 1 {
		t.Errorf("the score: %+v", saved)
	}
	s.spawnAt(40, ann, ann)
	if page := s.get(s.public + "/api/leaderboard"); page.status != http.StatusServiceUnavailable || strings.Contains(page.body, dir) {
		t.Errorf("the route: %+v", page)
	}
	if s.stop(); string(must(os.ReadFile(path))) != "this is not a database" {
		t.Error("the file was changed")
	}
}

func TestAServerWhoseStoreOpensLateIsNotReadyAndLosesNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s := start(t, scored(t, dir))
	must(s.host.Command(s.ctx, "ban 203.0.113.0/24 bots"))
	s.stop()
	// A key that is a link to nowhere keeps the store from opening, as a lock or a full disk would.
	key := filepath.Join(dir, "guest.key")
	s.check(errors.Join(os.Remove(key), os.Symlink("nowhere", key)))

	s = start(t, scored(t, dir))
	ann := s.dial(client.Options{Name: "Ann"})
	s.check(ann.Send(core.Input{Action: testgame.ActionDie, Arg: 7}))
	s.spawnAt(40, ann, ann)
	if page := s.get(s.public + "/readyz"); page.status != http.StatusServiceUnavailable || strings.Contains(page.body, dir) {
		t.Errorf("before it opens: %+v", page)
	}
	s.check(os.Remove(key))
	s.waitForScores("", "Ann:7:0/1")
	s.waitFor("readiness", func() bool { return s.get(s.public+"/readyz").status == http.StatusOK })
	s.waitFor("the ban", func() bool { return strings.Contains(must(s.host.Command(s.ctx, "bans")), "203.0.113.0/24") })
}

func wantRefusal(t *testing.T, err error, reason string) {
	t.Helper()
	if problem, ok := errors.AsType[*client.Problem](err); !ok || problem.Reason != reason {
		t.Errorf("the error is %v, want %s", err, reason)
	}
}

func openStore(t *testing.T, dir string) *sqlite.Store {
	data := must(sqlite.Open(dir, slog.New(slog.NewTextHandler(t.Output(), nil))))
	t.Cleanup(func() { _ = data.Close() })
	return data
}
