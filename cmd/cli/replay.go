package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/morula-engine/morula/net/replay"
)

const whyDiverged = "This build simulates the world differently from the one that recorded it. " +
	"Either a later release has corrected a fault that this world met, or the game is not deterministic"

type replayCommand struct {
	File   string `arg:"" help:"A log from serve --record, or a GIF saved in the browser."`
	Watch  bool   `help:"Serve the log to a browser, to be watched."`
	Listen string `placeholder:"ADDRESS" help:"Where --watch serves (default: a free port on 127.0.0.1)."`
}

func (c *replayCommand) Run(p *Program) error {
	if c.Listen != "" && !c.Watch {
		return inputError{errors.New("--listen needs --watch")}
	}
	file, err := os.Open(c.File)
	if err != nil {
		return inputError{err}
	}
	defer file.Close()
	const gifMark = "GIF8"
	in, describe := bufio.NewReader(file), p.describeLog
	if start, _ := in.Peek(len(gifMark)); string(start) == gifMark {
		if c.Watch {
			return inputError{fmt.Errorf("%s is a GIF, and --watch takes an input log: to watch a GIF replay, drop it on the game's page", c.File)}
		}
		describe = describeGIF
	}
	if c.Watch {
		return c.watch(p, file)
	}
	if err = describe(c.File, in); err != nil && !errors.Is(err, replay.ErrDiverged) {
		return inputError{err}
	}
	return err
}

func (p *Program) describeLog(name string, in io.Reader) error {
	r, err := replay.VerifyLog(name, in, p.Games...)
	if err != nil && !errors.Is(err, replay.ErrDiverged) {
		return err
	}
	fmt.Printf("Input log of room %q: game %q (simulation %d), mode %q, seed %d\n", r.Room, r.Game, r.Simulation, r.Mode, r.Seed)
	fmt.Printf("From %s, for %v: %d steps, %d joins, %d inputs\n", r.Started.Format(time.RFC3339), duration(r.DurationMs), r.Steps, r.Joins, r.Inputs)
	if r.Save != nil {
		fmt.Println("It starts from a saved world")
	}
	if r.Continued {
		fmt.Println("The world goes on in the room's next log")
	}
	if r.Incomplete != "" {
		fmt.Printf("Incomplete (%q): it plays to its last whole line, and no checksum covers its last %d changes\n", r.Incomplete, r.Unchecked)
	}
	switch {
	case err != nil && r.Matched == 0:
		fmt.Printf("Simulated again: the file is sound, but not even its first checkpoint matches, so none of it can be watched\n%s\n", whyDiverged)
	case err != nil:
		fmt.Printf("Simulated again: the file is sound, but only the first %d of its %d checkpoints match, so its first %v can be watched\n%s\n",
			r.Matched, r.Checkpoints, duration(r.MatchedMs), whyDiverged)
	case r.NotSimulated != "":
		fmt.Printf("Not simulated: %s\n", r.NotSimulated)
	default:
		fmt.Printf("Simulated again: %d checkpoints match, and the last hash is %016x\n", r.Checkpoints, r.Hash)
	}
	return err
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
