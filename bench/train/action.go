package train

import (
	"fmt"
	"slices"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
)

// ActionSize is how many numbers make one action unless Senses.Buttons is set: the x and y to steer
// along, from -1 to 1, and then split and feed. A button is pressed if its number is above 0.5.
const ActionSize = 4

// Button is a key that an agent can press.
type Button string

const (
	// Split splits once.
	Split Button = "split"
	// Feed feeds for the whole step.
	Feed Button = "feed"
	// Switch spawns the second half, or steers the other one, in a mode with dual control.
	Switch Button = "switch"
	// Lock turns the line lock on or off.
	Lock Button = "lock"
)

// ActionSize returns how many numbers make one action.
func (s *Senses) ActionSize() int {
	if s.Buttons == nil {
		return ActionSize
	}
	return 2 + len(s.Buttons)
}

func (s *Senses) has(b Button) bool { return slices.Contains(s.Buttons, b) }

func (s *Senses) checkButtons() error {
	if s.Buttons = slices.Clone(s.Buttons); s.Buttons == nil {
		s.Buttons = []Button{Split, Feed}
	}
	for i, b := range s.Buttons {
		if b != Split && b != Feed && b != Switch && b != Lock {
			return fmt.Errorf("there is no button %.40q: there are split, feed, switch and lock", b)
		}
		if slices.Index(s.Buttons, b) < i {
			return fmt.Errorf("the button %s is listed twice", b)
		}
	}
	return nil
}

// maxInputs is the most that one action gives, since an input holds one press.
const maxInputs = 3

// inputs turns an action into the game's inputs. NaN counts as 0.
func (v *viewer) inputs(buttons []Button, action []float32, list *[maxInputs]core.Input) []core.Input {
	along := func(share float32) float32 {
		if share != share {
			return 0
		}
		return float32(core.Clamp(share, -1, 1) * v.reach)
	}
	aim := core.Input{X: v.x + along(action[0]), Y: v.y + along(action[1])}
	var lock, split, change bool
	for i, b := range buttons {
		switch pressed := action[2+i] > 0.5; {
		case !pressed:
		case b == Feed:
			aim.Held = cells.HeldFeed
		case b == Split:
			split = true
		case b == Lock:
			lock = true
		default:
			change = true
		}
	}
	list[0] = aim
	count := 0
	press := func(pressed bool, action core.Action, arg uint16) {
		if pressed {
			list[count] = aim
			list[count].Action, list[count].Arg = action, arg
			count++
		}
	}
	// Only a single cell can lock, and the other presses are for the half that was being steered.
	press(lock, cells.ActionLock, 0)
	press(split, cells.ActionSplit, 1)
	press(change, cells.ActionSwitch, 0)
	return list[:max(count, 1)]
}

func (v *viewer) spawnInput() core.Input { return core.Input{X: v.x, Y: v.y, Action: core.ActionSpawn} }
