package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/morula-engine/morula/cmd/cli/internal/jsdata"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/internal/jsonfile"
	"github.com/morula-engine/morula/net/server"
)

// maxKeys bounds an object of another server's settings. The biggest has about 150.
const maxKeys = 10_000

// readFile tells whose file it is by its name, its shape and its keys.
func (c *Config) readFile(path string, cells core.Definition) {
	data, err := c.readData(path)
	if err != nil {
		c.fail(err)
		return
	}
	keys, _ := data.(map[string]any)
	for _, list := range []any{data, valueOf(keys, "apps")} {
		if entries, ok := list.([]any); ok {
			c.readProcesses(path, entries, cells)
			return
		}
	}
	if _, ours := spelling(keys, "rooms"); !ours && c.importFile(path, keys, cells) {
		return
	}
	if isScript(path) || isINI(path) {
		c.fail(fmt.Errorf("%s has no setting of OgarX, OgarII, MultiOgar or Ogar, and Morula's own config is JSON", path))
		return
	}
	c.readOwnFile(path)
}

// readOwnFile reads a config in Morula's format.
func (c *Config) readOwnFile(path string) {
	if isScript(path) || isINI(path) {
		c.fail(fmt.Errorf("%s is not JSON: the files of Ogar servers are for the cell game, which this program does not have", path))
		return
	}
	data, err := c.readData(path)
	keys, _ := data.(map[string]any)
	rooms, _ := valueOf(keys, "rooms").([]any)
	// A later version may have other keys, so the version is the cause to name.
	switch given, ok := numberOf(valueOf(keys, "version")); {
	case err != nil:
		c.fail(err)
	case ok && given != version:
		c.fail(fmt.Errorf("%s has version %v of the config format, but this build reads version %d", path, given, version))
	case len(rooms) > server.MaxRooms:
		c.fail(fmt.Errorf("%s has %d rooms: a server has from 1 to %d", path, len(rooms), server.MaxRooms))
	default:
		c.fail(jsonfile.Read(path, c))
		c.Site.Logo = besideFile(path, c.Site.Logo)
		for i := range c.Webhooks {
			c.Webhooks[i].SecretFile = besideFile(path, c.Webhooks[i].SecretFile)
		}
	}
}

// besideFile resolves a name that a config gives against that config's folder.
func besideFile(config, name string) string {
	if name == "" || filepath.IsAbs(name) {
		return name
	}
	folder, _ := filepath.Abs(filepath.Dir(config)) // If that fails, the name stays relative.
	return filepath.Join(folder, name)
}

func valueOf(keys map[string]any, key string) any {
	spelled, _ := spelling(keys, key)
	return keys[spelled]
}

// importFile reads keys in the format that knows the most of them, if any knows one. The earlier format wins a tie.
func (c *Config) importFile(path string, keys map[string]any, cells core.Definition) bool {
	formats := []format{ogarX(), ogarII(), multiOgarII().format()}
	if isINI(path) {
		formats = []format{multiOgarEdited().format(), multiOgar().format(), ogar()}
	} else if isScript(path) {
		formats = []format{ogarX(), multiOgarII().format(), ogarII()}
	}
	before, mostKnown := *c, 0
	for _, f := range formats {
		trial := before
		trial.Notes = slices.Clone(before.Notes)
		if room, known := trial.importRoom(path, keys, f, cells); known > mostKnown {
			*c, mostKnown = trial, known
			c.Rooms = []Room{room}
		}
	}
	return mostKnown > 0
}

// readData returns what a file holds, in the types of encoding/json.
func (c *Config) readData(path string) (any, error) {
	data, err := c.parse(path)
	if keys, _ := data.(map[string]any); len(keys) > maxKeys {
		return nil, fmt.Errorf("%s has more than the limit of %d keys", path, maxKeys)
	}
	return data, err
}

func (c *Config) parse(path string) (any, error) {
	if !isScript(path) && !isINI(path) {
		return jsonfile.ReadLoose(path)
	}
	text, err := jsonfile.ReadText(path)
	if err != nil {
		return nil, err
	}
	if isINI(path) {
		return c.parseINI(path, text)
	}
	data, skipped, err := jsdata.Read(path, text, c.getenv)
	for _, cause := range skipped {
		c.note(path, "%v", cause)
	}
	return data, err
}

func isScript(path string) bool {
	return slices.Contains([]string{".js", ".cjs", ".mjs"}, strings.ToLower(filepath.Ext(path)))
}

func isINI(path string) bool { return strings.EqualFold(filepath.Ext(path), ".ini") }

// roomName keeps what a room's name may hold of another server's title, and leaves space for a number.
func roomName(title string) string {
	words := strings.FieldsFunc(norm.NFC.String(title), func(r rune) bool {
		return unicode.Is(unicode.Variation_Selector, r) || !unicode.In(r, unicode.L, unicode.M, unicode.Nd) && !strings.ContainsRune(".-_", r)
	})
	name := strings.TrimLeftFunc(strings.Join(words, " "), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.Nd) })
	return strings.TrimSpace(fmt.Sprintf("%.40s", name))
}
