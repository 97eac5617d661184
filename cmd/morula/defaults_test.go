package main

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/morula-engine/morula/net/client"
)

func (s *running) ctl(words ...string) string {
	s.t.Helper()
	out, _ := morula(s.t, 0, append([]string{"ctl", "--admin", s.admin}, words...)...)
	return out
}

func adminFiles(t *testing.T) []string {
	return sure(filepath.Glob(filepath.Join(testHome(t), "admin", "*.json")))
}

// asUser runs a command in a working folder, with these variables and no MORULA_HOME.
func asUser(dir string, variables ...string) func(*exec.Cmd) {
	return func(cmd *exec.Cmd) {
		cmd.Dir, cmd.Env = dir, slices.Concat(cmd.Env, []string{homeVariable + "="}, variables)
	}
}

func TestWithNoFlagsServersKeepAndShareTheirData(t *testing.T) {
	first, second := startServer(t, "--mode", "gems"), startServer(t, "--mode", "gems")
	if !strings.Contains(first.greeting, testHome(t)) || !strings.HasSuffix(first.greeting, " "+first.url+"\n") {
		t.Errorf("the start-up line is %q", first.greeting)
	}
	first.ctl("ban", "192.0.2.1")
	second.ctl("ban", "192.0.2.2")
	first.kill()
	second.kill()
	if bans := startServer(t, "--mode", "gems").ctl("bans"); !strings.Contains(bans, "192.0.2.1") || !strings.Contains(bans, "192.0.2.2") {
		t.Errorf("after a restart the bans are:\n%s", bans)
	}
	if s := startServer(t, "--mode", "gems", "--data", "off"); !strings.Contains(s.greeting, "keeps no data") || strings.Contains(s.ctl("bans"), "192.0.2.1") {
		t.Errorf("with --data off: %s%s", s.greeting, s.ctl("bans"))
	}
}

func TestTheDataFolderSuitsTheUser(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the folders are Linux's")
	}
	home, notAFolder := t.TempDir(), file(t, "file", "")
	for want, variables := range map[string][]string{
		home + "/.local/state/morula": {"HOME=" + home, "XDG_STATE_HOME="},
		home + "/state/morula":        {"HOME=" + home, "XDG_STATE_HOME=" + home + "/state"},
		home + "/morula-data":         {"HOME=" + notAFolder},
	} {
		s := startServerWith(t, asUser(home, variables...), "--mode", "gems", "--admin", "off")
		if _, err := os.Stat(filepath.Join(want, "guest.key")); err != nil || !strings.Contains(s.greeting, want) {
			t.Errorf("with %v: %s%v", variables, s.greeting, err)
		}
	}
	cmd := command(t, "serve", "--listen", "127.0.0.1:0", "--admin", "off")
	asUser(filepath.Dir(file(t, "morula-data", "")))(cmd)
	if _, logs := finish(t, statusBadInput, cmd); !strings.Contains(logs, "--data DIR, or --data off") {
		t.Errorf("with nowhere to write: %s", logs)
	}
}

func TestCtlFindsTheServerAndNeverGuessesAmongSeveral(t *testing.T) {
	if taken, err := net.Listen("tcp", "127.0.0.1:6060"); err == nil {
		defer taken.Close()
	}
	first := startServerWith(t, func(*exec.Cmd) {}, "--mode", "gems")
	cmd := command(t, "ctl", "stats")
	cmd.Dir = t.TempDir()
	if out, _ := finish(t, 0, cmd); !strings.Contains(out, "gems") {
		t.Errorf("got %s", out)
	}
	second := startServer(t, "--mode", "tanks")
	if _, logs := morula(t, statusBadInput, "ctl", "stats"); !strings.Contains(logs, first.admin) || !strings.Contains(logs, second.url) {
		t.Errorf("with two servers: %s", logs)
	}
	port := second.admin[strings.LastIndex(second.admin, ":")+1:]
	for _, address := range []string{port, "localhost:" + port, second.admin + "/"} {
		if out, _ := morula(t, 0, "ctl", "--admin", address, "stats"); !strings.Contains(out, "tanks") {
			t.Errorf("--admin %s: %s", address, out)
		}
	}
	for _, path := range adminFiles(t) {
		if mode := sure(os.Stat(path)).Mode().Perm(); mode != 0o600 {
			t.Errorf("the token's file has the mode %v", mode)
		}
	}
}

func TestTheTokenReachesNoLogAndNobodyWhoTakesADeadServersPort(t *testing.T) {
	url, stop := serve(t, "--mode", "gems", "--log-level", "debug")
	link, _ := morula(t, 0, "ctl", "--link")
	_, token, _ := strings.Cut(strings.TrimSpace(link), "/#token=")
	if logs := stop(syscall.SIGTERM); len(token) < 20 || strings.Contains(url+logs, token) || len(adminFiles(t)) != 0 {
		t.Errorf("the link is %s, the files left are %v, and the logs are:\n%s", link, adminFiles(t), logs)
	}

	s := startServer(t, "--mode", "gems")
	s.kill()
	stranger := &httptest.Server{Listener: sure(net.Listen("tcp", strings.TrimPrefix(s.admin, "http://"))), Config: &http.Server{
		Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") != "" || r.ContentLength > 0 {
				t.Errorf("the stranger got %s with %v", r.URL, r.Header)
			}
		}),
	}}
	stranger.Start()
	defer stranger.Close()
	if _, logs := morula(t, statusFailed, "ctl", "--admin", s.admin, "stats"); !strings.Contains(logs, "needs its token") {
		t.Errorf("got %s", logs)
	}
}

func TestACrashDoesNotLookLikeABadFlag(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGABRT")
	}
	cmd := command(t, "version")
	cmd.Dir, cmd.Env = t.TempDir(), append(cmd.Env, "MORULA_TEST_PANIC=1")
	if out, err := cmd.CombinedOutput(); !strings.Contains(string(out), "a bug") || !strings.Contains(fmt.Sprint(err), "abort") {
		t.Errorf("it ended with %v", err)
	}
}

func TestRecordingWithFewDescriptorsFillsTheServerAndLeavesItAnswering(t *testing.T) {
	// 80 descriptors leave 40 for sockets and logs, of which 2 are spare.
	const seats = 19
	logs := t.TempDir()
	s := startServerWith(t, func(cmd *exec.Cmd) {
		cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -n 80 && exec "$@"`, "sh"}, cmd.Args...)
	}, "--admin", "127.0.0.1:0", "--record", logs, "--config", file(t, "c.json", `{"rooms": [{"game": "gems", "count": 20, "settings": {"BOTS": 0}}]}`))
	for i, room := range sure(client.Rooms(t.Context(), s.url)) {
		c, err := client.Dial(t.Context(), s.url, client.Options{Room: room.Name})
		if full := strings.Contains(fmt.Sprint(err), "the server is full"); i < seats && err != nil || i == seats && !full {
			t.Fatalf("player %d: %v", i+1, err)
		}
		if err == nil {
			defer c.Close()
			sure(0, c.Receive(t.Context(), func(u client.Update) bool { return u.Kind != client.UpdateState }))
		}
	}
	get(t, s.url+"/healthz")
	if failures := s.figures().sum("morula_record_failures_total"); failures != 0 {
		t.Errorf("%v logs were given up", failures)
	}
}
