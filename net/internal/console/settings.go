package console

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/hub"
	"github.com/morula-engine/morula/net/internal/room"
)

func (c *call) setting() (string, error) {
	name := ""
	if c.more() {
		name = c.word("a name")
	}
	if name, value, joined := strings.Cut(name, "="); joined { // As --set spells it.
		c.unread = strings.TrimSpace(value + " " + c.unread)
		return c.change(name, c.text())
	}
	if c.more() {
		return c.change(name, c.text())
	}
	configs, err := c.Hub.Configs(c.room)
	if err != nil {
		return "", err
	}
	if name == "" && len(configs) > 1 {
		return "", errors.New("name a setting, or one room after an @")
	}
	var rows [][]any
	for _, config := range configs {
		for _, key := range slices.Sorted(maps.Keys(config.Values)) {
			if name == "" || strings.EqualFold(key, name) {
				rows = append(rows, []any{config.Name, key, spell(config.Values[key])})
			}
		}
	}
	if rows == nil {
		return "", unknownSetting(configs[0], name)
	}
	return table(rows), nil
}

func spell(value any) string {
	if number, ok := value.(float64); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return fmt.Sprintf("%#v", value)
}

// unknownSetting has the game suggest names.
func unknownSetting(in room.Config, name string) error {
	_, err := in.Game.Resolve(in.Mode, core.Values{name: nil})
	return err
}

func (c *call) bots() (string, error) { return c.change("BOTS", c.word("the count")) }

// change changes a setting in each named room that has it.
func (c *call) change(name, value string) (string, error) {
	if err := c.end(); err != nil {
		return "", err
	}
	tuned, err := c.Hub.Tune(c.ctx, c.room, func(configs []room.Config) error {
		found := false
		for _, config := range configs {
			for key := range config.Values {
				if strings.EqualFold(key, name) {
					config.Values[key], found = value, true
				}
			}
		}
		if !found {
			return unknownSetting(configs[0], name)
		}
		return nil
	})
	return describe(tuned, err)
}

func describe(tuned hub.Tuned, err error) (string, error) {
	switch {
	case err != nil && tuned.Changed == nil:
		return "", fmt.Errorf("nothing was changed: %w", err)
	case tuned.Changed == nil:
		return "Nothing was different.", nil
	}
	text := "Changed " + strings.Join(tuned.Changed, ", ") + "."
	if tuned.Restarted > 0 {
		text += " That started " + counted(tuned.Restarted, "world") + " afresh."
	}
	if tuned.Waiting > 0 {
		text += fmt.Sprintf(" Matches under way (%d) keep the old settings to their end.", tuned.Waiting)
	}
	return text, err
}

func (c *call) reload() (string, error) {
	if err := c.end(); err != nil {
		return "", err
	}
	if c.Reload == nil {
		return "", errors.New("this server has no config to read again")
	}
	reloaded, err := c.Reload(c.ctx)
	if !reloaded.Applied {
		return "", fmt.Errorf("nothing was changed: %w", err)
	}
	lines := []string{"Read the rooms, skins, moderators and filter again."}
	if reloaded.Closed != nil {
		lines = append(lines, "Closed "+strings.Join(reloaded.Closed, ", ")+".")
	}
	if reloaded.Opened != nil {
		lines = append(lines, "Opened "+strings.Join(reloaded.Opened, ", ")+".")
	}
	if reloaded.Changed != nil {
		changed, _ := describe(reloaded.Tuned, nil)
		lines = append(lines, changed)
	}
	return strings.Join(lines, " "), err
}
