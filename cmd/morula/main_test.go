package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/bench"
)

const (
	statusFailed, statusBadInput = 1, 2
	homeVariable                 = "MORULA_HOME"
)

// The tests start their own binary again, as the command.
func TestMain(m *testing.M) {
	if program := otherPrograms[os.Getenv("MORULA_TEST_AS_COMMAND")]; program != nil {
		program()
		return
	}
	if os.Getenv("MORULA_TEST_AS_COMMAND") != "" {
		if main(); os.Getenv("MORULA_TEST_PANIC") != "" {
			panic("a bug")
		}
		return
	}
	os.Exit(m.Run())
}

func command(t *testing.T, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, os.Args[0], args...)
	cmd.Env = []string{"MORULA_TEST_AS_COMMAND=1", "GORACE=atexit_sleep_ms=0", "SYSTEMROOT=" + os.Getenv("SYSTEMROOT"), homeVariable + "=" + testHome(t)}
	return cmd
}

// testHome is the home folder of all the commands of one test, and of no other.
func testHome(t *testing.T) string { return filepath.Join(filepath.Dir(t.TempDir()), "home") }

// morula runs a command that must end with the given status.
func morula(t *testing.T, status int, args ...string) (stdout, stderr string) {
	t.Helper()
	return finish(t, status, command(t, args...))
}

func finish(t *testing.T, status int, cmd *exec.Cmd) (stdout, stderr string) {
	t.Helper()
	var out, logs strings.Builder
	cmd.Stdout, cmd.Stderr = &out, &logs
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		t.Fatalf("morula %v: %v, want status %d\n%s", cmd.Args[1:], err, status, &logs)
	}
	return out.String(), logs.String()
}

func file(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %.500s", err, text)
	}
	return value
}

func TestBadInputEndsWithStatusTwoAndItsCause(t *testing.T) {
	otherCPU := map[bool]string{true: "avx2", false: "neon"}[runtime.GOARCH == "arm64"]
	for cause, args := range map[string][]string{
		"expected one of":          {},
		"unknown flag --port":      {"serve", "--port", "1"},
		"cannot run here":          {"check", "--kernels", otherCPU},
		"--threads: 0 is not from": {"bench", "--threads", "0"},
		"must be HOST:PORT":        {"serve", "--listen", "127.0.0.1:99999"},
		"soon":                     {"serve", "--lag", "soon"},
		"not both":                 {"serve", "--mode", "ffa", "--config", "x.json"},
		"BOTS is \"-1\"":           {"serve", "--set", "BOTS=-1"},
		"missing.json":             {"check", "missing.json"},
		"a name must be":           {"check", file(t, "c.json", `{"rooms": [{"name": "<b>"}]}`)},
		"s.json:1:2: unknown key":  {"sim", file(t, "s.json", `{"tiks": 1}`)},
		"nosuch":                   {"bench", "nosuch"},
		"ftp":                      {"load", "--url", "ftp://127.0.0.1:1"},
		"is not an input log":      {"replay", file(t, "notes.txt", "hello\n")},
		"cut.gif":                  {"replay", file(t, "cut.gif", "GIF89a")},
	} {
		if out, logs := morula(t, statusBadInput, args...); out != "" || !strings.Contains(logs, cause) {
			t.Errorf("morula %v printed %q and logged %q, want %q", args, out, logs, cause)
		}
	}
}

