package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/morula-engine/morula/cmd/morula/internal/config"
	"github.com/morula-engine/morula/net/server"
)

// roomFlags say which rooms to open, with or without a file.
type roomFlags struct {
	Mode []string `placeholder:"NAME" help:"Open a room of this MODE, GAME or GAME/MODE. May be repeated."`
	Set  []string `sep:"none" placeholder:"KEY=VALUE" help:"Change a setting in every room that has it. May be repeated."`
}

func (f roomFlags) load(file string) (config.Config, error) {
	if file != "" && len(f.Mode) > 0 {
		return config.Config{}, inputError{errors.New("give --mode or a config file, not both")}
	}
	loaded, err := config.Load(config.Sources{Games: games(), File: file, Modes: f.Mode, Set: f.Set, Getenv: os.Getenv})
	if err != nil {
		return loaded, inputError{err}
	}
	return loaded, nil
}

func serverRooms(loaded config.Config) (rooms []server.Room) {
	for _, room := range loaded.Rooms {
		rooms = append(rooms, server.Room{Name: room.Name, Game: room.Definition, Mode: room.Mode, Settings: room.Settings, Port: room.Port, Endpoint: room.Endpoint})
	}
	return rooms
}

// addFile adds what a config file says, beside its rooms, to what the flags do. A flag wins, and lists are joined.
func addFile(setup *server.Config, loaded config.Config) {
	access := &setup.Access
	if access.CertFile == "" && access.KeyFile == "" {
		access.CertFile, access.KeyFile = loaded.TLSCert, loaded.TLSKey
	}
	access.Origins, access.Banned = append(access.Origins, loaded.Origins...), append(access.Banned, loaded.Banned...)
	access.MaxConnections = cmp.Or(access.MaxConnections, loaded.MaxConnections)
	access.MaxPerAddress = cmp.Or(access.MaxPerAddress, loaded.MaxPerAddress)
	setup.Staff.ChatFilter = append(setup.Staff.ChatFilter, loaded.ChatFilter...)
	setup.Ogar = server.OgarConfig{GatewayOrigin: loaded.GatewayOrigin, RestartTokens: map[string]string{}}
	for _, room := range loaded.Rooms {
		if room.RestartToken != "" {
			setup.Ogar.RestartTokens[room.Name] = room.RestartToken
		}
	}
}

type checkCommand struct {
	File  string    `arg:"" optional:"" help:"A config of Morula, OgarX, OgarII or MultiOgarII. Without one, the rooms that serve would open."`
	Rooms roomFlags `embed:""`
}

func (c *checkCommand) Run(log *slog.Logger) error {
	loaded, err := c.Rooms.load(c.File)
	if err != nil {
		return err
	}
	// What passes here must also start.
	setup := server.Config{Rooms: serverRooms(loaded), Logger: log}
	addFile(&setup, loaded)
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
