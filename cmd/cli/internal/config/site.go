package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
)

// The server's own limits, to which another server's text is cut.
const maxTitle, maxWelcomeLine, maxBotNames = 64, 400, 10_000

func titleOf(text string) string { return fmt.Sprintf("%.*s", maxTitle, strings.TrimSpace(text)) }

// setName names the site and its one room after serverName.
func (im *importer) setName() {
	name := im.text("serverName")
	im.room.Name, im.room.Title, im.c.Site.Name = roomName(name), titleOf(name), titleOf(name)
}

func (im *importer) setWelcome(keys ...string) {
	var lines []string
	for _, key := range keys {
		lines = append(lines, fmt.Sprintf("%.*s", maxWelcomeLine, strings.Join(strings.Fields(im.text(key)), " ")))
	}
	im.c.Site.MOTD = strings.TrimSpace(strings.Join(lines, "\n"))
}

// setBotNames drops OgarII's mark for a random skin, since bots here get skins anyway.
func (c *Config) setBotNames(names []string) {
	c.Site.BotNames = nil
	for _, name := range names {
		if name = strings.TrimSpace(strings.ReplaceAll(name, "<*>", "")); name != "" && len(c.Site.BotNames) < maxBotNames {
			c.Site.BotNames = append(c.Site.BotNames, name)
		}
	}
}

// readBotNames reads the list of Ogar and MultiOgar or, where it later moved, of their successors.
func (im *importer) readBotNames() {
	for _, name := range []string{"botnames.txt", "ai/botnames.txt"} {
		if exists(im.beside(name)) {
			im.c.setBotNames(im.c.readLines(im.beside(name)))
		}
	}
}

// readOgarXBots takes the names from an installation's bots.json, with the prefix that OgarX gives them.
func (c *Config) readOgarXBots(dir string) {
	path := filepath.Join(dir, "public", "static", "data", "bots.json")
	data, err := c.readData(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		c.note(path, "bots have the built-in names: %v", err)
	}
	object, _ := data.(map[string]any)
	var names []string
	for _, name := range c.newSource(path, object).list("names") {
		names = append(names, "[BOT] "+cmp.Or(name, "Unnamed"))
	}
	c.setBotNames(names)
}
