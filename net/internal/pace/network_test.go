package pace

import (
	"fmt"
	"testing"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gems"
	"github.com/morula-engine/morula/net/internal/transport/lag"
)

// race is a gems player who runs to and fro for a while, and sends perStep inputs where one is due.
type race struct {
	network  lag.Profile
	perStep  int
	duration time.Duration
}

// run returns the ms of travel that the player made, the server's clock at the
// last input, and how many batches were refused.
func (r race) run(t *testing.T) (travelMs, elapsedMs float64, refused int) {
	t.Helper()
	const unitsPerMs = 0.2
	values, err := gems.Definition().Resolve("", core.Values{
		"BOTS": 0, "GEM_COUNT": 0, "TRAP_COUNT": 0, "MAP_HW": 16000, "MAP_HH": 16000, "PLAYER_SPEED": unitsPerMs * 1000,
	})
	if err != nil {
		t.Fatal(err)
	}
	world := core.NewWorld(gems.Definition(), values, 1, nil)
	spec, player := world.Game().Spec(), world.Join()
	world.Input(player, core.Input{Action: core.ActionSpawn})
	world.Step(spec.StepMs)

	q, link := New(spec, 0), lag.NewLink(r.network, 0)
	rows := world.Game().Standings(nil)
	step := time.Duration(spec.InputMs) * time.Millisecond
	for n := range int(r.duration/step) * r.perStep {
		sent := time.Duration(n) * step / time.Duration(r.perStep)
		elapsedMs = link.Stream(sent).Seconds() * 1000
		if q.Offer(elapsedMs, uint16(n+1), uint16(sent.Milliseconds()), []core.Input{{X: float32(n) / 20}}).Refused() {
			refused++
		}
		for in, ok := q.Take(); ok; in, ok = q.Take() {
			before := rows[0]
			world.Input(player, in)
			rows = world.Game().Standings(rows[:0])
			travelMs += float64(core.Length(rows[0].X-before.X, rows[0].Y-before.Y)) / unitsPerMs
		}
	}
	return travelMs, elapsedMs, refused
}

// eachNetwork tries three round trips and three seeds. Jitter is that of the way to the server.
func eachNetwork(t *testing.T, jitter time.Duration, test func(*testing.T, lag.Profile)) {
	for _, delay := range []time.Duration{0, 150 * time.Millisecond, 400 * time.Millisecond} {
		for seed := range uint64(3) {
			t.Run(fmt.Sprintf("%v, seed %d", delay, seed), func(t *testing.T) {
				test(t, lag.Profile{Delay: delay, Jitter: 2 * jitter, Seed: seed})
			})
		}
	}
}

func TestTwiceTheInputsGainAtMostTheBudget(t *testing.T) {
	eachNetwork(t, 20*time.Millisecond, func(t *testing.T, network lag.Profile) {
		for _, duration := range []time.Duration{3 * time.Second, 90 * time.Second} {
			honestMs, _, _ := race{network, 1, duration}.run(t)
			cheatMs, elapsedMs, refused := race{network, 2, duration}.run(t)
			// The honest player's last step may be up to the jitter earlier in arriving.
			const roundingMs, jitterMs = 2, 20
			if cheatMs > elapsedMs+MaxBudgetMs+roundingMs || cheatMs > honestMs+MaxBudgetMs+jitterMs+roundingMs || refused == 0 {
				t.Errorf("in %.0f ms a cheat travelled %.0f ms with %d refusals, and an honest player %.0f", elapsedMs, cheatMs, refused, honestMs)
			}
		}
	})
}

func TestAnHonestPlayerWithLessJitterThanTheBudgetIsNeverRefused(t *testing.T) {
	eachNetwork(t, (MaxBudgetMs-1)*time.Millisecond, func(t *testing.T, network lag.Profile) {
		if _, _, refused := (race{network, 1, 90 * time.Second}).run(t); refused > 0 {
			t.Errorf("with jitter, %d batches were refused", refused)
		}
		network.Jitter, network.Stall, network.StallEvery = 0, (MaxBudgetMs-1)*time.Millisecond, 2*time.Second
		if _, _, refused := (race{network, 1, 90 * time.Second}).run(t); refused > 0 {
			t.Errorf("with stalls, %d batches were refused", refused)
		}
	})
}

func TestALongerStallCostsOnlyItsExcess(t *testing.T) {
	q, one, refused := New(stepped(), 0), run(0, 1), 0
	const stallFromMs, stallToMs = 1500, 3000
	for n := 1; n <= 1000; n++ {
		arrivalMs := n * 15
		if arrivalMs >= stallFromMs {
			arrivalMs = max(arrivalMs, stallToMs)
		}
		if q.Offer(float64(arrivalMs), uint16(n), uint16(n*15), one).Refused() {
			refused++
		}
		q.Take()
	}
	if want := (stallToMs - stallFromMs - MaxBudgetMs) / 15; refused != want {
		t.Errorf("%d inputs were refused, want %d", refused, want)
	}
}
