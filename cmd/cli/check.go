package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/morula-engine/morula/cmd/cli/internal/config"
	"github.com/morula-engine/morula/net/ogar"
	"github.com/morula-engine/morula/net/server"
)

// roomFlags say which rooms to open, with or without a file.
type roomFlags struct {
	Mode []string `placeholder:"NAME" help:"Open a room of this MODE, GAME or GAME/MODE. May be repeated."`
	Set  []string `sep:"none" placeholder:"KEY=VALUE" help:"Change a setting in every room that has it. May be repeated."`
}

func (f roomFlags) load(p *Program, file string) (config.Config, error) {
	if file != "" && len(f.Mode) > 0 {
		return config.Config{}, inputError{errors.New("give --mode or a config file, not both")}
	}
	loaded, err := config.Load(config.Sources{Games: p.Games, DefaultModes: p.DefaultModes, File: file, Modes: f.Mode, Set: f.Set, Getenv: os.Getenv})
	if err != nil {
		return loaded, inputError{err}
	}
	return loaded, nil
}

func serverRooms(loaded config.Config) (rooms []server.Room) {
	for _, room := range loaded.Rooms {
		rooms = append(rooms, server.Room{
			Name: room.Name, Title: room.Title, Unlisted: room.Unlisted, Password: room.Password,
			Game: room.Definition, Mode: room.Mode, Settings: room.Settings, Port: room.Port, Endpoint: room.Endpoint,
		})
	}
	return rooms
}

// addFile adds what a config file says, beside its rooms, to what the flags do. A flag wins, and lists are joined.
func (p *Program) addFile(setup *server.Config, loaded config.Config) error {
	setup.Site, setup.PlayerRooms = loaded.Site, loaded.PlayerRooms
	for i, hook := range loaded.Webhooks {
		key := fmt.Sprintf("webhooks[%d].secretFile", i)
		lines, err := readLines(key, hook.SecretFile)
		if err != nil {
			return err
		} else if len(lines) != 1 {
			return inputError{fmt.Errorf("%s must name a file with the secret on its only line", key)}
		}
		setup.Webhooks = append(setup.Webhooks, server.Webhook{URL: hook.URL, Secret: strings.TrimSpace(lines[0]), Events: hook.Events})
	}
	access := &setup.Access
	if access.CertFile == "" && access.KeyFile == "" {
		access.CertFile, access.KeyFile = loaded.TLSCert, loaded.TLSKey
	}
	access.Origins, access.Banned = append(access.Origins, loaded.Origins...), append(access.Banned, loaded.Banned...)
	access.MaxConnections = cmp.Or(access.MaxConnections, loaded.MaxConnections)
	access.MaxPlayers = cmp.Or(access.MaxPlayers, loaded.MaxPlayers)
	access.MaxPerAddress = cmp.Or(access.MaxPerAddress, loaded.MaxPerAddress)
	setup.Staff.ChatFilter = append(setup.Staff.ChatFilter, loaded.ChatFilter...)
	if _, ok := config.CellGame(p.Games); !ok {
		return nil
	}
	routes := ogar.Config{GatewayOrigin: loaded.GatewayOrigin, RestartTokens: map[string]string{}}
	for _, room := range loaded.Rooms {
		if room.RestartToken != "" {
			routes.RestartTokens[room.Name] = room.RestartToken
		}
	}
	setup.Protocols = append(setup.Protocols, ogar.New(routes))
	return nil
}

type checkCommand struct {
	File  string    `arg:"" optional:"" help:"A config of Morula, OgarX, OgarII or MultiOgarII. Without one, the rooms that serve would open."`
	Rooms roomFlags `embed:""`
}

func (c *checkCommand) Run(p *Program, log *slog.Logger) error {
	loaded, err := c.Rooms.load(p, c.File)
	if err != nil {
		return err
	}
	// What passes here must also start.
	setup := server.Config{Rooms: serverRooms(loaded), Logger: log}
	if err := p.addFile(&setup, loaded); err != nil {
		return err
	}
	if _, err := server.New(setup); err != nil {
		return inputError{fmt.Errorf("%s: %w", c.File, err)}
	}
	for _, note := range loaded.Notes {
		fmt.Fprintln(os.Stderr, note)
	}
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	out.SetEscapeHTML(false)
	return out.Encode(loaded)
}
