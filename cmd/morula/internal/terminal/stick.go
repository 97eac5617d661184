package terminal

import "github.com/morula-engine/morula/core"

// A terminal reports no key's release, and repeats only the last one pressed. So
// a press holds its key for so many inputs: thrust until the repeats begin, and
// a turn only from one repeat to the next, so that a tap can aim.
const thrustInputs, turnInputs = 50, 6

// stick turns presses into inputs.
type stick struct {
	thrust, left, right int // inputs to go
	autoFire            bool
	presses             []core.Input
}

func (s *stick) press(action core.Action, arg int) {
	s.presses = append(s.presses, core.Input{Action: action, Arg: uint16(arg)})
}

func (s *stick) next() (in core.Input) {
	if len(s.presses) > 0 {
		in, s.presses = s.presses[0], s.presses[1:]
	}
	hold := func(remaining *int, key uint8) {
		if *remaining > 0 {
			*remaining--
			in.Held |= key
		}
	}
	hold(&s.thrust, heldThrust)
	hold(&s.left, heldLeft)
	hold(&s.right, heldRight)
	if s.autoFire {
		in.Held |= heldFire
	}
	return in
}
