package cli

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/server"
	"github.com/morula-engine/morula/net/web"
)

// engineName is the name of the program that has the built-in games.
const engineName = "morula"

// Program describes a command line. All but Games may be left out.
type Program struct {
	// Name is shown in help and errors, and names the program's default data folder. It defaults to the first game's name.
	Name string
	// Description is the first line of the help.
	Description string
	// Games are what rooms may play. A room that names no game plays the first.
	// A game with no Client gets that of the built-in game that it is or extends.
	Games []core.Definition
	// DefaultModes are the rooms that open when none is asked for, each as --mode
	// takes it: MODE, GAME or GAME/MODE. By default each game opens its first mode.
	DefaultModes []string
	// Configure may change what serve made of its flags and files, such as to set Hooks, before the server is built.
	// It is called again at each reload, which takes only the rooms, skins, moderators and filter from it.
	Configure func(*server.Config) error
	// Prepare is given the server before it serves, such as to add routes with Handle.
	Prepare func(*server.Server) error
	// Commands are added to the built-in ones.
	Commands []Command
}

// Command is a program's own command.
type Command struct {
	Name, Help string
	// Flags points to a struct whose fields are the command's flags, with the tags of github.com/alecthomas/kong.
	// Its method Run returns an error. Run may take a context.Context that SIGTERM or Ctrl-C ends, a *slog.Logger and the *Program.
	Flags any
}

// complete checks the program and fills in its defaults.
func (p *Program) complete() error {
	if len(p.Games) == 0 {
		p.Name = cmp.Or(p.Name, engineName)
		return errors.New("the program has no games")
	}
	p.Name, p.Games = cmp.Or(p.Name, p.Games[0].Name), slices.Clone(p.Games)
	if !regexp.MustCompile(`^[\pL\pN][\pL\pN._-]*$`).MatchString(p.Name) {
		return fmt.Errorf("the program's name is %q: it also names a folder, so it may have only letters, digits, dots, dashes and underscores", p.Name)
	}
	var names []string
	for i, game := range p.Games {
		if slices.Contains(names, game.Name) {
			return fmt.Errorf("two games are named %q", game.Name)
		}
		names = append(names, game.Name)
		if game.Client == nil {
			p.Games[i].Client = web.Game(cmp.Or(game.Extends, game.Name))
		}
	}
	p.Description = cmp.Or(p.Description, "A server for "+strings.Join(names, ", ")+".")
	return nil
}

// title is the program's name at the start of a sentence.
func (p *Program) title() string {
	if p.Name == engineName {
		return "Morula"
	}
	return p.Name
}
