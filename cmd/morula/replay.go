package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/replay"
)

type replayCommand struct {
	File string `arg:"" help:"A log from serve --record, or a GIF saved in the browser."`
}

func (c *replayCommand) Run() error {
	file, err := os.Open(c.File)
	if err != nil {
		return inputError{err}
	}
	defer file.Close()
	const gifMark = "GIF8"
	in, describe := bufio.NewReader(file), describeLog
	if start, _ := in.Peek(len(gifMark)); string(start) == gifMark {
		describe = describeGIF
	}
	if err = describe(c.File, in); err != nil && !errors.Is(err, replay.ErrDiverged) {
		return inputError{err}
	}
	return err
}

func describeLog(name string, in io.Reader) error {
	var definitions []core.Definition
	for _, game := range games() {
		definitions = append(definitions, game.Definition)
	}
	r, err := replay.VerifyLog(name, in, definitions...)
	if err != nil {
		return err
	}
	fmt.Printf("Input log of room %q: game %q (simulation %d), mode %q, seed %d\n", r.Room, r.Game, r.Simulation, r.Mode, r.Seed)
	fmt.Printf("From %s, for %v: %d steps, %d joins, %d inputs\n", r.Started.Format(time.RFC3339), duration(r.DurationMs), r.Steps, r.Joins, r.Inputs)
	if r.Incomplete != "" {
		fmt.Printf("Incomplete (%q): it plays to its last whole line, and no checksum covers its last %d changes\n", r.Incomplete, r.Unchecked)
	}
	if r.NotSimulated != "" {
		fmt.Printf("Not simulated: %s\n", r.NotSimulated)
	} else {
		fmt.Printf("Simulated again: %d checkpoints match, and the last hash is %016x\n", r.Checkpoints, r.Hash)
	}
	return nil
}

func describeGIF(name string, in io.Reader) error {
	r, err := replay.VerifyGIF(name, in)
	if err != nil {
		return err
	}
	fmt.Printf("GIF replay of room %q: game %q, mode %q, saved by %q among %d players\n", r.Room, r.Game, r.Mode, r.Player, r.Players)
	fmt.Printf("For %v: %d packets, %d of them states, and a preview of %d×%d\n", duration(r.DurationMs), r.Packets, r.States, r.Width, r.Height)
	fmt.Println("Its checksum matches. Drop it on the game's page to play it")
	return nil
}

func duration(ms float64) time.Duration { return time.Duration(ms) * time.Millisecond }
