package core

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// CommandDef declares a command that operators can give to a running game.
// They type its name, then a player if it takes one, then a number if it takes one.
type CommandDef struct {
	// Name is one word in lower case.
	Name string
	Help string
	// TakesPlayer says that the command is about one person or bot.
	TakesPlayer bool
	// Amount, if set, names the number that the command takes, such as "count".
	Amount string
	// Unranked marks a command that gives an advantage. See Unranks.
	Unranked bool
}

// Usage returns the command's arguments as a help text shows them, such as "PLAYER COUNT".
func (d CommandDef) Usage() string {
	usage := strings.ToUpper(d.Amount)
	if d.TakesPlayer {
		usage = "PLAYER " + usage
	}
	return strings.TrimSpace(usage)
}

// Unranks reports whether c keeps its player off the leaderboards or, if it has no
// player, everyone in the world. An amount of 0 gives nothing, so it does not.
func (d CommandDef) Unranks(c Command) bool { return d.Unranked && (d.Amount == "" || c.Value != 0) }

// Command finds one of the game's commands by name.
func (d Definition) Command(name string) (CommandDef, bool) {
	for _, command := range d.Commands {
		if command.Name == name {
			return command, true
		}
	}
	return CommandDef{}, false
}

// Command is one use of a command that the game declares.
type Command struct {
	Name string
	// Player is the person or bot that it is about, or 0 if it takes none.
	Player PlayerID
	// Value is its amount, which is finite, or 0 if it takes none.
	Value float64
}

// Commander is a Game that takes the commands in its Definition.Commands.
type Commander interface {
	// Command runs between two steps. It may answer with a line of text for the
	// operator. If it returns an error, it must have changed nothing.
	Command(Command) (reply string, err error)
}

// Tuner is a Game whose settings can change while it runs.
type Tuner interface {
	// Tune takes values that Resolve returned. It changes nothing and returns
	// false if they need a new world, as they do if they would change its Spec.
	Tune(Values) bool
}

// Command passes a command to the game, and returns its reply, which may be
// empty. An error says why nothing was done.
func (w *World) Command(c Command) (reply string, err error) {
	declared, ok := w.def.Command(c.Name)
	switch {
	case !ok:
		return "", fmt.Errorf("%s has no command %.40q", w.def.Name, c.Name)
	case declared.TakesPlayer && c.Player == 0:
		return "", fmt.Errorf("%s needs a player", c.Name)
	case !declared.TakesPlayer && c.Player != 0:
		return "", fmt.Errorf("%s takes no player", c.Name)
	case declared.Amount == "" && c.Value != 0:
		return "", fmt.Errorf("%s takes no number", c.Name)
	case math.IsNaN(c.Value) || math.IsInf(c.Value, 0):
		return "", fmt.Errorf("the %s is not a number", declared.Amount)
	}
	return w.runCommand(c)
}

func (w *World) runCommand(c Command) (reply string, err error) {
	game, ok := w.game.(Commander)
	if !ok {
		return "", errors.New("the game declares commands, but does not implement core.Commander")
	}
	if reply, err = game.Command(c); err != nil {
		return "", err
	}
	w.log(Change{Kind: ChangeCommand, Command: &c})
	return reply, nil
}

// Tune gives the running game values that Resolve returned, and which must not
// be written to afterwards. It returns false if they need a new world.
func (w *World) Tune(values Values) bool {
	game, ok := w.game.(Tuner)
	if !ok || !game.Tune(values) {
		return false
	}
	w.log(Change{Kind: ChangeSettings, Values: values})
	return true
}
