package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/term"

	"github.com/morula-engine/morula/cmd/cli"
	"github.com/morula-engine/morula/cmd/morula/internal/terminal"
)

type playCommand struct {
	URL  string `default:"http://localhost:8080" help:"The server or gateway."`
	Room string `placeholder:"NAME" help:"Join this lobby. By default any that has a seat."`
	Name string `help:"Your name. By default it is asked for."`
	Pass string `env:"MORULA_PASS" placeholder:"TOKEN" help:"For a server that wants a token from its operator's site."`
}

func (c *playCommand) Run(ctx context.Context) error {
	if u, err := url.Parse(c.URL); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return cli.BadInput(fmt.Errorf("url is %q: want an address such as http://localhost:8080", c.URL))
	}
	if !term.IsTerminal(int(os.Stdout.Fd())) {
		return errors.New("play needs a terminal, and standard output is none")
	}
	screen, err := tcell.NewScreen()
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		return fmt.Errorf("open the terminal (TERM is %q): %w", os.Getenv("TERM"), err)
	}
	defer screen.Fini()
	return terminal.Play(ctx, screen, terminal.Options{URL: c.URL, Room: c.Room, Name: c.Name, Pass: c.Pass})
}
