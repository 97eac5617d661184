package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/server"
)

const (
	// baseMode changes nothing: OgarX's modes are laid over it.
	baseMode     = "default"
	ogarxShipped = "default/"
	ogarxCustom  = "custom/"
	ogarxPort    = 3000
	// ogarxDrainMs is the kill_timeout that OgarX's launcher gives pm2.
	ogarxDrainMs = 3000
	// endpointPattern is what the server takes as a room's path.
	endpointPattern = `^[\pL\pN_.~/-]{0,100}$`
)

// ogarX is the format of a mode file, whose keys are the cell game's own.
func ogarX() format {
	return format{name: "OgarX", base: baseMode, read: func(im *importer) {
		im.room.Name = roomName(strings.TrimSuffix(filepath.Base(im.where), filepath.Ext(im.where)))
		for _, name := range slices.Sorted(maps.Keys(im.settings)) {
			s := im.settings[name]
			if fallback, isNumber := numberOf(s.Default); isNumber {
				im.copy(name, name, fallback)
			} else if im.has(name) {
				text := fmt.Sprint(im.value(name))
				if im.room.Settings[name] = fmt.Sprintf("%.*s", int(s.Max), text); im.room.Settings[name] != text {
					im.note("%s is cut to %v characters", name, s.Max)
				}
			}
		}
	}}
}

// readEnvironment opens the one room that OgarX's variables describe, if any is set.
func (c *Config) readEnvironment(cells core.Definition) {
	env := map[string]any{}
	for _, key := range []string{"OGARX_MODE", "OGARX_PORT", "OGARX_SERVER", "OGARX_ENDPOINT"} {
		if value := c.getenv(key); value != "" {
			env[key] = value
		}
	}
	if len(env) == 0 {
		return
	}
	if err := c.addProcess(c.newSource("environment", env), ".", "", cells); err != nil {
		c.fail(fmt.Errorf("environment: %w", err))
	}
	c.readInstallation(".")
}

// readInstallation reads what all the processes of an OgarX in dir share.
func (c *Config) readInstallation(dir string) {
	c.readOgarXBots(dir)
	c.GatewayOrigin = c.getenv("GATEWAY_ORIGIN")
	c.GatewayPort = c.newSource("environment", map[string]any{"GATEWAY_PORT": cmp.Or(c.getenv("GATEWAY_PORT"), "0")}).port("GATEWAY_PORT", 0)
	path := filepath.Join(dir, "ssl", "options.json")
	data, err := c.readData(path)
	if !errors.Is(err, fs.ErrNotExist) {
		c.fail(err)
	}
	object, _ := data.(map[string]any)
	options := c.newSource(path, object)
	file := func(key string) string {
		name := options.text(key)
		if name == "" || filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(dir, name)
	}
	c.TLSCert, c.TLSKey = file("cert_file_name"), file("key_file_name")
	for _, key := range options.unreadKeys() {
		options.noEffect(key, "TLS takes a certificate, and a key with no passphrase")
	}
}

// readProcesses opens a room for each of pm2's entries. Like OgarX, it skips one whose mode is missing.
func (c *Config) readProcesses(path string, entries []any, cells core.Definition) {
	if len(entries) > server.MaxRooms {
		c.fail(fmt.Errorf("%s has %d entries: a server has at most %d rooms", path, len(entries), server.MaxRooms))
		return
	}
	skipped := errors.New("the list is empty")
	for i, entry := range entries {
		object, _ := entry.(map[string]any)
		process := c.newSource(fmt.Sprintf("%s: entry %d", path, i+1), object)
		if err := c.readProcess(process, filepath.Dir(path), cells); err != nil {
			skipped = err
			c.note(path, "entry %d is skipped: %v", i+1, err)
		}
	}
	if len(c.Rooms) == 0 && c.errs == nil {
		c.fail(fmt.Errorf("%s opens no room: %w", path, skipped))
	}
	names := roomNames{}
	for i, room := range c.Rooms { // OgarX's names need not differ.
		c.Rooms[i].Name = names.next(room.Name)
	}
	c.readInstallation(filepath.Dir(path))
}

