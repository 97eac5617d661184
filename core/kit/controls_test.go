package kit

import (
	"testing"

	"github.com/morula-engine/morula/core"
)

func TestATriggerKeepsAPressThatComesWhileItReloads(t *testing.T) {
	var trigger Trigger
	press, hold, none := core.Input{Action: ActionFire}, core.Input{Held: KeyFire}, core.Input{}
	for _, c := range []struct {
		nowMs float64
		in    core.Input
		fires bool
	}{{0, press, true}, {10, press, false}, {99, none, false}, {100, none, true}, {200, none, false}, {210, hold, true}, {220, hold, false}, {400, none, false}} {
		if trigger.Pull(c.in, c.nowMs, 100) != c.fires {
			t.Errorf("at %v ms, want firing to be %v", c.nowMs, c.fires)
		}
	}
}

func TestTheAutopilotWaitsOutASilence(t *testing.T) {
	var a Autopilot
	a.Heard()
	if got := [...]int{a.Due(SilenceMs, 15), a.Due(20, 15), a.Due(25, 15)}; got != [...]int{0, 1, 2} {
		t.Errorf("the inputs due are %v", got)
	}
}
