package kit

import "github.com/morula-engine/morula/core"

// FixedStep cuts the uneven times that Step is given into equal steps, for physics
// that must not depend on the server's timing. The zero value is ready to use.
type FixedStep struct{ owedMs float64 }

// Due returns how many steps of stepMs to take now that dtMs has passed. It carries over the remainder.
func (f *FixedStep) Due(dtMs, stepMs float64) (steps int) {
	for f.owedMs += dtMs; f.owedMs >= stepMs; f.owedMs -= stepMs {
		steps++
	}
	return steps
}

// SilenceMs is how long a person may send nothing before an Autopilot takes over.
// It is longer than the host holds inputs back, so late inputs are not taken for silence.
const SilenceMs = 500

// Autopilot is for games with core.Spec.InputMoves, in which nothing moves without an input.
// Its Due says how many inputs the game must make up: all of a bot's, and a silent person's.
type Autopilot struct{ FixedStep }

// Heard records that a person sent an input. Call it in Input.
func (a *Autopilot) Heard() { a.owedMs = -SilenceMs }

// MatchEnd ends a match two seconds after it is decided, so that players see how
// it ended. The zero value is a match in play.
type MatchEnd struct {
	decided bool
	leftMs  float64
}

const matchEndMs = 2000

// Decide starts the countdown. Further calls do nothing.
func (m *MatchEnd) Decide() {
	if !m.decided {
		m.decided, m.leftMs = true, matchEndMs
	}
}

// Decided reports whether Decide has been called.
func (m *MatchEnd) Decided() bool { return m.decided }

// Step emits core.EventMatchOver, once, when the countdown is over. Call it in each step.
func (m *MatchEnd) Step(dtMs float64, scene *core.Scene) {
	if m.leftMs <= 0 {
		return
	}
	if m.leftMs -= dtMs; m.leftMs <= 0 {
		scene.Emit(core.Event{Kind: core.EventMatchOver})
	}
}
