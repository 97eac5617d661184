package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
)

var soakTime = flag.Duration("soak", 0, "run TestSoak for this long")

// TestSoak watches the usual rooms while players come and go.
func TestSoak(t *testing.T) {
	if *soakTime == 0 {
		t.Skip("a long run: give -soak 30m -timeout 0")
	}
	const players, readings = 100, 15
	s := startServer(t, "--data", t.TempDir())
	rooms := sure(client.Rooms(t.Context(), s.url))
	collected := func() figures {
		get(t, s.admin+"/debug/pprof/heap?gc=1")
		return s.figures()
	}
	empty := collected()
	ctx, stop := context.WithCancel(t.Context())
	var crowd sync.WaitGroup
	defer crowd.Wait()
	defer stop()
	var visits, failures atomic.Int64
	for i := range players {
		crowd.Go(func() {
			for random := rand.New(rand.NewPCG(1, uint64(i))); rest(ctx, time.Duration(random.IntN(2000))*time.Millisecond); visits.Add(1) {
				if err := visit(ctx, s.url, rooms[random.IntN(len(rooms))].Name, random); err != nil && ctx.Err() == nil {
					failures.Add(1)
					t.Log(err)
				}
			}
		})
	}

	fmt.Println("  time  visits  players  rooms  mean tick  late  live heap  resident  goroutines")
	last := empty
	show := func(when string, now figures) {
		ticks, late, meanMs := now.ticksSince(last)
		fmt.Printf("%6s %7d %8.0f %6.0f %7.3f ms %4.1f%% %6.1f MiB %5.0f MiB %11.0f\n", when, visits.Load(), now.sum("morula_players"), now.sum("morula_rooms"),
			meanMs, 100*late/max(ticks, 1), now.mebibytes("go_memstats_heap_alloc_bytes"), now.mebibytes("process_resident_memory_bytes"), now["go_goroutines"])
		last = now
	}
	show("empty", empty)
	began := time.Now()
	for range readings {
		time.Sleep(*soakTime / readings)
		show(fmt.Sprintf("%.0fs", time.Since(began).Seconds()), collected())
	}
	stop()
	crowd.Wait()
	for deadline := time.Now().Add(time.Minute); s.figures().sum("morula_players") > 0 && time.Now().Before(deadline); {
		time.Sleep(time.Second) // Dropped players' seats are held for a while.
	}
	show("empty", collected())

	const goroutineSlack = 5
	if last["go_goroutines"] > empty["go_goroutines"]+goroutineSlack || last.sum("morula_players") > 0 || last.sum("morula_rooms") != empty.sum("morula_rooms") {
		t.Error("the server did not go back to how it started")
	}
	if panics := last.sum("morula_room_panics_total"); panics > 0 || failures.Load() > 0 {
		t.Errorf("%v rooms panicked, and %d joins failed", panics, failures.Load())
	}
}

// visit plays for up to 20 s, and then leaves or, one time in three, drops.
func visit(ctx context.Context, url, room string, random *rand.Rand) error {
	c, err := client.Dial(ctx, url, client.Options{Name: fmt.Sprint("Guest ", random.Uint32()), Room: room, UDP: random.IntN(10) == 0})
	if err != nil {
		return err
	}
	defer c.Close()
	if c.Lobby().Phase != client.PhaseOpen {
		_ = c.SetReady(true)
	}
	_ = c.Say("hello")
	ctx, cancel := context.WithTimeout(ctx, time.Duration(1+random.IntN(20))*time.Second)
	defer cancel()
	var receiving sync.WaitGroup
	receiving.Go(func() {
		defer cancel()
		_ = c.Receive(ctx, func(client.Update) bool { return true })
	})
	leaves := random.IntN(3) > 0
	for in := (core.Input{Action: core.ActionSpawn}); ; in.Action = core.ActionNone {
		switch random.IntN(40) {
		case 0:
			in.Action = core.ActionSpawn
		case 1:
			in.Action, in.Arg = core.FirstGameAction, 1
		case 2, 3:
			in.X, in.Y, in.Held = 20000*(random.Float32()-0.5), 20000*(random.Float32()-0.5), uint8(random.IntN(32))
		}
		deadline, _ := ctx.Deadline()
		if leaves && time.Until(deadline) < time.Second/2 {
			c.Leave()
		}
		if c.Send(in) != nil || !rest(ctx, 50*time.Millisecond) {
			break
		}
	}
	receiving.Wait()
	return nil
}
