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

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/net/server"
)

const (
	usualListen = ":8080"
	usualAdmin  = "127.0.0.1:6060"
	maxThreads  = 256
)

type serveCommand struct {
	Listen  string    `placeholder:"${listen}" help:"Where players connect."`
	Admin   string    `placeholder:"${admin}" help:"Where metrics and profiles are served, or \"off\"."`
	Config  string    `placeholder:"FILE" help:"A config of Morula, OgarX, OgarII or MultiOgarII."`
	Rooms   roomFlags `embed:""`
	Threads threads   `default:"1" help:"Most threads that one room uses at once."`
	Seed    uint64    `placeholder:"N" help:"Start every world from this seed. 0 gives each a random one."`
	Data    string    `placeholder:"DIR" help:"Folder for what lasts across restarts. No game stores anything in it at present."`
	Record  string    `placeholder:"DIR" help:"Write an input log of each world here."`
	Skins   string    `placeholder:"DIR" help:"Offer the pictures in this folder as skins."`
	Lag     string    `placeholder:"150ms" help:"Make the network worse: a round trip, or a list such as delay=150ms,jitter=20ms."`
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
	loaded, err := c.Rooms.load(c.Config)
	if err != nil {
		return err
	}
	for _, note := range loaded.Notes {
		log.Warn("config", "note", note)
	}
	host, err := server.New(server.Config{
		Rooms: serverRooms(loaded), Threads: int(c.Threads), Seed: c.Seed, SkinDir: c.Skins, RecordDir: c.Record, Lag: c.Lag, Logger: log,
	})
	if err != nil {
		return inputError{err}
	}
	ctx, stop := untilSignal()
	defer stop()
	public, err := listen("--listen", cmp.Or(c.Listen, loaded.Listen, usualListen))
	if err != nil {
		return err
	}
	defer public.Close()
	admin, adminURL, err := c.listenAdmin(log)
	if err != nil {
		return err
	}
	log.Info("serving", "url", urlOf(public), "admin", adminURL, "kernels", asm.Active(), "rooms", len(loaded.Rooms))
	fmt.Printf("Morula is running with %s kernels. Open %s\n", asm.Active(), urlOf(public))
	return host.Serve(ctx, public, admin)
}

// listenAdmin does without the usual address if it is taken, so that a second server still starts.
func (c *serveCommand) listenAdmin(log *slog.Logger) (_ net.Listener, url string, _ error) {
	const off = "off"
	if c.Admin == off {
		return nil, off, nil
	}
	admin, err := listen("--admin", cmp.Or(c.Admin, usualAdmin))
	switch {
	case err == nil:
		return admin, urlOf(admin), nil
	case c.Admin != "":
		return nil, "", err
	}
	log.Warn("serving no metrics or profiles", "cause", err)
	return nil, off, nil
}

// listen takes HOST:PORT, :PORT or PORT.
func listen(flag, address string) (net.Listener, error) {
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	_, port, _ := net.SplitHostPort(address)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return nil, inputError{fmt.Errorf("%s is %q: it must be HOST:PORT or :PORT, with a port up to 65535", flag, address)}
	}
	listener, err := net.Listen("tcp", address)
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
