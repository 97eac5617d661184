package server_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/internal/testgame"
	"github.com/morula-engine/morula/net/server"
)

// saving has rooms that can be saved, and keeps them and its scores in dir.
func saving(t *testing.T, dir string) server.Config {
	return server.Config{Store: openStore(t, dir), SaveDir: filepath.Join(dir, "rooms"), Rooms: []server.Room{
		{Name: "field", Game: testgame.Saved(testgame.Open()), Settings: core.Values{"SEATS": 16}},
		{Name: "dish", Game: cells.Definition(), Mode: "ffa"},
	}}
}

func saveFiles(dir, ending string) []string {
	return must(filepath.Glob(filepath.Join(dir, "rooms", "*"+ending)))
}

// scoring returns a player who is alive at x = score.
func (s *site) scoring(name string, score uint16) *client.Client {
	c := s.dial(client.Options{Name: name, NoResume: true})
	s.check(c.Send(core.Input{Action: testgame.ActionScore, Arg: score}))
	s.spawnAt(float32(score), c, c)
	return c
}

// ownDot waits for a state, and returns where the player is, if they are alive.
func (s *site) ownDot(c *client.Client) (x float32, alive bool) {
	s.next(c, client.UpdateState)
	for e := range c.World().Moving() {
		if e.Owner == c.World().Self {
			return e.X, true
		}
	}
	return 0, false
}

func TestARestartKeepsSeatsSettingsAndScoresButNoToken(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s := start(t, saving(t, dir))
	ann := s.scoring("Ann", 7)
	must(s.host.Command(s.ctx, "setting @dish BOTS 3"))
	s.stop()
	for _, path := range saveFiles(dir, ".room") {
		plain := must(os.ReadFile(path))
		if _, secret, _ := strings.Cut(ann.Token(), "#"); !bytes.Contains(plain, []byte("Ann")) || bytes.Contains(plain, []byte(secret[:12])) {
			t.Errorf("the save is %q", plain)
		}
	}

	s = start(t, saving(t, dir))
	s.waitForScores("game=dots", "Ann:7:0/1")
	ann = s.dial(client.Options{Resume: ann.Token()})
	if x, _ := s.ownDot(ann); x != 7 {
		t.Errorf("Ann is at %v", x)
	}
	s.dieWith(ann, 9)
	s.waitForScores("game=dots", "Ann:9:0/1")
	if setting := must(s.host.Command(s.ctx, "setting @dish BOTS")); !strings.HasSuffix(setting, " 3") {
		t.Errorf("the setting is %q", setting)
	}
}

func TestASaveThatCannotBeReadIsSetAside(t *testing.T) {
	t.Parallel()
	for name, spoil := range map[string]func([]byte) []byte{
		"cut":     func(b []byte) []byte { return b[:len(b)-1] },
		"empty":   func([]byte) []byte { return []byte{} },
		"damaged": func(b []byte) []byte { b[len(b)/2] ^= 1; return b },
		"newer":   func(b []byte) []byte { b[11]++; return b },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			s := start(t, saving(t, dir))
			token := s.scoring("Ann", 7).Token()
			s.stop()
			path := saveFiles(dir, ".room")[0]
			spoilt := spoil(must(os.ReadFile(path)))
			s.check(os.WriteFile(path, spoilt, 0o600))

			s = start(t, saving(t, dir))
			s.expectRefusal(client.Options{Resume: token}, "bad_token")
			s.scoring("Bob", 1)
			s.stop()
			if aside := saveFiles(dir, ".unreadable"); len(aside) != 1 || !bytes.Equal(must(os.ReadFile(aside[0])), spoilt) {
				t.Errorf("set aside: %v", aside)
			}
		})
	}
}

func TestPlayGoesOnWhenRoomsCannotBeWritten(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	blocked := filepath.Join(dir, "rooms", "draft.tmp") // Every write goes through this name.
	if err := os.MkdirAll(filepath.Join(blocked, "in the way"), 0o700); err != nil {
		t.Fatal(err)
	}
	s := start(t, saving(t, dir))
	ann := s.scoring("Ann", 7)
	s.waitFor("a failure", func() bool { return s.metric("morula_save_failures_total") > 0 })
	s.spawnAt(8, ann, ann)
	s.check(os.RemoveAll(blocked))
	s.waitFor("a save", func() bool { return len(saveFiles(dir, ".room")) == 1 })
}

