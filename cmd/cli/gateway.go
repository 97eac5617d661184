package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"syscall"

	"github.com/morula-engine/morula/cmd/cli/internal/handover"
	"github.com/morula-engine/morula/net/fleet"
	"github.com/morula-engine/morula/net/server"
)

// natsFlags say how to reach a fleet's NATS.
type natsFlags struct {
	URL    string `name:"nats" env:"MORULA_NATS" placeholder:"URL" help:"The fleet's nats-server, with JetStream. Commas part several."`
	Creds  string `name:"nats-creds" placeholder:"FILE" help:"A NATS user's credentials."`
	CA     string `name:"nats-ca" placeholder:"FILE" help:"Trust this PEM authority for NATS's certificate."`
	Cert   string `name:"nats-cert" placeholder:"FILE" help:"Show NATS this PEM certificate."`
	Key    string `name:"nats-key" placeholder:"FILE" help:"That certificate's PEM key."`
	Region string `placeholder:"NAME" help:"Where in a fleet this is, such as eu-west."`
}

func (f natsFlags) nats() fleet.NATS {
	return fleet.NATS{URL: f.URL, CredsFile: f.Creds, CAFile: f.CA, CertFile: f.Cert, KeyFile: f.Key}
}

// fleetFlags make a game server one of a fleet.
type fleetFlags struct {
	NATS      natsFlags `embed:""`
	Advertise string    `placeholder:"URL" help:"Where a fleet's players reach this server, such as https://eu1.example.com."`
	Capacity  int       `placeholder:"1000" help:"Most players that a fleet sends here."`
}

// config returns nil outside a fleet. The URL is that of the public listener.
func (f fleetFlags) config(public net.Listener, url, data string, hasDomain bool) (*fleet.Config, error) {
	var problem string
	switch {
	case f == fleetFlags{}:
		return nil, nil
	case f.NATS.URL == "":
		problem = "--advertise, --region, --capacity and the --nats-* flags need --nats"
	case data == "":
		problem = "--nats needs --data other than off: results wait there while NATS is away"
	case f.Advertise == "" && !hasDomain && public.Addr().(*net.TCPAddr).IP.IsUnspecified():
		problem = "--nats needs --advertise with the URL at which players reach this server, or a host in --listen"
	default:
		return &fleet.Config{NATS: f.NATS.nats(), Address: cmp.Or(f.Advertise, url), Region: f.NATS.Region, Capacity: f.Capacity}, nil
	}
	return nil, inputError{errors.New(problem)}
}

type gatewayCommand struct {
	Listen  string      `placeholder:"${listen}" help:"Where players connect."`
	Metrics string      `placeholder:"ADDRESS" help:"Serve /metrics here, with no password."`
	NATS    natsFlags   `embed:""`
	Cache   string      `placeholder:"DIR" help:"Folder for the leaderboards, or \"off\" to keep them in memory. The default is in your user's state folder."`
	Config  string      `placeholder:"FILE" help:"The game servers' config, for its site. SIGHUP reads it again."`
	Skins   string      `placeholder:"DIR" help:"The same folder of skins as the game servers have."`
	Access  accessFlags `embed:""`
}

func (c *gatewayCommand) Run(ctx context.Context, p *Program, log *slog.Logger) (err error) {
	if c.NATS.URL == "" {
		return inputError{errors.New("a gateway needs --nats, such as nats://HOST:4222")}
	}
	access := c.Access.access()
	site, err := c.readSite(p)
	if err = cmp.Or(err, c.Access.Domain.check(access)); err != nil {
		return err
	}
	public, err := listen(new(handover.Sockets), "--listen", cmp.Or(c.Listen, c.Access.Domain.defaultListen()))
	if err != nil {
		return err
	}
	defer public.Close()
	var metrics net.Listener
	if c.Metrics != "" {
		if metrics, err = listen(new(handover.Sockets), "--metrics", c.Metrics); err != nil {
			return err
		}
		defer metrics.Close()
	}
	cache, err := p.dataDir("--cache", c.Cache, "gateway")
	if err != nil {
		return err
	}
	keepCertificates, err := c.Access.Domain.secure(&access, new(handover.Sockets), public, cache, log)
	if err != nil {
		return err
	}
	placer, err := fleet.NewGateway(fleet.GatewayConfig{NATS: c.NATS.nats(), Region: c.NATS.Region, CacheDir: cache, Logger: log})
	if err != nil {
		return inputError{err}
	}
	defer func() { err = errors.Join(err, placer.Close()) }()
	gateway, err := server.NewGateway(server.GatewayConfig{Games: p.Games, Placer: placer, Access: access, Site: site, SkinDir: c.Skins, Logger: log})
	if err != nil {
		return inputError{err}
	}
	log.Info("serving as a gateway", "url", c.Access.urlOf(public), "cache", cmp.Or(cache, off))
	fmt.Printf("%s's gateway is running, and keeps its leaderboards in %s. Open %s\n", p.title(), cmp.Or(cache, "memory"), c.Access.urlOf(public))
	go keepCertificates(ctx)
	if c.Config != "" {
		go c.reloadOnHangup(ctx, p, gateway, log)
	}
	return gateway.Serve(ctx, public, metrics)
}

func (c *gatewayCommand) readSite(p *Program) (server.Site, error) {
	if c.Config == "" {
		return server.Site{}, nil
	}
	loaded, err := roomFlags{}.load(p, c.Config)
	return loaded.Site, err
}

func (c *gatewayCommand) reloadOnHangup(ctx context.Context, p *Program, gateway *server.Gateway, log *slog.Logger) {
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	defer signal.Stop(hangups)
	for {
		select {
		case <-ctx.Done():
			return
		case <-hangups:
		}
		site, err := c.readSite(p)
		if err == nil {
			err = gateway.SetSite(site)
		}
		if err != nil {
			log.Error("reload failed", "error", err)
		}
	}
}
