package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/morula-engine/morula/bench"
)

type loadCommand struct {
	URL      string        `required:"" placeholder:"http://HOST:PORT" help:"A server of your own."`
	Room     string        `placeholder:"NAME" help:"Play in this room. By default the players spread over the rooms."`
	UDP      bool          `help:"Send inputs and states in datagrams."`
	Players  int           `default:"100" help:"How many join."`
	Duration time.Duration `default:"30s" help:"How long they play once all have joined."`
	Inputs   inputFlags    `embed:""`
	JSON     bool          `help:"Print the report as one JSON line."`
}

func (c *loadCommand) Run(ctx context.Context) error {
	script, err := bench.ReadScript(c.Inputs.Script)
	if err != nil {
		return err
	}
	options := bench.LoadOptions{
		URL: c.URL, Room: c.Room, UDP: c.UDP, Players: c.Players, Script: script, Spectate: c.Inputs.Spectate, Duration: c.Duration, Progress: os.Stderr,
	}
	if err := options.Validate(); err != nil {
		return inputError{err}
	}
	report, err := bench.Load(ctx, options)
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(report)
	}
	_, err = fmt.Println(strings.TrimSpace(report.String()))
	return err
}
