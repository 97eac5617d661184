//go:build unix

package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
)

// install puts a script at path that stands for a binary.
func install(path, script string) {
	sure(0, os.WriteFile(path+".new", []byte("#!/bin/sh\n"+script+"\n"), 0o700))
	sure(0, os.Rename(path+".new", path))
}

// upgradable starts a server on a fixed port, through a link that install can replace.
func upgradable(t *testing.T, args ...string) (s *running, binary string, flags []string) {
	binary = filepath.Join(t.TempDir(), "morula")
	sure(0, os.Symlink(sure(os.Executable()), binary))
	port := freePorts(t, 2)
	flags = append([]string{"--listen", fmt.Sprint("127.0.0.1:", port), "--admin", fmt.Sprint("127.0.0.1:", port+1)}, args...)
	return startServerWith(t, func(cmd *exec.Cmd) { cmd.Path, cmd.Args[0] = binary, binary }, flags...), binary, flags
}

// stillSafe is a world in which a player keeps their mass.
var stillSafe = []string{"--mode", "ffa", "--set", "BOTS=0", "--set", "VIRUS_COUNT=0", "--set", "PELLET_COUNT=0"}

// bigPlayer joins over UDP with a mass that no spawn gives. The function that it returns waits for a resume with that mass.
func bigPlayer(t *testing.T, s *running) (cameBack func()) {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	ann := sure(client.Dial(ctx, s.url, client.Options{Name: "Ann", UDP: true}))
	t.Cleanup(func() { _ = ann.Close() })
	until := func(what string, done func(client.Update) bool) {
		t.Helper()
		if err := ann.Receive(ctx, func(u client.Update) bool { return !done(u) }); err != nil {
			t.Fatalf("Ann waited for %s: %v", what, err)
		}
	}
	hasSize := func(size float32) func(client.Update) bool {
		return func(client.Update) bool {
			for e := range ann.World().Moving() {
				if e.Owner == ann.World().Self && e.Size > size {
					return true
				}
			}
			return false
		}
	}
	_ = ann.Send(core.Input{Action: core.ActionSpawn})
	until("her spawn", hasSize(0))
	s.ctl("mass", "Ann", "20000")
	until("her mass", hasSize(900))
	return func() {
		t.Helper()
		until("a resume", func(u client.Update) bool { return u.Kind == client.UpdateResumed })
		until("her mass after the resume", hasSize(900))
		until("datagrams", func(client.Update) bool { return ann.Send(core.Input{}) == nil && ann.UsesUDP() })
	}
}

// keepVisiting makes requests that are never tried again, until the function that it returns is called.
func keepVisiting(t *testing.T, s *running) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var visitors sync.WaitGroup
	once := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	for _, url := range []string{s.url + "/readyz", s.admin + "/readyz"} {
		visitors.Go(func() {
			for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
				if response, err := once.Get(url); err != nil {
					t.Errorf("a visitor was refused: %v", err)
				} else if response.Body.Close(); response.StatusCode != http.StatusOK {
					t.Errorf("%s answered %s", url, response.Status)
				}
			}
		})
	}
	return func() { cancel(); visitors.Wait() }
}

func TestAnUpgradeKeepsPlayersPortsTheTokenAndStandardInput(t *testing.T) {
	s, binary, _ := upgradable(t, stillSafe...)
	cameBack, link := bigPlayer(t, s), s.ctl("--link")
	defer keepVisiting(t, s)()

	starts := filepath.Join(t.TempDir(), "starts")
	install(binary, fmt.Sprintf(`echo $$ >>%q; exec %q "$@"`, starts, sure(os.Executable())))
	s.ctl("upgrade")
	cameBack()
	if pids := strings.Fields(string(sure(os.ReadFile(starts)))); len(pids) != 2 || pids[1] != fmt.Sprint(s.cmd.Process.Pid) {
		t.Errorf("the new binary ran as %v, want a check and then the server's own process", pids)
	}

	sure(0, s.cmd.Process.Signal(syscall.SIGUSR2))
	cameBack()
	if after := s.ctl("--link"); after != link {
		t.Errorf("the admin link was %s, and is %s", link, after)
	}
	fmt.Fprintln(s.terminal, "bots 1")
	if answer := sure(s.printed.ReadString('\n')); answer != "Changed ffa.\n" {
		t.Errorf("standard input got %q", answer)
	}
}

func TestAFailedUpgradeSaysWhyAndDisturbsNobody(t *testing.T) {
	config := file(t, "c.json", `{"rooms": [{"game": "gems"}]}`)
	s, binary, _ := upgradable(t, "--config", config)
	ann := sure(client.Dial(t.Context(), s.url, client.Options{NoResume: true}))
	defer ann.Close()
	fails := func(cause string) {
		t.Helper()
		if _, logs := morula(t, statusFailed, "ctl", "--admin", s.admin, "upgrade"); !strings.Contains(logs, cause) {
			t.Errorf("got %s, want %q", logs, cause)
		}
	}
	sure(0, os.WriteFile(config, []byte(`{"rooms": [{"game": "chess"}]}`), 0o600))
	fails(`no game "chess"`)
	install(binary, "exit 0")
	fails("without saying that it is ready")
	sure(0, os.Remove(binary))
	fails("no such file")
	sure(0, ann.Say("still here"))
	sure(0, ann.Receive(t.Context(), func(u client.Update) bool { return u.Kind != client.UpdateChat }))

	s, binary, _ = upgradable(t, "--mode", "gems", "--upgrade-timeout", "100ms")
	install(binary, "exec sleep 60")
	fails("was not ready within 100ms")
	s = startServer(t, "--mode", "gems")
	fails("saves no rooms")
}

func TestASecondProcessWithReusePortTakesOver(t *testing.T) {
	first, _, flags := upgradable(t, append([]string{"--reuse-port"}, stillSafe...)...)
	cameBack := bigPlayer(t, first)
	first.ctl("ban", "192.0.2.1")
	defer keepVisiting(t, first)()
	morula(t, statusBadInput, append([]string{"serve", "--lag", "soon"}, flags...)...) // It fails with the sockets in hand.

	second := startServerWith(t, func(*exec.Cmd) {}, flags...)
	if err := first.cmd.Wait(); err != nil {
		t.Errorf("the first ended with %v", err)
	}
	cameBack()
	if bans := second.ctl("bans"); second.admin != first.admin || !strings.Contains(bans, "192.0.2.1") {
		t.Errorf("the admin address is %s, and the bans are:\n%s", second.admin, bans)
	}
}

func TestRoomsOutliveARestartAndSIGHUPReloads(t *testing.T) {
	const rooms = `{"rooms": [{"mode": "ffa", "settings": {"BOTS": 0, "VIRUS_COUNT": 0}}%s]}`
	config := file(t, "c.json", fmt.Sprintf(rooms, ""))
	s, _, flags := upgradable(t, "--config", config)
	cameBack := bigPlayer(t, s)
	sure(0, s.cmd.Process.Signal(syscall.SIGTERM))
	sure(0, s.cmd.Wait())
	s = startServerWith(t, func(*exec.Cmd) {}, flags...)
	cameBack()

	sure(0, os.WriteFile(config, fmt.Appendf(nil, rooms, `, {"game": "gems"}`), 0o600))
	sure(0, s.cmd.Process.Signal(syscall.SIGHUP))
	for deadline := time.Now().Add(time.Minute); len(sure(client.Rooms(t.Context(), s.url))) != 2; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the new room never opened")
		}
	}
}
