package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/cmd/cli/internal/config"
	"github.com/morula-engine/morula/cmd/cli/internal/handover"
	"github.com/morula-engine/morula/net/fleet"
	"github.com/morula-engine/morula/net/server"
	"github.com/morula-engine/morula/net/sqlite"
)

// instance is one run of serve.
type instance struct {
	flags   *serveCommand
	program *Program
	log     *slog.Logger
	sockets *handover.Sockets

	// dataDir and saveDir are empty if nothing is kept there.
	dataDir, saveDir string
	public, admin    *listenerGroup    // admin is nil with --admin off.
	control          *net.UnixListener // Nil if no rooms are saved.
	host             *server.Server
	rooms            int
	file             adminFile
	published        *publishedFile
	closers          []io.Closer
	// keepCertificates runs for as long as the server does.
	keepCertificates func(context.Context)

	upgrades
}

// open does all that can fail before the server serves.
func (in *instance) open() error {
	c := in.flags
	setup, loaded, err := c.readConfig(in.program)
	if err != nil {
		return err
	}
	for _, note := range loaded.Notes {
		in.log.Warn("config", "note", note)
	}
	if c.Access.TLSCert = setup.Access.CertFile; c.Drain == nil && loaded.DrainMs != nil {
		c.Drain = new(time.Duration(*loaded.DrainMs) * time.Millisecond)
	}
	if err := c.Access.Domain.check(setup.Access); err != nil {
		return err
	}
	if err := in.listen(loaded); err != nil {
		return err
	}
	if in.keepCertificates, err = c.Access.Domain.secure(&setup.Access, in.sockets, in.public, in.dataDir, in.log); err != nil {
		return err
	}
	membership, err := c.Fleet.config(in.public, in.file.Game, in.dataDir, c.Access.Domain.enabled())
	if err != nil {
		return err
	}
	setup.Logger, setup.Staff.AdminToken = in.log, cmp.Or(setup.Staff.AdminToken, in.sockets.Previous.AdminToken)
	setup.Reload, setup.SaveDir, setup.UDP = in.reload, in.saveDir, in.listenUDP()
	if in.dataDir != "" {
		data, err := sqlite.Open(in.dataDir, in.log)
		if err != nil {
			return inputError{err}
		}
		in.closers = append(in.closers, data)
		if setup.Store = data; membership != nil {
			membership.Store, membership.Logger = data, in.log
			if setup.Cluster, err = fleet.Join(*membership); err != nil {
				return inputError{err}
			}
		}
	}
	if in.host, err = in.program.newServer(setup); err != nil {
		return err
	}
	in.rooms, in.file.Token = len(loaded.Rooms), in.host.AdminToken()
	return nil
}

func (in *instance) reload() (server.Config, error) {
	setup, _, err := in.flags.readConfig(in.program)
	if err == nil && in.program.Configure != nil {
		err = in.program.Configure(&setup)
	}
	return setup, err
}

// listen opens every socket, or takes it from the server that this one replaces.
func (in *instance) listen(loaded config.Config) error {
	address := cmp.Or(in.flags.Listen, loaded.Listen, in.flags.Access.Domain.defaultListen())
	host, port, err := parseAddress("--listen", address)
	if err != nil {
		return err
	}
	if port != 0 {
		if err := in.chooseFolders(host, port); err != nil {
			return err
		}
	}
	if previous := in.sockets.Previous.SaveDir; previous != "" && previous != in.saveDir {
		return inputError{fmt.Errorf("the address is now %s, but an upgrade cannot change it: restart the server instead", address)}
	}
	unlock, err := in.findPredecessor()
	if err != nil {
		return err
	}
	defer unlock()
	in.sockets.ReusePort = in.flags.ReusePort
	if in.public, err = listenPublic(in.sockets, address, loaded); err != nil {
		return err
	}
	in.closers = append(in.closers, in.public)
	in.sockets.ReusePort = false
	if port == 0 {
		if in.dataDir, err = in.dataDirFor(in.public.Addr().(*net.TCPAddr).Port); err != nil {
			return err
		}
	}
	in.file = adminFile{Program: in.program.Name, Game: in.flags.Access.urlOf(in.public)}
	in.listenControl()
	return in.listenAdmin()
}

// listenUDP returns nil if the public port is taken for UDP, and the server then picks another.
func (in *instance) listenUDP() net.PacketConn {
	if in.flags.CheckUpgrade {
		return nil
	}
	conn, _ := in.sockets.ListenUDP(in.public.Addr().String())
	return conn
}

// chooseFolders gives each public address its own saved rooms, since several servers may share a data folder.
func (in *instance) chooseFolders(host string, port int) (err error) {
	if in.dataDir, err = in.dataDirFor(port); in.dataDir == "" {
		return err
	}
	name := strconv.Itoa(port)
	if host != "" && !net.ParseIP(host).IsUnspecified() {
		name += "-" + strings.ReplaceAll(host, ":", "_")
	}
	in.saveDir = filepath.Join(in.dataDir, "rooms", name)
	if err := os.MkdirAll(in.saveDir, 0o700); err != nil {
		return inputError{fmt.Errorf("the folder for saved rooms: %w", err)}
	}
	return nil
}

// dataDirFor gives each server of a fleet a folder of its own, so that the fleet's results and bans never mix with a lone server's.
func (in *instance) dataDirFor(port int) (string, error) {
	if in.flags.Fleet.NATS.URL == "" {
		return in.program.dataDir("--data", in.flags.Data)
	}
	return in.program.dataDir("--data", in.flags.Data, "fleet", strconv.Itoa(port))
}

// serve returns once the server has stopped, for good or for a successor.
func (in *instance) serve() error {
	ctx, stop := context.WithCancel(context.Background())
	var watching sync.WaitGroup
	defer watching.Wait()
	defer stop()
	in.watch(ctx, stop, &watching)
	in.publish()
	if err := in.replacePredecessor(); err != nil {
		return err
	}
	in.announce()
	watching.Go(func() { in.keepCertificates(ctx) })
	go takeCommands(ctx, in.host)
	// The file goes before the port does, so that ctl never sends the token to whoever takes the port next.
	serving, endServing := context.WithCancel(context.Background())
	defer endServing()
	context.AfterFunc(ctx, func() {
		if !in.handingOver.Load() {
			in.published.withdraw()
			in.removeControl()
		}
		endServing()
	})
	if in.admin == nil {
		return in.host.Serve(serving, in.public, nil)
	}
	return in.host.Serve(serving, in.public, in.admin)
}

func (in *instance) announce() {
	in.log.Info("serving", "url", in.file.Game, "admin", in.file.URL, "data", cmp.Or(in.dataDir, off), "kernels", asm.Active(), "rooms", in.rooms)
	kept := "no data"
	if in.dataDir != "" {
		kept = "its data in " + in.dataDir
	}
	if in.inherited {
		return // Whoever read the first start's lines may have closed the pipe, and a write to it would end the process.
	}
	// Scripts take the game's address from the end of this line.
	fmt.Printf("%s is running with %s kernels, and keeps %s. Open %s\n", in.program.title(), asm.Active(), kept, in.file.Game)
	if in.admin != nil {
		showAdminLink(in.file, in.log)
	}
}

func (in *instance) close() {
	for _, closer := range slices.Backward(in.closers) {
		_ = closer.Close() // The store logs its own failures, and a listener may be closed already.
	}
}
