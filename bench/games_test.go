package bench_test

import (
	"slices"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/asteroids"
	"github.com/morula-engine/morula/core/shooter"
	"github.com/morula-engine/morula/core/tanks"
	"github.com/morula-engine/morula/net/server"
)

// Each operation is one second of play by people who all send inputs at their
// client's rate and are all sent states. So its time is the share of one core.

func BenchmarkTanks500(b *testing.B) {
	// The first has about the density of a full default room. The second has five times that.
	b.Run("usual", func(b *testing.B) {
		playSeconds(b, tanks.Definition(), core.Values{"PLAYER_LIMIT": 500, "BOTS": 0, "MAP_HW": 4860, "MAP_HH": 4860}, 1)
	})
	b.Run("crowded", func(b *testing.B) {
		playSeconds(b, tanks.Definition(), core.Values{"PLAYER_LIMIT": 500, "BOTS": 0, "MAP_HW": 2160, "MAP_HH": 2160}, 1)
	})
}

func BenchmarkShooter500Matches(b *testing.B) {
	playSeconds(b, shooter.Definition(), core.Values{"COUNTDOWN": 0}, 500)
}

func BenchmarkAsteroids100Matches(b *testing.B) {
	playSeconds(b, asteroids.Definition(), core.Values{"COUNTDOWN": 0}, 100)
}

func playSeconds(b *testing.B, game core.Definition, changes core.Values, worlds int) {
	values, err := game.Resolve("", changes)
	if err != nil {
		b.Fatal(err)
	}
	rooms := make([]busyRoom, worlds)
	for i := range rooms {
		rooms[i] = busyRoom{game: game, values: values, rand: core.NewRand(1, uint64(i))}
		rooms[i].open()
		defer func() { rooms[i].Close() }()
	}
	spec := rooms[0].spec
	// Rooms take turns at each step, as on a server, so that none has the cache to itself.
	second := func() (bytes int) {
		for range int(1000 / spec.StepMs) {
			for i := range rooms {
				bytes += rooms[i].tick()
			}
		}
		return bytes
	}
	const warmUpSeconds = 10
	for range warmUpSeconds {
		second()
	}
	bytes := 0
	b.ReportAllocs()
	for b.Loop() {
		bytes += second()
	}
	b.ReportMetric(100*b.Elapsed().Seconds()/float64(b.N), "%core")
	b.ReportMetric(float64(bytes)/float64(b.N*worlds*spec.Seats), "B/s/player")
}

// busyRoom is a full room. A match that ends starts again, and that is timed too.
type busyRoom struct {
	*server.Headless
	game   core.Definition
	values core.Values
	rand   core.Rand

	spec                  core.Spec
	hands                 []hand
	inputOwedMs, sendOwed float64
}

type hand struct {
	player core.PlayerID
	input  core.Input
}

func (r *busyRoom) open() {
	r.Headless = server.NewHeadless(r.game, r.values, r.rand.Uint64(), 1)
	r.spec, r.hands = r.World().Game().Spec(), r.hands[:0]
	for range r.spec.Seats {
		player := r.Join()
		r.hands = append(r.hands, hand{player: player})
		r.World().Input(player, core.Input{Action: core.ActionSpawn})
		if r.game.Name == "tanks" {
			const resize, fullHD = 17, 1920/16<<8 | 1088/16
			r.World().Input(player, core.Input{Action: resize, Arg: fullHD})
		}
	}
}

func (r *busyRoom) tick() (bytes int) {
	const fire, inputsToAChange = 16, 40
	world := r.World()
	for r.inputOwedMs += r.spec.StepMs; r.inputOwedMs >= r.spec.InputMs; r.inputOwedMs -= r.spec.InputMs {
		for i := range r.hands {
			h := &r.hands[i]
			if r.rand.Below(inputsToAChange) == 0 {
				h.input.Held = uint8(r.rand.Below(64)) | fire
			}
			h.input.X += 0.02 // A turret that never rests.
			world.Input(h.player, h.input)
		}
	}
	world.Step(r.spec.StepMs)
	if r.sendOwed += r.spec.StepMs / r.spec.SendMs; r.sendOwed < 1 {
		return 0
	}
	r.sendOwed--
	over := slices.ContainsFunc(world.Scene().Events, func(e core.Event) bool { return e.Kind == core.EventMatchOver })
	bytes = r.Broadcast(nil)
	if over {
		r.Close()
		r.open()
	}
	return bytes
}
