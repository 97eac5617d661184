package main

import (
	"fmt"

	"github.com/morula-engine/morula/cmd/cli"
	"github.com/morula-engine/morula/cmd/morula/internal/scaffold"
)

type newCommand struct {
	Dir    string `arg:"" help:"A new or empty folder. The game is named after it."`
	Source string `required:"" placeholder:"CHECKOUT" help:"A checkout of Morula, which the game is built with."`
}

func (c *newCommand) Run() error {
	name, err := scaffold.Write(c.Dir, c.Source)
	if err != nil {
		return cli.BadInput(err)
	}
	_, err = fmt.Printf("The game %q is in %s, where README.md explains its files. To play it, run this in that folder:\n\n  go run . serve\n", name, c.Dir)
	return err
}
