package main

import (
	"os"

	"github.com/morula-engine/morula/bench"
)

type simCommand struct {
	File string `arg:"" help:"The scenario."`
	Seed uint64 `default:"1" help:"The world's seed."`
}

func (c *simCommand) Run() error { return bench.Sim(os.Stdout, c.File, c.Seed) }
