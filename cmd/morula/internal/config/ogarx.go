package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/internal/jsonread"
)

const (
	// baseMode changes nothing: other servers' settings are laid over it.
	baseMode     = "default"
	ogarxShipped = "default/"
	ogarxCustom  = "custom/"
	ogarxPort    = 3000
	// ogarxDrainMs is the kill_timeout that OgarX's launcher gives pm2.
	ogarxDrainMs = 3000
)

var errNoMode = errors.New("there is no such mode")

// readEnvironment opens the one room that OgarX's variables describe, if any is set.
func (c *Config) readEnvironment(getenv func(string) string, cells core.Definition) error {
	env := fields{}
	for _, key := range []string{"OGARX_MODE", "OGARX_PORT", "OGARX_SERVER", "OGARX_ENDPOINT"} {
		if value := getenv(key); value != "" {
			env[fold(key)] = field{key, value}
		}
	}
	if len(env) == 0 {
		return nil
	}
	if err := c.addProcess("environment", ".", "", env, cells); err != nil {
		return fmt.Errorf("environment: %w", err)
	}
	return c.readInstallation(".", getenv)
}

// readInstallation reads what all the processes of an OgarX in dir share.
func (c *Config) readInstallation(dir string, getenv func(string) string) (err error) {
	c.GatewayOrigin = getenv("GATEWAY_ORIGIN")
	if c.GatewayPort, err = portOf("GATEWAY_PORT", cmp.Or(getenv("GATEWAY_PORT"), "0"), 0); err != nil {
		return fmt.Errorf("environment: %w", err)
	}
	path := filepath.Join(dir, "ssl", "options.json")
	var object map[string]any
	if err := jsonread.File(path, &object); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	options, err := fieldsOf(object)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	for key, file := range map[string]*string{"cert_file_name": &c.TLSCert, "key_file_name": &c.TLSKey} {
		if *file = textOf(options.take(key)); *file != "" && !filepath.IsAbs(*file) {
			*file = filepath.Join(dir, *file)
		}
	}
	for _, key := range options.left() {
		c.noEffect(path, key, "TLS takes a certificate, and a key with no passphrase")
	}
	return nil
}

// readProcesses opens a room for each of pm2's entries. Like OgarX, it skips one whose mode is missing.
func (c *Config) readProcesses(path string, entries []any, getenv func(string) string, cells core.Definition) error {
	skipped := errors.New("the list is empty")
	for i, entry := range entries {
		where := fmt.Sprintf("%s: entry %d", path, i+1)
		err := c.readProcess(where, filepath.Dir(path), entry, cells)
		if errors.Is(err, errNoMode) {
			skipped = err
			c.Notes = append(c.Notes, fmt.Sprintf("%s is skipped: %v", where, err))
		} else if err != nil {
			return fmt.Errorf("%s: %w", where, err)
		}
	}
	if len(c.Rooms) == 0 {
		return fmt.Errorf("%s opens no room: %w", path, skipped)
	}
	names := roomNames{}
	for i, room := range c.Rooms { // OgarX's names need not differ.
		c.Rooms[i].Name = names.next(room.Name)
	}
	return c.readInstallation(filepath.Dir(path), getenv)
}

func (c *Config) readProcess(where, dir string, entry any, cells core.Definition) error {
	object, _ := entry.(map[string]any)
	process, err := fieldsOf(object)
	if err != nil {
		return err
	}
	object, ok := process.take("env").(map[string]any)
	if !ok {
		return errors.New(`a list is read as OgarX's, whose entries each need an "env" object; Morula's own config is {"rooms": [...]}`)
	}
	env, err := fieldsOf(object)
	if err != nil {
		return err
	}
	if err := c.addProcess(where, dir, textOf(process.take("name")), env, cells); err != nil {
		return err
	}
	drainMs, err := wholeOf("kill_timeout", process.take("kill_timeout"), ogarxDrainMs, 0, maxDrainMs)
	if err != nil {
		return err
	}
	if c.DrainMs == nil || *c.DrainMs < drainMs {
		c.DrainMs = &drainMs
	}
	for _, key := range process.left() {
		c.noEffect(where, key, "it is a setting of pm2")
	}
	return nil
}

func (c *Config) addProcess(where, dir, name string, env fields, cells core.Definition) error {
	room, err := c.ogarxRoom(dir, cmp.Or(textOf(env.take("OGARX_MODE")), baseMode), cells)
	if err != nil {
		return err
	}
	room.Name = cmp.Or(roomName(textOf(env.take("OGARX_SERVER"))), roomName(name), room.Mode)
	room.Endpoint, room.RestartToken = strings.Trim(textOf(env.take("OGARX_ENDPOINT")), "/"), textOf(env.take("OGARX_TOKEN"))
	if room.Port, err = portOf("OGARX_PORT", env.take("OGARX_PORT"), ogarxPort); err != nil {
		return err
	}
	if slices.ContainsFunc(c.Rooms, func(other Room) bool { return other.Port == room.Port && other.Endpoint == room.Endpoint }) {
		c.noEffect(where, "OGARX_ENDPOINT", "an earlier entry has that port and endpoint, so this room's path is its name")
		room.Endpoint = ""
	}
	c.Rooms, c.Listen = append(c.Rooms, room), cmp.Or(c.Listen, fmt.Sprint(":", room.Port))
	for _, key := range env.left() {
		c.noEffect(where, key, "OgarX's game server does not read it either")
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
	data, err := readData(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && unknown == nil:
		return Room{Mode: ours.Name}, nil
	case errors.Is(err, fs.ErrNotExist):
		return Room{}, fmt.Errorf("OGARX_MODE is %q, but %w built in, nor a file %s", mode, errNoMode, path)
	case err != nil:
		return Room{}, err
	}
	keys, ok := data.(map[string]any)
	if !ok {
		return Room{}, fmt.Errorf("%s must export an object of settings", path)
	}
	settings, err := c.ogarxSettings(path, keys, cells)
	return Room{Mode: cmp.Or(ours.Name, baseMode), Settings: settings}, err
}

// ogarxSettings resolves a mode file, whose keys are the cell game's own.
func (c *Config) ogarxSettings(path string, keys map[string]any, cells core.Definition) (core.Values, error) {
	given, err := fieldsOf(keys)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	changes := core.Values{}
	for _, key := range given.left() {
		if name, known := settingName(cells, key); known {
			changes[name] = given.take(key)
		} else {
			c.noEffect(path, key, "there is no such setting")
		}
	}
	values, err := cells.Resolve(baseMode, changes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return values, nil
}
