package main

import (
	"errors"
	"os"
	"runtime"
	"runtime/pprof"

	"github.com/morula-engine/morula/bench"
)

type simCommand struct {
	File string `arg:"" help:"The scenario."`
	Seed uint64 `default:"1" help:"The world's seed."`
}

func (c *simCommand) Run() error { return bench.Sim(os.Stdout, c.File, c.Seed) }

type benchCommand struct {
	Names       []string `arg:"" optional:"" name:"workload" help:"Which to time. By default the four standard ones, or all in --workloads."`
	Workloads   string   `placeholder:"FILE" help:"Take the workloads from this file."`
	Threads     threads  `default:"1" help:"Threads for the world and its views."`
	JSON        bool     `help:"Print one JSON line a workload."`
	CPUProfile  string   `name:"cpuprofile" placeholder:"FILE" help:"Write a CPU profile."`
	HeapProfile string   `name:"memprofile" placeholder:"FILE" help:"Write a profile of allocations."`
}

func (c *benchCommand) Run() (err error) {
	if c.HeapProfile != "" {
		file, failure := os.Create(c.HeapProfile)
		if failure != nil {
			return inputError{failure}
		}
		defer func() {
			runtime.GC() // The profile is as of the last collection.
			err = errors.Join(err, pprof.Lookup("allocs").WriteTo(file, 0), file.Close())
		}()
	}
	if c.CPUProfile != "" {
		file, failure := os.Create(c.CPUProfile)
		if failure != nil {
			return inputError{failure}
		}
		defer func() {
			pprof.StopCPUProfile()
			err = errors.Join(err, file.Close())
		}()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
	}
	return bench.Time(os.Stdout, bench.TimeOptions{Names: c.Names, File: c.Workloads, Threads: int(c.Threads), JSON: c.JSON})
}