func TestCheckPrintsAConfigThatMeansTheSame(t *testing.T) {
	first, notes := morula(t, 0, "check", file(t, "settings.json", `{"pelletCount": 4, "pelletGrowTicks": 1}`))
	again, _ := morula(t, 0, "check", file(t, "ours.json", first))
	if pellets := decode[struct {
		Rooms []struct{ Settings map[string]any }
	}](t, first).Rooms[0].Settings["PELLET_COUNT"]; pellets != 4.0 || again != first {
		t.Errorf("got %s\nand then %s", first, again)
	}
	if !strings.Contains(notes, "pelletGrowTicks has no effect") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestEveryGameHasAClientAndOpensByDefault(t *testing.T) {
	out, _ := morula(t, 0, "check")
	url := startServer(t).url
	for _, game := range games() {
		if get(t, url+"/games/"+game.Name+"/game.js") == "" || !strings.Contains(out, `"game": "`+game.Name+`"`) {
			t.Errorf("%s has no client or no room", game.Name)
		}
	}
}

func TestSimFollowsItsSeedOnAnyKernels(t *testing.T) {
	scenario := file(t, "s.json", `{"mode": "ffa", "ticks": 3, "cells": [{"player": 1, "x": 0, "y": 0, "r": 100}]}`)
	zero, _ := morula(t, 0, "sim", scenario, "--seed", "0")
	same, _ := morula(t, 0, "sim", scenario, "--seed", "0", "--kernels", "go")
	other, _ := morula(t, 0, "sim", scenario, "--seed", "2")
	if strings.Count(zero, "\n") != 3 || zero != same || zero == other {
		t.Errorf("seed 0 gave %.200s\nthen %.200s\nand seed 2 %.200s", zero, same, other)
	}
}

func TestBenchPrintsALineAndWritesProfiles(t *testing.T) {
	workloads := file(t, "w.json", `{"tiny": {"mode": "ffa", "players": 2, "start_radius": 100, "splits": 1, "p_split": 0.3, "p_feed": 0.2}}`)
	cpu, heap := file(t, "cpu", ""), file(t, "heap", "")
	out, _ := morula(t, 0, "bench", "--workloads", workloads, "--json", "--kernels", "go", "--cpuprofile", cpu, "--memprofile", heap)
	if line := decode[map[string]any](t, out); line["workload"] != "tiny" || line["kernels"] != "go" || line["threads"] != 1.0 {
		t.Errorf("got %s", out)
	}
	for _, path := range []string{cpu, heap} {
		if profile, err := os.ReadFile(path); !bytes.HasPrefix(profile, []byte("\x1f\x8b")) {
			t.Errorf("%s is no profile: %v", path, err)
		}
	}
}

func TestBenchTimesALiveServer(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.NumCPU() < 2 {
		t.Skip("it needs Linux and two cores")
	}
	t.Parallel()
	out, _ := morula(t, 0, "bench", "--live", "--tls", "--players", "10", "--rooms", "2", "--duration", "1s", "--json")
	line := decode[map[string]float64](t, out)
	if line["rooms"] != 2 || line["dropped"] != 0 || min(line["us_per_update"], line["floor_us"], line["peak_mb"], line["updates_per_second"]) <= 0 {
		t.Errorf("got %s", out)
	}
}

// serve starts a server and returns its address, and a function that stops it and returns its logs.
func serve(t *testing.T, args ...string) (url string, stop func(os.Signal) string) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send a process a signal")
	}
	var logs strings.Builder
	cmd := command(t, append([]string{"serve", "--listen", "127.0.0.1:0", "--admin", "127.0.0.1:0"}, args...)...)
	cmd.Stderr = &logs
	out, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(out).ReadString('\n')
	greeting, url, _ := strings.Cut(strings.TrimSpace(line), " Open ")
	if !strings.Contains(greeting, asm.Active()) {
		t.Fatalf("the start-up line is %q: %v\n%s", line, cmd.Wait(), &logs)
	}
	return url, func(signal os.Signal) string {
		if err := cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Wait(); err != nil {
			t.Fatalf("%v\n%s", err, &logs)
		}
		return logs.String()
	}
}

func get(t *testing.T, url string) string {
	response, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s, %v", url, response.Status, err)
	}
	return string(body)
}

func TestServeOpensFiftyRoomsAndStopsOnCtrlC(t *testing.T) {
	url, stop := serve(t, "--log-format", "json", "--config", file(t, "c.json", `{"rooms": [{"mode": "ffa", "count": 50}]}`))
	if page := get(t, url+"/"); !strings.Contains(page, "<title>") {
		t.Errorf("the page is %.200s", page)
	}
	if rooms := decode[struct{ Rooms []any }](t, get(t, url+"/api/rooms")).Rooms; len(rooms) != 50 {
		t.Errorf("%d rooms are listed", len(rooms))
	}
	for line := range strings.Lines(stop(os.Interrupt)) {
		if entry := decode[map[string]any](t, line); entry["level"] == "ERROR" {
			t.Error(line)
		}
	}
}

func TestATakenPortEndsWithStatusOne(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	if _, logs := morula(t, statusFailed, "serve", "--listen", taken.Addr().String()); !strings.Contains(logs, "choose another address with --listen") {
		t.Errorf("logged %q", logs)
	}
}

func TestRecordedPlayReplaysToTheSameHash(t *testing.T) {
	dir := t.TempDir()
	url, stop := serve(t, "--mode", "ffa", "--mode", "gems", "--threads", "2", "--record", dir)
	out, _ := morula(t, 0, "load", "--url", url, "--players", "4", "--duration", "1s", "--json")
	if report := decode[bench.LoadReport](t, out); report.Connected != 4 || report.Dropped != 0 {
		t.Errorf("got %s", out)
	}
	stop(syscall.SIGTERM)
	logs, _ := filepath.Glob(filepath.Join(dir, "*.ndjson.zst"))
	if len(logs) != 2 {
		t.Fatalf("the logs are %v", logs)
	}
	for _, log := range logs {
		if out, _ := morula(t, 0, "replay", log); !strings.Contains(out, "2 joins") || !strings.Contains(out, "checkpoints match") || strings.Contains(out, "Incomplete") {
			t.Errorf("got %s", out)
		}
	}
}
