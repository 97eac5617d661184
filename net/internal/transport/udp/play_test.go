package udp

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/internal/testgame"
	"github.com/morula-engine/morula/net/internal/transport/lag"
)

func goodNetwork() lag.Profile { return lag.Profile{Delay: 60 * time.Millisecond} }

func badNetwork(seed uint64) lag.Profile {
	return lag.Profile{Delay: 100 * time.Millisecond, Jitter: 40 * time.Millisecond, Loss: 0.2, Duplicate: 0.1, Reorder: 0.1, Seed: seed}
}

func inBubble(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}

// settled returns a session whose address has been proved.
func settled(t *testing.T, network lag.Profile, dots int) *session {
	s := newSession(t, network, testgame.Open(), core.Values{"BOTS": float64(dots)})
	s.play(time.Second)
	return s
}

func TestBadNetworkKeepsTheClientInStepAndLosesNoPress(t *testing.T) {
	for seed := range uint64(3) {
		for _, game := range []core.Definition{testgame.Open(), cells.Definition()} {
			inBubble(t, fmt.Sprint(game.Name, " seed ", seed), func(t *testing.T) {
				s := newSession(t, badNetwork(seed), game, nil)
				s.play(time.Second)
				if got := s.play(10 * time.Second); got.shown < got.states*6/10 || got.reliableStates > 0 || got.reliableBatches > 30 {
					t.Errorf("got %+v, want most states shown, and hardly any use of the control connection", got)
				}
				s.checkPresses()
			})
		}
	}
}

func TestViewFarLargerThanADatagram(t *testing.T) {
	inBubble(t, "goes in parts", func(t *testing.T) {
		got := settled(t, goodNetwork(), 1200).play(2 * time.Second)
		if got.largestState < 3*MaxDatagramBytes || got.shown != got.states || got.reliableStates > 0 {
			t.Errorf("got %+v", got)
		}
	})
	inBubble(t, "on a bad network", func(t *testing.T) {
		s := settled(t, badNetwork(1), 1000)
		if got := s.play(5 * time.Second); got.largestState < 2*MaxDatagramBytes || got.shown < got.states*2/5 {
			t.Errorf("got %+v", got)
		}
		s.checkPresses()
	})
	inBubble(t, "takes the control connection beyond the most parts", func(t *testing.T) {
		got := settled(t, goodNetwork(), 5000).play(2 * time.Second)
		if got.largestState < maxParts*MaxDatagramBytes || got.shown != got.states || got.reliableBatches > 0 {
			t.Errorf("got %+v", got)
		}
	})
}

func TestPlayPassesToTheControlConnectionAndBack(t *testing.T) {
	for name, blocked := range map[string][2]bool{"up": {true, false}, "down": {false, true}, "both ways": {true, true}} {
		inBubble(t, "blocked "+name, func(t *testing.T) {
			s := settled(t, goodNetwork(), 20)
			s.upBlocked, s.downBlocked = blocked[0], blocked[1]
			s.run(3*silence, false)
			if got := s.play(3 * time.Second); got.shown != got.states || got.reliableStates != got.states || s.client.Hearing() {
				t.Errorf("while blocked: %+v", got)
			}
			s.upBlocked, s.downBlocked = false, false
			s.play(silence)
			if got := s.play(time.Second); got.shown != got.states || got.reliableStates+got.reliableBatches > 0 || !s.client.Hearing() {
				t.Errorf("afterwards: %+v", got)
			}
			s.checkPresses()
		})
	}
}

func TestPressesOutlastABlackout(t *testing.T) {
	for _, blackout := range []time.Duration{200 * time.Millisecond, 600 * time.Millisecond, 3 * time.Second} {
		inBubble(t, blackout.String(), func(t *testing.T) {
			s := settled(t, goodNetwork(), 20)
			s.upBlocked, s.downBlocked = true, true
			s.play(blackout)
			s.upBlocked, s.downBlocked = false, false
			s.checkPresses()
		})
	}
}

func TestServerFollowsAClientWhoseAddressChanges(t *testing.T) {
	inBubble(t, "", func(t *testing.T) {
		s := settled(t, badNetwork(2), 20)
		for port := range uint16(5) {
			s.from = address(2 + port)
			s.play(600 * time.Millisecond)
			if got := s.play(time.Second); got.shown < got.states/2 || got.reliableStates > 0 {
				t.Errorf("at address %d: %+v", port, got)
			}
		}
		s.checkPresses()
	})
}

func TestNewWorldIsNotMixedWithTheLast(t *testing.T) {
	for seed := range uint64(10) {
		inBubble(t, fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := settled(t, badNetwork(seed), 20)
			s.newWorld()
			s.run(500*time.Millisecond, false)
			before := len(s.pressed)
			if got := s.play(2 * time.Second); got.shown < got.states/2 {
				t.Errorf("got %+v", got)
			}
			s.run(silence, false)
			if want := s.pressed[before:]; !slices.Equal(s.applied[len(s.applied)-len(want):], want) {
				t.Errorf("the world got %v, want it to end with %v", s.applied, want)
			}
		})
	}
}

func TestNumbersWrapRound(t *testing.T) {
	inBubble(t, "", func(t *testing.T) {
		s := newSession(t, badNetwork(3), testgame.Open(), nil)
		const soon = 1<<32 - 40
		s.peer.number, s.peer.bases.sure, s.peer.acks.newest, s.client.parts.number, s.client.report.state = soon, soon, soon, soon, soon
		s.peer.sequence, s.client.report.sequence, s.client.first = soon-160, soon-160, soon-160
		s.play(time.Second)
		if got := s.play(3 * time.Second); got.shown < got.states/2 || got.reliableStates+got.reliableBatches > 0 {
			t.Errorf("got %+v", got)
		}
		s.checkPresses()
	})
}

func TestDatagramsCostLittleMoreThanAStream(t *testing.T) {
	for _, loss := range []float64{0, 0.05} {
		inBubble(t, fmt.Sprint("loss ", loss), func(t *testing.T) {
			s := newSession(t, lag.Profile{Delay: 120 * time.Millisecond, Loss: loss}, cells.Definition(), core.Values{"BOTS": 200.0})
			s.play(5 * time.Second)
			got := s.play(10 * time.Second)
			if got.datagramBytes > got.streamBytes*3/2 || float64(got.shown) < float64(got.states)*(1-3*loss) {
				t.Errorf("got %+v", got)
			}
		})
	}
}
