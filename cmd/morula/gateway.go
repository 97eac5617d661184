package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"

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

func (f natsFlags) nats() server.NATS {
	return server.NATS{URL: f.URL, CredsFile: f.Creds, CAFile: f.CA, CertFile: f.Cert, KeyFile: f.Key}
}

// fleetFlags make a game server one of a fleet.
type fleetFlags struct {
	NATS      natsFlags `embed:""`
	Advertise string    `placeholder:"URL" help:"Where a fleet's players reach this server, such as https://eu1.example.com."`
	Capacity  int       `placeholder:"1000" help:"Most players that a fleet sends here."`
}

// fleet returns nil outside a fleet. The URL is that of the public listener.
func (f fleetFlags) fleet(public net.Listener, url, data string) (*server.Fleet, error) {
	var problem string
	switch {
	case f == fleetFlags{}:
		return nil, nil
	case f.NATS.URL == "":
		problem = "--advertise, --region, --capacity and the --nats-* flags need --nats"
	case data == "":
		problem = "--nats needs --data, where results wait while NATS is away"
	case f.Advertise == "" && public.Addr().(*net.TCPAddr).IP.IsUnspecified():
		problem = "--nats needs --advertise with the URL at which players reach this server, or a host in --listen"
	default:
		return &server.Fleet{NATS: f.NATS.nats(), Address: cmp.Or(f.Advertise, url), Region: f.NATS.Region, Capacity: f.Capacity}, nil
	}
	return nil, inputError{errors.New(problem)}
}

type gatewayCommand struct {
	Listen  string      `placeholder:"${listen}" help:"Where players connect."`
	Metrics string      `placeholder:"ADDRESS" help:"Serve /metrics here, with no password."`
	NATS    natsFlags   `embed:""`
	Cache   string      `placeholder:"DIR" help:"Keep the leaderboards here, rather than work them out again at each start."`
	Skins   string      `placeholder:"DIR" help:"The same folder of skins as the game servers have."`
	Access  accessFlags `embed:""`
}

func (c *gatewayCommand) Run(log *slog.Logger) error {
	if c.NATS.URL == "" {
		return inputError{errors.New("a gateway needs --nats, such as nats://HOST:4222")}
	}
	public, err := listen("--listen", cmp.Or(c.Listen, usualListen))
	if err != nil {
		return err
	}
	defer public.Close()
	var metrics net.Listener
	if c.Metrics != "" {
		if metrics, err = listen("--metrics", c.Metrics); err != nil {
			return err
		}
		defer metrics.Close()
	}
	setup := server.GatewayConfig{NATS: c.NATS.nats(), Region: c.NATS.Region, Access: c.Access.access(), CacheDir: c.Cache, SkinDir: c.Skins, Logger: log}
	for _, game := range games() {
		setup.Games = append(setup.Games, game.Definition)
	}
	gateway, err := server.NewGateway(setup)
	if err != nil {
		return inputError{err}
	}
	ctx, stop := untilSignal()
	defer stop()
	log.Info("serving as a gateway", "url", c.Access.urlOf(public))
	fmt.Printf("Morula's gateway is running. Open %s\n", c.Access.urlOf(public))
	return gateway.Serve(ctx, public, metrics)
}
