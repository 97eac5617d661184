package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/morula-engine/morula/net/client"
)

const (
	maxLoadPlayers = 100_000
	// loadDialers is how many players join at once.
	loadDialers = 32
	// loadDialTimeout bounds one joining. The first to run out ends the joining of the rest.
	loadDialTimeout = 10 * time.Second
	// loadPulse is how often the players' inputs are looked at. One goroutine sends
	// them all, which is far cheaper than a timer for each.
	loadPulse = 5 * time.Millisecond
)

// LoadOptions describe a load test.
type LoadOptions struct {
	// URL is the server's http:// or https:// address.
	URL string
	// Room is where everyone plays. If it is empty they spread over the listed rooms.
	Room string
	// UDP sends inputs and states in datagrams.
	UDP     bool
	Players int
	// Script drives the players. If it is nil, they play at random.
	Script *Script
	// Spectate has them only watch, so that the game's own bots do the playing.
	Spectate bool
	// Duration is how long they play once all have joined.
	Duration time.Duration
	// Progress, if set, is told how the joining went and why players were lost.
	Progress io.Writer
}

// Validate refuses options that no server could satisfy.
func (o LoadOptions) Validate() error {
	u, err := url.Parse(o.URL)
	switch {
	case err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https":
		return fmt.Errorf("url is %q: want an address such as http://localhost:8080", o.URL)
	case o.Players < 1 || o.Players > maxLoadPlayers:
		return fmt.Errorf("players is %d: want 1 to %d", o.Players, maxLoadPlayers)
	case o.Duration <= 0:
		return fmt.Errorf("duration is %v: want a time above 0, such as 30s", o.Duration)
	}
	return o.Script.check()
}

// Load plays on a server as a crowd of browsers would, and reports how well it
// was served. If the context ends early, the report covers the time until then.
// It is an error when nobody can join.
func Load(ctx context.Context, options LoadOptions) (LoadReport, error) {
	if err := options.Validate(); err != nil {
		return LoadReport{}, err
	}
	if options.Progress == nil {
		options.Progress = io.Discard
	}
	run := &loadRun{LoadOptions: options, meter: new(loadMeter), start: time.Now()}
	rooms, err := run.rooms(ctx)
	if err != nil {
		return LoadReport{}, err
	}
	joined := make(chan *loadPlayer, options.Players)
	go run.joinAll(ctx, rooms, joined)
	players, played := run.play(ctx, joined)

	overTCP := 0
	for _, p := range players {
		if !p.client.UsesUDP() {
			overTCP++
		}
		p.client.Leave()
	}
	if options.UDP && overTCP > 0 {
		run.say("%d were getting no datagrams at the end", overTCP)
	}
	run.receivers.Wait()
	if len(players) == 0 {
		return LoadReport{}, fmt.Errorf("no player could join: %w", errors.Join(run.refused.first, ctx.Err()))
	}
	if run.dropped.count > 0 {
		run.say("%d dropped; the first: %v", run.dropped.count, run.dropped.first)
	}
	return run.meter.report(len(players), run.dropped.count, played), nil
}

type loadRun struct {
	LoadOptions
	start            time.Time
	meter            *loadMeter
	receivers        sync.WaitGroup
	refused, dropped failures
}

// failures counts errors and keeps the first.
type failures struct {
	mu    sync.Mutex
	count int
	first error
}

func (f *failures) add(err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.count++; f.count == 1 {
		f.first = err
	}
}

func (r *loadRun) say(format string, args ...any) {
	_, _ = fmt.Fprintf(r.Progress, format+"\n", args...)
}

// rooms returns the rooms to fill in turn.
func (r *loadRun) rooms(ctx context.Context) ([]client.Room, error) {
	ctx, cancel := context.WithTimeout(ctx, loadDialTimeout)
	defer cancel()
	rooms, err := client.Rooms(ctx, r.URL)
	switch {
	case err != nil:
		return nil, err
	case r.Room != "":
		if i := slices.IndexFunc(rooms, func(room client.Room) bool { return room.Name == r.Room }); i >= 0 {
			return rooms[i : i+1], nil
		}
		return []client.Room{{Name: r.Room}}, nil // it may be private
	case len(rooms) == 0:
		return nil, fmt.Errorf("%s lists no rooms", r.URL)
	}
	return rooms, nil
}

func (r *loadRun) joinAll(ctx context.Context, rooms []client.Room, joined chan<- *loadPlayer) {
	defer close(joined)
	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	var next atomic.Int64
	var dialers sync.WaitGroup
	for range min(loadDialers, r.Players) {
		dialers.Go(func() {
			for i := int(next.Add(1)); i <= r.Players && ctx.Err() == nil; i = int(next.Add(1)) {
				c, err := r.join(ctx, i, rooms[(i-1)%len(rooms)])
				if err != nil {
					r.refused.add(err)
					if errors.Is(err, context.DeadlineExceeded) {
						giveUp()
					}
					continue
				}
				p := newLoadPlayer(r, c, i)
				r.receivers.Go(p.receive)
				joined <- p
			}
		})
	}
	dialers.Wait()
}

// join sends a player whom a match turns away to another match of the same game.
func (r *loadRun) join(ctx context.Context, number int, room client.Room) (*client.Client, error) {
	ctx, cancel := context.WithTimeout(ctx, loadDialTimeout)
	defer cancel()
	options := client.Options{Name: fmt.Sprint("load ", number), Room: room.Name, UDP: r.UDP}
	c, err := client.Dial(ctx, r.URL, options)
	if _, refused := errors.AsType[*client.Problem](err); refused && room.Phase != client.PhaseOpen {
		options.Room, options.QuickMatch = "", room.Game
		return client.Dial(ctx, r.URL, options)
	}
	return c, err
}

// play sends everyone's inputs, from their joining until the time is up. The
// clock and the matches start once the last has joined.
func (r *loadRun) play(ctx context.Context, joined <-chan *loadPlayer) (players []*loadPlayer, played time.Duration) {
	pulse := time.NewTicker(loadPulse)
	defer pulse.Stop()
	var began time.Time
	var timeUp <-chan time.Time
	var cancelled <-chan struct{}
	for {
		select {
		case p, more := <-joined:
			if more {
				players = append(players, p)
				continue
			}
			if len(players) == 0 {
				return nil, 0
			}
			r.say("%d of %d players joined in %v", len(players), r.Players, time.Since(r.start).Round(time.Millisecond))
			if r.refused.count > 0 {
				r.say("%d failed to join; the first: %v", r.refused.count, r.refused.first)
			}
			joined, began, timeUp, cancelled = nil, time.Now(), time.After(r.Duration), ctx.Done()
			r.meter.running.Store(true)
			continue
		case <-pulse.C:
			nowMs := r.clockMs()
			for _, p := range players {
				p.pulse(nowMs, joined == nil)
			}
			continue
		case <-timeUp:
		case <-cancelled:
		}
		nowMs := r.clockMs()
		for _, p := range players {
			p.noteSilence(nowMs)
		}
		r.meter.running.Store(false)
		return players, time.Since(began)
	}
}

func (r *loadRun) clockMs() float64 { return float64(time.Since(r.start)) / float64(time.Millisecond) }
