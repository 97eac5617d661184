// Package cli is the command line of a game server. One call gives a program the commands serve, check, ctl,
// gateway, load, bench, replay and version, with their flags and config files, for any list of games:
//
//	func main() { cli.Main(mygame.Definition()) }
//
// Program also takes hooks, routes and commands of your own.
//
// Results go to standard output and logs to standard error. The exit status is 0 for success, 2 for
// a bad flag or file, and 1 for any other failure. A crash ends the process with SIGABRT.
package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/bench"
	"github.com/morula-engine/morula/core"
)

const (
	statusFailed   = 1
	statusBadInput = 2
)

type commandLine struct {
	Kernels   string     `default:"auto" enum:"auto,avx2,avx512,neon,go,cgo" help:"Which kernels do the batch work: ${enum}."`
	LogLevel  slog.Level `default:"info" placeholder:"LEVEL" help:"The least that is logged: debug, info, warn or error."`
	LogFormat string     `default:"text" enum:"text,json" help:"The form of logs: ${enum}."`

	Serve   serveCommand   `cmd:"" help:"Serve the browser client and the games."`
	Gateway gatewayCommand `cmd:"" help:"Be the entry point of a fleet of servers."`
	Ctl     ctlCommand     `cmd:"" help:"Run a command on a running server."`
	Check   checkCommand   `cmd:"" help:"Print a config's rooms as JSON, with every setting resolved."`
	Bench   benchCommand   `cmd:"" help:"Time the ticks of workloads or rooms, or a live server."`
	Load    loadCommand    `cmd:"" help:"Play on a server as a crowd of browsers would."`
	Replay  replayCommand  `cmd:"" help:"Verify or watch an input log, or verify a GIF replay."`
	Version versionCommand `cmd:"" help:"Print the commit and the kernels."`
}

// inputError is an error that a flag or a file caused.
type inputError struct{ error }

// BadInput marks a command's error as caused by a flag or a file, so that the exit status is 2.
func BadInput(err error) error { return inputError{err} }

// Main runs the command in os.Args for these games. It is short for Program{Games: games}.Main().
func Main(games ...core.Definition) { Program{Games: games}.Main() }

// Main runs the command in os.Args. It returns if that succeeds, and otherwise ends the process.
func (p Program) Main() {
	// A panic would otherwise end with status 2, which tells a supervisor that a restart is of no use.
	debug.SetTraceback("crash")
	err := p.complete()
	if err == nil {
		err = p.run(os.Args[1:])
	}
	if err == nil {
		return
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", p.Name, err)
	if _, bad := errors.AsType[inputError](err); bad || errors.Is(err, bench.ErrInput) {
		os.Exit(statusBadInput)
	}
	os.Exit(statusFailed)
}

func (p *Program) run(args []string) error {
	var line commandLine
	options := []kong.Option{
		kong.Name(p.Name), kong.Description(p.Description), kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Vars{"listen": defaultListen, "admin": defaultAdmin},
		kong.BindSingletonProvider(untilSignal), // Only a command that asks for the context catches signals.
	}
	for _, c := range p.Commands {
		options = append(options, kong.DynamicCommand(c.Name, c.Help, "", c.Flags))
	}
	parser, err := kong.New(&line, options...)
	if err != nil {
		return err
	}
	command, err := parser.Parse(args)
	if err != nil {
		return inputError{fmt.Errorf("%w (see %s --help)", err, p.Name)}
	}
	if err := asm.Use(line.Kernels); err != nil {
		return inputError{err}
	}
	return command.Run(p, line.logger())
}

func (c *commandLine) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}

// untilSignal returns a context that SIGTERM or Ctrl-C ends. A second one ends the process.
func untilSignal() (context.Context, error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, nil
}
