package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/morula-engine/morula/cmd/morula/internal/jsdata"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/internal/jsonread"
)

// readFile tells whose file it is by its shape and its keys.
func (c *Config) readFile(path string, getenv func(string) string, cells core.Definition) error {
	data, err := readData(path)
	if err != nil {
		return err
	}
	if entries, ok := data.([]any); ok {
		return c.readProcesses(path, entries, getenv, cells)
	}
	keys, _ := data.(map[string]any)
	top, _ := fieldsOf(keys) // Whoever reads the keys names one that is there twice.
	if entries, ok := top.take("apps").([]any); ok {
		return c.readProcesses(path, entries, getenv, cells)
	}
	var ours, ofOgarX, ofOgarII, ofMultiOgarII int
	ogarII, multiOgarII := ogarII(), multiOgarII()
	for key := range keys {
		_, isSetting := settingName(cells, key)
		ofOgarX += count(isSetting)
		ofOgarII += count(ogarII.knows(key))
		ofMultiOgarII += count(multiOgarII.knows(key))
		ours += count(fold(key) == "rooms")
	}
	switch most := max(ofOgarX, ofOgarII, ofMultiOgarII); {
	case ours > 0 || most == 0:
		return c.readOurs(path)
	case ofOgarX == most:
		settings, err := c.ogarxSettings(path, keys, cells)
		c.Rooms = []Room{{Name: roomName(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))), Mode: baseMode, Settings: settings}}
		return err
	case ofOgarII > ofMultiOgarII || ofOgarII == ofMultiOgarII && !isScript(path):
		return c.readPeer(path, keys, ogarII, cells)
	default:
		return c.readPeer(path, keys, multiOgarII, cells)
	}
}

func (c *Config) readOurs(path string) error {
	if isScript(path) {
		return fmt.Errorf("%s has no setting of OgarX, OgarII or MultiOgarII, and Morula's own config is JSON", path)
	}
	// A later version may have other keys, and that is the cause to name.
	err := jsonread.File(path, c)
	if c.Version != version {
		return fmt.Errorf("%s has version %d of the config format, but this build reads version %d", path, c.Version, version)
	}
	return err
}

func readData(path string) (data any, err error) {
	if !isScript(path) {
		err = jsonread.File(path, &data)
		return data, err
	}
	text, err := jsonread.Text(path)
	if err != nil {
		return nil, err
	}
	return jsdata.Read(path, text)
}

func isScript(path string) bool {
	return slices.Contains([]string{".js", ".cjs", ".mjs"}, strings.ToLower(filepath.Ext(path)))
}

// roomName keeps what a room's name may hold of another server's title, and leaves space for a number.
func roomName(title string) string {
	words := strings.FieldsFunc(norm.NFC.String(title), func(r rune) bool {
		return unicode.Is(unicode.Variation_Selector, r) || !unicode.In(r, unicode.L, unicode.M, unicode.Nd) && !strings.ContainsRune(".-_", r)
	})
	name := strings.TrimLeftFunc(strings.Join(words, " "), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.Nd) })
	return strings.TrimSpace(fmt.Sprintf("%.40s", name))
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

func (c *Config) noEffect(where, key, reason string) {
	c.Notes = append(c.Notes, fmt.Sprintf("%s: %s has no effect: %s", where, key, reason))
}
