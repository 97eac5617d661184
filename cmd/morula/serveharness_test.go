package main

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

// running is a server in a process of its own, on loopback, until the test ends.
type running struct {
	t          *testing.T
	cmd        *exec.Cmd
	url, admin string
	// greeting is the start-up line.
	greeting string
	terminal io.Writer
	printed  *bufio.Reader
}

func startServer(t *testing.T, args ...string) *running {
	t.Helper()
	return startServerWith(t, func(*exec.Cmd) {}, append([]string{"--admin", "127.0.0.1:0"}, args...)...)
}

// startServerWith lets prepare change the command before it starts.
func startServerWith(t *testing.T, prepare func(*exec.Cmd), args ...string) *running {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send a process a signal")
	}
	cmd := exec.Command(os.Args[0], append([]string{"serve", "--log-format", "json", "--listen", "127.0.0.1:0"}, args...)...)
	cmd.Env = command(t).Env
	prepare(cmd)
	s := &running{t: t, cmd: cmd, terminal: sure(cmd.StdinPipe()), printed: bufio.NewReader(sure(cmd.StdoutPipe()))}
	logs := bufio.NewReader(sure(cmd.StderrPipe()))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.kill)
	for s.url == "" {
		line, err := logs.ReadString('\n')
		var entry struct{ URL, Admin string }
		if err != nil || json.Unmarshal([]byte(line), &entry) != nil {
			t.Fatalf("the server did not start: %s%v", line, err)
		}
		s.url, s.admin = entry.URL, entry.Admin
	}
	go func() { _, _ = io.Copy(io.Discard, logs) }()
	s.greeting = sure(s.printed.ReadString('\n'))
	return s
}

func (s *running) kill() {
	_ = s.cmd.Process.Kill()
	_ = s.cmd.Wait()
}

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// figures are the values of a server's metrics, by series.
type figures map[string]float64

func (s *running) figures() figures {
	all := figures{}
	for line := range strings.Lines(get(s.t, s.admin+"/metrics")) {
		if space := strings.LastIndexByte(line, ' '); line[0] != '#' {
			all[line[:space]] = sure(strconv.ParseFloat(strings.TrimSpace(line[space:]), 64))
		}
	}
	return all
}

// sum adds up a metric over its labels.
func (f figures) sum(metric string) (sum float64) {
	for series, value := range f {
		if name, _, _ := strings.Cut(series, "{"); name == metric {
			sum += value
		}
	}
	return sum
}

func (f figures) mebibytes(metric string) float64 { return f[metric] / (1 << 20) }

// ticksSince sums up the ticks between two readings.
func (f figures) ticksSince(before figures) (ticks, late, meanMs float64) {
	since := func(metric string) float64 { return f.sum(metric) - before.sum(metric) }
	ticks = since("morula_tick_seconds_count")
	return ticks, since("morula_late_ticks_total"), 1000 * since("morula_tick_seconds_sum") / max(ticks, 1)
}