// readProcess and addProcess return an error only for a mode that is missing.
func (c *Config) readProcess(process *source, dir string, cells core.Definition) error {
	env, ok := process.value("env").(map[string]any)
	if !ok {
		c.fail(fmt.Errorf(`%s: a list is read as OgarX's, whose entries each need an "env" object; Morula's own config is {"rooms": [...]}`, process.where))
		return nil
	}
	if err := c.addProcess(c.newSource(process.where, env), dir, process.text("name"), cells); err != nil {
		return err
	}
	givenMs := process.number("kill_timeout", ogarxDrainMs)
	drainMs := min(limitOf(givenMs), maxDrainMs)
	if givenMs != ogarxDrainMs {
		process.note("kill_timeout is %s: the drain may take %d ms, though OgarX's launcher always gives %d", formatNumber(givenMs), drainMs, ogarxDrainMs)
	}
	if c.DrainMs == nil || *c.DrainMs < drainMs {
		c.DrainMs = &drainMs
	}
	for _, key := range process.unreadKeys() {
		process.noEffect(key, "it is a setting of pm2")
	}
	return nil
}

func (c *Config) addProcess(env *source, dir, name string, cells core.Definition) error {
	room, err := c.ogarxRoom(dir, cmp.Or(env.text("OGARX_MODE"), baseMode), cells)
	if err != nil {
		return err
	}
	room.Name = cmp.Or(roomName(env.text("OGARX_SERVER")), roomName(name), room.Mode)
	room.Title = titleOf(env.text("OGARX_SERVER"))
	room.Endpoint, room.RestartToken = strings.Trim(env.text("OGARX_ENDPOINT"), "/"), env.text("OGARX_TOKEN")
	room.Port = env.port("OGARX_PORT", ogarxPort)
	if !regexp.MustCompile(endpointPattern).MatchString(room.Endpoint) {
		env.noEffect("OGARX_ENDPOINT", "a path has up to 100 letters, digits, dots, dashes and underscores, so this room's path is its name")
		room.Endpoint = ""
	}
	if slices.ContainsFunc(c.Rooms, func(other Room) bool { return other.Port == room.Port && other.Endpoint == room.Endpoint }) {
		env.noEffect("OGARX_ENDPOINT", "an earlier entry has that port and endpoint, so this room's path is its name")
		room.Endpoint = ""
	}
	c.Rooms, c.Listen = append(c.Rooms, room), cmp.Or(c.Listen, fmt.Sprint(":", room.Port))
	for _, key := range env.unreadKeys() {
		env.noEffect(key, "OgarX's game server does not read it either")
	}
	return nil
}

// ogarxRoom prefers the mode's file, which an operator may have edited, to our mode of that name.
func (c *Config) ogarxRoom(dir, mode string, cells core.Definition) (Room, error) {
	ours, unknown := cells.Mode(strings.TrimPrefix(fold(mode), ogarxShipped))
	file := filepath.FromSlash(mode + ".js")
	if !filepath.IsLocal(file) {
		return Room{}, fmt.Errorf("OGARX_MODE is %q: it must be %sNAME or %sNAME", mode, ogarxShipped, ogarxCustom)
	}
	path := filepath.Join(dir, "src", "modes", file)
	data, err := c.readData(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && unknown == nil:
		return Room{Game: cells.Name, Mode: ours.Name}, nil
	case errors.Is(err, fs.ErrNotExist):
		return Room{}, fmt.Errorf("OGARX_MODE is %q, but there is no such mode built in, nor a file %s", mode, path)
	}
	keys, ok := data.(map[string]any)
	if !ok {
		c.note(path, "the room has the default rules, as in OgarX, because the mode cannot be read: %v", cmp.Or(err, errors.New("it exports no object")))
		return Room{Game: cells.Name, Mode: baseMode}, nil
	}
	room, _ := c.importRoom(path, keys, ogarX(), cells)
	room.Mode = cmp.Or(ours.Name, baseMode)
	return room, nil
}
