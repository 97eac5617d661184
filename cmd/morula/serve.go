package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/net/server"
)

const (
	usualListen = ":8080"
	usualAdmin  = "127.0.0.1:6060"
	// usualDrain ends before Kubernetes stops waiting.
	usualDrain = 25 * time.Second
	maxThreads = 256
)

type serveCommand struct {
	Listen    string         `placeholder:"${listen}" help:"Where players connect."`
	Admin     string         `placeholder:"${admin}" help:"Where the admin page, metrics and profiles are served, or \"off\"."`
	Config    string         `placeholder:"FILE" help:"A config of Morula, OgarX, OgarII or MultiOgarII."`
	Rooms     roomFlags      `embed:""`
	Threads   threads        `default:"1" help:"Most threads that one room uses at once."`
	Seed      uint64         `placeholder:"N" help:"Start every world from this seed. 0 gives each a random one."`
	Data      string         `placeholder:"DIR" help:"Folder for leaderboards and bans, which otherwise last until the server stops."`
	Record    string         `placeholder:"DIR" help:"Write an input log of each world here."`
	Skins     string         `placeholder:"DIR" help:"Offer the pictures in this folder as skins."`
	Lag       string         `placeholder:"150ms" help:"Make the network worse: a round trip, or a list such as delay=150ms,jitter=20ms."`
	Drain     *time.Duration `placeholder:"25s" help:"How long matches get to finish after SIGTERM."`
	ReusePort bool           `help:"Let other processes listen on the same ports."`
	Access    accessFlags    `embed:""`
	Police    policeFlags    `embed:""`
	Fleet     fleetFlags     `embed:""`
}

// threads is a flag's count of threads.
type threads int

func (n threads) Validate() error {
	if n < 1 || n > maxThreads {
		return fmt.Errorf("%d is not from 1 to %d", n, maxThreads)
	}
	return nil
}

func (c *serveCommand) Run(log *slog.Logger) error {
	if c.Drain != nil && *c.Drain < 0 {
		return inputError{fmt.Errorf("--drain is %v: it cannot be negative", *c.Drain)}
	}
	loaded, err := c.Rooms.load(c.Config)
	if err != nil {
		return err
	}
	for _, note := range loaded.Notes {
		log.Warn("config", "note", note)
	}
	public, err := listenPublic(c.Listen, loaded, c.ReusePort)
	if err != nil {
		return err
	}
	defer public.Close()
	setup := server.Config{
		Rooms: serverRooms(loaded), Reload: c.reload, Access: c.Access.access(),
		Threads: int(c.Threads), Seed: c.Seed, DataDir: c.Data, SkinDir: c.Skins, RecordDir: c.Record, Lag: c.Lag, Logger: log,
	}
	addFile(&setup, loaded)
	if c.Access.TLSCert = setup.Access.CertFile; c.Drain == nil && loaded.DrainMs != nil {
		c.Drain = new(time.Duration(*loaded.DrainMs) * time.Millisecond)
	}
	if setup.Fleet, err = c.Fleet.fleet(public, c.Access.urlOf(public), c.Data); err != nil {
		return err
	}
	if err := c.Police.addTo(&setup); err != nil {
		return err
	}
	admin, adminURL, err := c.listenAdmin(log, setup.Staff.AdminToken)
	if err != nil {
		return err
	}
	host, err := server.New(setup)
	if err != nil {
		return inputError{err}
	}
	ctx, stop := untilDrained(host, *cmp.Or(c.Drain, new(usualDrain)))
	defer stop()
	url := c.Access.urlOf(public)
	log.Info("serving", "url", url, "admin", adminURL, "kernels", asm.Active(), "rooms", len(loaded.Rooms))
	fmt.Printf("Morula is running with %s kernels. Open %s\n", asm.Active(), url)
	go takeCommands(ctx, host)
	return host.Serve(ctx, public, admin)
}

func (c *serveCommand) reload() ([]server.Room, error) {
	loaded, err := c.Rooms.load(c.Config)
	return serverRooms(loaded), err
}

// listenAdmin does without the usual address if it is taken, so that a second server still starts.
func (c *serveCommand) listenAdmin(log *slog.Logger, token string) (_ net.Listener, url string, _ error) {
	const off = "off"
	if c.Admin == off {
		return nil, off, nil
	}
	admin, err := listen("--admin", cmp.Or(c.Admin, usualAdmin))
	switch {
	case err != nil && c.Admin != "":
		return nil, "", err
	case err != nil:
		log.Warn("serving no admin page, metrics or profiles", "cause", err)
		return nil, off, nil
	case admin.Addr().(*net.TCPAddr).IP.IsLoopback():
		return admin, urlOf(admin), nil
	case token == "":
		_ = admin.Close()
		return nil, "", inputError{fmt.Errorf("--admin %s is not on loopback, so it needs --admin-token-file or MORULA_ADMIN_TOKEN", c.Admin)}
	}
	return admin, c.Access.urlOf(admin), nil
}

// listen takes HOST:PORT, :PORT or PORT.
func listen(flag, address string) (net.Listener, error) {
	return listenWith(net.ListenConfig{}, flag, address)
}

func listenWith(options net.ListenConfig, flag, address string) (net.Listener, error) {
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	_, port, _ := net.SplitHostPort(address)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return nil, inputError{fmt.Errorf("%s is %q: it must be HOST:PORT or :PORT, with a port up to 65535", flag, address)}
	}
	listener, err := options.Listen(context.Background(), "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w: choose another address with %s", err, flag)
	}
	return listener, nil
}

func urlOf(listener net.Listener) string {
	address := listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", address.Port)
	}
	return "http://" + address.String()
}

// untilSignal returns a context that SIGTERM or Ctrl-C ends. A second one ends the process.
func untilSignal() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// untilDrained is untilSignal, but for SIGTERM, which first drains the server.
func untilDrained(host *server.Server, deadline time.Duration) (context.Context, context.CancelFunc) {
	ctx, stop := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		defer signal.Stop(signals)
		defer stop()
		select {
		case <-ctx.Done():
		case first := <-signals:
			if first == syscall.SIGTERM {
				draining, cancel := context.WithTimeout(ctx, deadline)
				defer cancel()
				draining, stopListening := signal.NotifyContext(draining, os.Interrupt, syscall.SIGTERM)
				defer stopListening()
				host.Drain(draining)
			}
		}
	}()
	return ctx, stop
}
