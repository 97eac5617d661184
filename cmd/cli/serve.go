package cli

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/morula-engine/morula/cmd/cli/internal/config"
	"github.com/morula-engine/morula/cmd/cli/internal/handover"
	"github.com/morula-engine/morula/net/server"
)

const (
	defaultListen = ":8080"
	defaultAdmin  = "127.0.0.1:6060"
	// defaultDrain ends before Kubernetes stops waiting.
	defaultDrain      = 25 * time.Second
	maxUpgradeTimeout = time.Minute
	maxThreads        = 256
)

type serveCommand struct {
	Listen         string          `placeholder:"${listen}" help:"Where players connect."`
	Admin          string          `placeholder:"${admin}" help:"Where the admin page, metrics and profiles are served, or \"off\"."`
	Config         string          `placeholder:"FILE" help:"A config of Morula, OgarX, OgarII or MultiOgarII."`
	Rooms          roomFlags       `embed:""`
	Threads        *threads        `placeholder:"N" help:"Threads that one room uses at once. By default a big room takes every core, and a small one just one."`
	Seed           uint64          `placeholder:"N" help:"Start every world from this seed. 0 gives each a random one."`
	Data           string          `placeholder:"DIR" help:"Folder for saved rooms, leaderboards and bans, or \"off\" to keep nothing. The default is in your user's state folder."`
	Record         string          `placeholder:"DIR" help:"Write an input log of each world here."`
	RecordMax      diskSize        `default:"5GB" placeholder:"SIZE" help:"The most disk that those logs take. The oldest are deleted first (default: ${default})."`
	Skins          string          `placeholder:"DIR" help:"Offer the pictures in this folder as skins."`
	Lag            string          `placeholder:"150ms" help:"Make the network worse: a round trip, or a list such as delay=150ms,jitter=20ms."`
	Drain          *time.Duration  `env:"MORULA_DRAIN" placeholder:"25s" help:"How long matches that cannot be saved get to finish after SIGTERM."`
	ReusePort      bool            `help:"Take over from a server on the same port and data folder, or share the port with one that has other data."`
	UpgradeTimeout time.Duration   `default:"20s" help:"How long a new binary may take to get ready, before the upgrade is given up."`
	CheckUpgrade   bool            `hidden:"" help:"Only check that this binary could take over from the server that starts it."`
	MaxPlayers     int             `placeholder:"N" help:"Most people on the whole server. The next is told that it is full."`
	Access         accessFlags     `embed:""`
	Moderation     moderationFlags `embed:""`
	Fleet          fleetFlags      `embed:""`
}

// threads is a flag's count of threads.
type threads int

func (n threads) Validate() error {
	if n < 1 || n > maxThreads {
		return fmt.Errorf("%d is not from 1 to %d", n, maxThreads)
	}
	return nil
}

func (c *serveCommand) Run(p *Program, log *slog.Logger) error {
	keepHeapSmall()
	keepTicksApartFromDisk()
	if c.Drain != nil && *c.Drain < 0 {
		return inputError{fmt.Errorf("--drain is %v: it cannot be negative", *c.Drain)}
	}
	if c.UpgradeTimeout <= 0 || c.UpgradeTimeout > maxUpgradeTimeout {
		return inputError{fmt.Errorf("--upgrade-timeout is %v: it must be above 0 and at most %v", c.UpgradeTimeout, maxUpgradeTimeout)}
	}
	sockets, err := handover.Inherit()
	if err != nil {
		return err
	}
	in := &instance{flags: c, program: p, log: log, sockets: sockets}
	in.inherited = sockets.Previous.SaveDir != ""
	if in.executable, err = handover.Executable(); err != nil {
		log.Warn("this server cannot be upgraded", "error", err)
	}
	if err = in.open(); err == nil && c.CheckUpgrade {
		fmt.Println(handover.Ready)
	} else if err == nil {
		err = in.serve()
	}
	in.close()
	return cmp.Or(in.finish(), err)
}

// readConfig reads every file that the flags name, and returns all of the server's config that comes from them.
func (c *serveCommand) readConfig(p *Program) (server.Config, config.Config, error) {
	loaded, err := c.Rooms.load(p, c.Config)
	if err != nil {
		return server.Config{}, loaded, err
	}
	setup := server.Config{
		Rooms: serverRooms(loaded), Access: c.Access.access(),
		Threads: int(*cmp.Or(c.Threads, new(threads))), Seed: c.Seed, SkinDir: c.Skins, RecordDir: c.Record, RecordMaxBytes: int64(c.RecordMax), Lag: c.Lag,
	}
	err = p.addFile(&setup, loaded)
	setup.Access.MaxPlayers = cmp.Or(c.MaxPlayers, setup.Access.MaxPlayers)
	err = errors.Join(err, c.Moderation.addTo(&setup))
	return setup, loaded, err
}

// newServer builds the server, with the program's own changes.
func (p *Program) newServer(setup server.Config) (*server.Server, error) {
	if p.Configure != nil {
		if err := p.Configure(&setup); err != nil {
			return nil, err
		}
	}
	host, err := server.New(setup)
	if err != nil {
		return nil, inputError{err}
	}
	if p.Prepare != nil {
		err = p.Prepare(host)
	}
	return host, err
}