func TestReloadTakesRoomsSkinsModeratorsAndTheFilter(t *testing.T) {
	t.Parallel()
	config, skins := dots(nil), t.TempDir()
	config.Rooms = append(config.Rooms, server.Room{Name: "old", Game: testgame.Open()})
	config.Staff.Moderators = map[string]string{"Mod": "the first password"}
	fresh := server.Config{SkinDir: skins, Staff: server.Staff{ChatFilter: []string{"darn"}, Moderators: map[string]string{"Mod": "the second password"}}}
	config.Reload = func() (server.Config, error) { return fresh, nil }
	s := start(t, config)
	s.check(os.WriteFile(filepath.Join(skins, "owl.svg"), []byte("<svg/>"), 0o600))
	s.check(s.host.OpenRoom(server.Room{Name: "own", Game: testgame.Open()}))
	ann, bob := s.dial(client.Options{Name: "Ann"}), s.dial(client.Options{Room: "old"})
	isModerator := func(want bool) {
		s.waitFor("the badge", func() bool { return strings.Contains(must(s.host.Command(s.ctx, "players")), "moderator") == want })
	}
	s.check(ann.Say("/login the first password"))
	isModerator(true)

	fresh.Rooms = []server.Room{{Name: "new", Game: testgame.Open(), Settings: core.Values{"SEATS": -1}}}
	if _, err := s.host.Command(s.ctx, "reload"); err == nil || len(s.host.Rooms()) != 3 || s.get(s.public+"/skins/owl").status != http.StatusNotFound {
		t.Fatalf("a bad config: %v", err)
	}
	fresh.Rooms = []server.Room{{Name: "new", Game: testgame.Open()}, config.Rooms[0]}
	if answer := must(s.host.Command(s.ctx, "reload")); !strings.HasSuffix(answer, "Closed old. Opened new.") {
		t.Errorf("the answer is %q", answer)
	}
	wantRefusal(t, bob.Receive(s.ctx, func(client.Update) bool { return true }), "no_such_room")
	if first := s.dial(client.Options{}).Room().Name; first != "new" || s.get(s.public+"/skins/owl").status != http.StatusOK {
		t.Errorf("the first room is %s, or the skin is missing", first)
	}
	s.dial(client.Options{Room: "own"})
	isModerator(false)
	s.check(ann.Say("darn"))
	wantRefusal(t, s.next(ann, client.UpdateRefusal).Refusal, "filtered")
	s.check(ann.Say("/login the second password"))
	isModerator(true)
}

const savingDir = "MORULA_TEST_SAVING_DIR"

// TestAsASavingProcess is what the next test kills. It saves and stops when its standard input ends.
func TestAsASavingProcess(t *testing.T) {
	if os.Getenv(savingDir) == "" {
		return
	}
	public := must(net.Listen("tcp", "127.0.0.1:0"))
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		stop()
	}()
	host := must(server.New(saving(t, os.Getenv(savingDir))))
	fmt.Println("http://" + public.Addr().String())
	_ = host.Serve(ctx, public, nil)
}

// Each player has one life. It ends at a random moment, and perhaps again if the world goes back to before that.
func TestKillsAtRandomMomentsLoseAndDoubleNothing(t *testing.T) {
	t.Parallel()
	const seed, players, rounds = 12, 10, 10
	dir, random := t.TempDir(), rand.New(rand.NewPCG(seed, 0))
	run := func(play func(s *site, beginStop func())) {
		process := exec.Command(os.Args[0], "-test.run=^TestAsASavingProcess$")
		process.Env, process.Stderr = append(os.Environ(), savingDir+"="+dir), t.Output()
		in, out := must(process.StdinPipe()), bufio.NewReader(must(process.StdoutPipe()))
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		s := &site{t: t, ctx: ctx}
		s.check(process.Start())
		defer func() { _, _ = process.Process.Kill(), process.Wait() }()
		s.public = strings.TrimSpace(must(out.ReadString('\n')))
		play(s, func() { _ = in.Close() })
	}

	var tokens []string
	run(func(s *site, _ func()) {
		for i := range players {
			tokens = append(tokens, s.scoring(fmt.Sprint("P", i), uint16(1+i)).Token())
		}
		tokens = append(tokens, s.dial(client.Options{Room: "dish", NoResume: true}).Token())
		ready := time.Now()
		for range 2 { // The second save of each room began after that.
			s.waitFor("saves", func() bool {
				files := saveFiles(dir, ".room")
				return len(files) == 2 && must(os.Stat(files[0])).ModTime().After(ready) && must(os.Stat(files[1])).ModTime().After(ready)
			})
			ready = time.Now()
		}
	})
	resumeAll := func(s *site) (clients []*client.Client) {
		for i, token := range tokens {
			clients = append(clients, s.dial(client.Options{Resume: token, NoResume: true}))
			tokens[i] = clients[i].Token()
		}
		return clients[:players]
	}
	for round := range rounds {
		run(func(s *site, beginStop func()) {
			for i, c := range resumeAll(s) {
				if _, alive := s.ownDot(c); alive && random.IntN(6) == 0 {
					s.check(c.Send(core.Input{Action: testgame.ActionDie, Arg: uint16(1 + i)}))
				}
			}
			time.Sleep(time.Duration(random.Int64N(int64(1600*time.Millisecond))) >> random.IntN(8))
			if round%2 == 1 { // The kill comes while it saves.
				beginStop()
				time.Sleep(time.Duration(random.Int64N(int64(8 * time.Millisecond))))
			}
		})
	}
	run(func(s *site, _ func()) {
		var want []string
		for i, c := range resumeAll(s) {
			// A dead player's dot keeps its score, which leaving does not report.
			c.Leave()
			want = append([]string{fmt.Sprintf("P%d:%d:0/1", i, 1+i)}, want...)
		}
		s.waitFor("everyone to leave", func() bool { return must(client.Rooms(s.ctx, s.public))[0].Players == 0 })
		s.dieWith(s.dial(client.Options{Name: "Last"}), 99) // Results are stored in order.
		s.waitForScores("game=dots", "Last:99:0/1 "+strings.Join(want, " "))
	})
	if aside := saveFiles(dir, ".unreadable"); len(aside) > 0 {
		t.Errorf("with seed %d, these would not load: %v", seed, aside)
	}
}
