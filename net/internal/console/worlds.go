package console

import (
	"fmt"
	"strings"
)

func (c *call) restart() (string, error) {
	if err := c.end(); err != nil {
		return "", err
	}
	worlds, err := c.Hub.Restart(c.ctx, c.room)
	return "Restarted " + counted(worlds, "world") + ".", err
}

func (c *call) pause() (string, error) {
	wish := ""
	if c.more() {
		if wish = strings.ToLower(c.word("on or off")); wish != "on" && wish != "off" {
			c.fail(fmt.Errorf("%.40q is not on or off", wish))
		}
	}
	if err := c.end(); err != nil {
		return "", err
	}
	// With no word it pauses what runs or, if nothing does, lets all go on.
	if wish != "off" {
		if rooms, err := c.Hub.Pause(c.ctx, c.room, true); wish == "on" || rooms > 0 || err != nil {
			return "Paused " + counted(rooms, "room") + ".", err
		}
	}
	rooms, err := c.Hub.Pause(c.ctx, c.room, false)
	return "Unpaused " + counted(rooms, "room") + ".", err
}

func (c *call) say() (string, error) {
	rooms, err := c.Hub.Say(c.ctx, c.room, c.text())
	return "Said in " + counted(rooms, "room") + ".", err
}
