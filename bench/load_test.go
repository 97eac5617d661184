package bench

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/morula-engine/morula/core/gems"
	"github.com/morula-engine/morula/net/server"
)

// serveGems returns the address of a server with the rooms "a" and "b", and the way to stop it.
func serveGems(lag string) (url string, stop func()) {
	s, err := server.New(server.Config{Logger: slog.New(slog.DiscardHandler), Lag: lag, Rooms: []server.Room{
		{Name: "a", Game: gems.Definition()}, {Name: "b", Game: gems.Definition()},
	}})
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- s.Serve(ctx, listener, nil) }()
	return "http://" + listener.Addr().String(), sync.OnceFunc(func() {
		cancel()
		<-served
	})
}

func ExampleLoad() {
	url, stop := serveGems("")
	defer stop()
	report, err := Load(context.Background(), LoadOptions{URL: url, Players: 10, Duration: 200 * time.Millisecond})
	fmt.Println(report.Connected, report.Dropped, err)
	// Output: 10 0 <nil>
}

// onLine calls a function with each line of progress.
type onLine func(string)

func (f onLine) Write(line []byte) (int, error) {
	f(string(line))
	return len(line), nil
}

func TestLoadCountsThoseWhomAServerDrops(t *testing.T) {
	url, stop := serveGems("")
	defer stop()
	var said string
	progress := onLine(func(line string) {
		said += line
		stop()
	})
	report, err := Load(t.Context(), LoadOptions{URL: url, Players: 6, Duration: 100 * time.Millisecond, Progress: progress})
	if err != nil || report.Connected != 6 || report.Dropped != 6 || !strings.Contains(said, "shutdown") {
		t.Errorf("got %+v, %v, and was told %q", report, err, said)
	}
}

func TestLoadEndsEarlyAndSaysWhenDatagramsDoNotGetThrough(t *testing.T) {
	url, stop := serveGems("loss=1")
	defer stop()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var said string
	progress := onLine(func(line string) {
		said += line
		cancel()
	})
	report, err := Load(ctx, LoadOptions{URL: url, UDP: true, Players: 3, Duration: time.Hour, Progress: progress})
	if err != nil || report.Connected != 3 || !strings.Contains(said, "3 were getting no datagrams") {
		t.Errorf("got %+v, %v, and was told %q", report, err, said)
	}
}

func TestLoadNamesWhatIsWrong(t *testing.T) {
	url, stop := serveGems("")
	defer stop()
	for want, options := range map[string]LoadOptions{
		"url is":       {URL: "localhost", Players: 1, Duration: time.Second},
		"players is":   {URL: url, Duration: time.Second},
		"duration is":  {URL: url, Players: 1},
		"no_such_room": {URL: url, Room: "c", Players: 1, Duration: time.Second},
	} {
		if _, err := Load(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLoadReportIsForOnePlayerWhileTheMeterRuns(t *testing.T) {
	m := new(loadMeter)
	add := func(count int, gapMs float64) {
		for range count {
			m.addUpdate()
			m.addBytes(100)
			m.addGap(gapMs, 50)
		}
	}
	add(50, 900)
	m.running.Store(true)
	add(190, 50)
	add(6, 75)
	add(2, 80)
	add(2, 2*maxGapMs)
	want := LoadReport{Connected: 2, Dropped: 1, UpdatesPerSecond: 20, LatePercent: 2, P99GapMs: 80, MaxGapMs: 2 * maxGapMs, BytesPerSecond: 2000}
	if got := m.report(2, 1, 5*time.Second); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
