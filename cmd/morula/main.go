// Morula is an authoritative server for real-time 2D games, with its browser client inside.
//
// Run "morula --help" for the commands. Results go to standard output and logs
// to standard error. The exit status is 0 for success, 2 for a bad flag or
// file, and 1 for any other failure.
package main

import (
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/alecthomas/kong"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/bench"
)

const (
	statusFailed   = 1
	statusBadInput = 2
)

type commandLine struct {
	Kernels   string     `default:"auto" enum:"auto,avx2,neon,go,cgo" help:"Which kernels do the batch work: ${enum}."`
	LogLevel  slog.Level `default:"info" placeholder:"LEVEL" help:"The least that is logged: debug, info, warn or error."`
	LogFormat string     `default:"text" enum:"text,json" help:"The form of logs: ${enum}."`

	Serve   serveCommand   `cmd:"" help:"Serve the browser client and the games."`
	Gateway gatewayCommand `cmd:"" help:"Be the front door of a fleet of servers."`
	Ctl     ctlCommand     `cmd:"" help:"Run a command on a running server."`
	Check   checkCommand   `cmd:"" help:"Print a config's rooms as JSON, with every setting resolved."`
	Sim     simCommand     `cmd:"" help:"Run a scenario and print one JSON line a tick."`
	Bench   benchCommand   `cmd:"" help:"Time workloads."`
	Load    loadCommand    `cmd:"" help:"Play on a server as a crowd of browsers would."`
	Play    playCommand    `cmd:"" help:"Play asteroids over UDP in a terminal."`
	Replay  replayCommand  `cmd:"" help:"Describe and verify an input log or a GIF replay."`
	Version versionCommand `cmd:"" help:"Print the commit and the kernels."`
}

// inputError is an error that a flag or a file caused.
type inputError struct{ error }

func main() {
	err := run(os.Args[1:])
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "morula:", err)
	if _, bad := errors.AsType[inputError](err); bad || errors.Is(err, bench.ErrInput) {
		os.Exit(statusBadInput)
	}
	os.Exit(statusFailed)
}

func run(args []string) error {
	var line commandLine
	command, err := newParser(&line).Parse(args)
	if err != nil {
		return inputError{fmt.Errorf("%w (see morula --help)", err)}
	}
	if err := asm.Use(line.Kernels); err != nil {
		return inputError{err}
	}
	return command.Run(line.logger())
}

func newParser(line *commandLine) *kong.Kong {
	return kong.Must(line, kong.Name("morula"), kong.Description("An authoritative server for real-time 2D games."),
		kong.Vars{"listen": usualListen, "admin": usualAdmin}, kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
}

func (c *commandLine) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}
