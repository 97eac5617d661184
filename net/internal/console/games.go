package console

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/morula-engine/morula/core"
)

// CheckGame fails if a game declares a command with the name of one of the server's own.
func CheckGame(game core.Definition) error {
	for _, declared := range game.Commands {
		if declared.Name == "login" || declared.Name == "logout" || slices.ContainsFunc(builtins(), func(c command) bool { return c.verb == declared.Name }) {
			return fmt.Errorf("the game %s declares the command %q, which is one of the server's own: rename it", game.Name, declared.Name)
		}
	}
	return nil
}

// gameCommands lists what the server's games declare. Games that declare a command alike share an entry.
func (c *Console) gameCommands() (commands []command) {
	for _, game := range c.Hub.Games() {
		for _, declared := range game.Commands {
			i := slices.IndexFunc(commands, func(c command) bool { return c.verb == declared.Name && c.arguments == declared.Usage() })
			if i < 0 {
				commands = append(commands, command{declared.Name, declared.Usage(), declared.Help + " (" + game.Name + ")", takesRoom, (*call).gameCommand})
			} else {
				commands[i].help = strings.TrimSuffix(commands[i].help, ")") + ", " + game.Name + ")"
			}
		}
	}
	return commands
}

// declaration returns how the games of the named rooms declare the verb.
func (c *call) declaration() (found core.CommandDef, _ error) {
	configs, err := c.Hub.Configs(c.room)
	for _, config := range configs {
		declared, ok := config.Game.Command(c.verb)
		switch {
		case !ok:
		case found.Name != "" && (declared.TakesPlayer != found.TakesPlayer || declared.Amount != found.Amount):
			return found, fmt.Errorf("games differ in what %s takes: name a room after an @", c.verb)
		default:
			found = declared
		}
	}
	if err == nil && found.Name == "" {
		err = fmt.Errorf("the game of %.64q has no command %s", c.room, c.verb)
	}
	return found, err
}

func (c *call) gameCommand() (string, error) {
	declared, err := c.declaration()
	if err != nil {
		return "", err
	}
	command := core.Command{Name: c.verb}
	if !declared.TakesPlayer {
		if declared.Amount != "" {
			command.Value = c.number("the " + declared.Amount)
		}
		return c.commandWorlds(command)
	}
	how := lookup{}
	if declared.Amount != "" {
		how.after = 1
	}
	found, err := c.find(how)
	if err != nil {
		return "", err
	}
	if declared.Amount != "" {
		command.Value = c.parseNumber("the "+declared.Amount, found.rest[0].text)
	}
	if err := c.end(); err != nil {
		return "", err
	}
	reply, err := c.Hub.Command(c.ctx, *found.player, command)
	return cmp.Or(reply, fmt.Sprintf("Done: %s for %s.", c.verb, called(*found.player))), err
}

func (c *call) commandWorlds(command core.Command) (string, error) {
	if err := c.end(); err != nil {
		return "", err
	}
	replies, err := c.Hub.CommandWorlds(c.ctx, c.room, command)
	if len(replies) == 0 {
		return "", cmp.Or(err, errors.New("no world of that game is running"))
	}
	var lines []string
	failed := err != nil
	for _, reply := range replies {
		if reply.Err != nil {
			reply.Text, failed = reply.Err.Error(), true
		}
		lines = append(lines, reply.Room+": "+cmp.Or(reply.Text, "Done."))
	}
	if failed { // The error also says where it did work.
		return "", errors.Join(errors.New(strings.Join(lines, "\n")), err)
	}
	return strings.Join(lines, "\n"), nil
}
