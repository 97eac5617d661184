// Package fleet joins game servers and gateways through NATS JetStream.
//
// A Member is a game server's side: it sends heartbeats with its rooms, sends its
// results to a stream, and shares bans. A Gateway follows the heartbeats and the
// stream, and places players with tickets that a Member redeems. Neither waits
// for NATS to serve a player.
package fleet

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/time/rate"
)

// NATS says how to reach the nats-server, with JetStream, that a fleet shares. All but URL may be left out.
type NATS struct {
	// URL is one or more, with commas between. It may hold a token, or a user and password.
	URL string
	// CredsFile holds a user's JWT and seed.
	CredsFile string
	// CAFile is trusted in place of the system's authorities. CertFile and KeyFile are for a server that asks who is calling.
	CAFile, CertFile, KeyFile string
}

// bus is a connection to NATS that keeps coming back.
type bus struct {
	conn *nats.Conn
	js   jetstream.JetStream
	log  *slog.Logger
	jobs sync.WaitGroup
	// creating keeps this process from asking twice at once for the same stream.
	creating sync.Mutex
	// fewReplicas spaces out the warning that a stream has too few.
	fewReplicas rate.Sometimes

	mu sync.Mutex
	// connected ends when the present connection does.
	connected  context.Context
	disconnect context.CancelFunc
}

// dial fails if NATS refuses, or a file is bad. If NATS is away, it goes on trying in the background.
func dial(access NATS, name string, log *slog.Logger) (*bus, error) {
	if strings.Trim(access.URL, ", ") == "" { // The library would try this machine.
		return nil, errors.New("a fleet needs the URL of NATS, such as nats://HOST:4222")
	}
	b := &bus{log: log, fewReplicas: rate.Sometimes{Interval: time.Hour}}
	b.connected, b.disconnect = context.WithCancel(context.Background())
	options := append(access.options(), b.handlers()...)
	options = append(options, nats.Name(name), nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(), nats.NoCallbacksAfterClientClose(),
		nats.ReconnectWait(retryEvery), nats.ReconnectJitter(retryEvery/2, retryEvery), nats.PingInterval(pingEvery),
		nats.ReconnectBufSize(-1)) // What waits for NATS waits on disk, and a stale heartbeat should not wait at all.
	var err error
	b.conn, err = nats.Connect(access.URL, options...)
	if unanswered(err) {
		log.Warn("NATS does not answer, so the fleet will be joined when it does", "cause", err)
		b.conn, err = nats.Connect(access.URL, append(options, nats.RetryOnFailedConnect(true))...)
	}
	if err != nil {
		return nil, fmt.Errorf("connect to NATS: %w", withoutAddress(err))
	}
	if b.js, err = jetstream.New(b.conn, jetstream.WithDefaultTimeout(requestTimeout)); err != nil {
		b.conn.Close()
		return nil, err
	}
	return b, nil
}

// unanswered tells a NATS that is down, stalled or hanging up from one that refuses this client.
func unanswered(err error) bool {
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return failure.Op != "remote error" // That is a TLS alert.
	}
	return errors.Is(err, nats.ErrNoServers) || errors.Is(err, nats.ErrTimeout) || errors.Is(err, io.EOF)
}

// withoutAddress keeps a password out of the complaint about a malformed URL.
func withoutAddress(err error) error {
	if _, ok := errors.AsType[*url.Error](err); ok {
		return errors.New("its URL is not like nats://HOST:PORT or tls://USER:PASSWORD@HOST:PORT")
	}
	return err
}

func (a NATS) options() []nats.Option {
	var options []nats.Option
	if a.CredsFile != "" {
		options = append(options, nats.UserCredentials(a.CredsFile))
	}
	if a.CAFile != "" {
		options = append(options, nats.RootCAs(a.CAFile))
	}
	if a.CertFile != "" || a.KeyFile != "" {
		options = append(options, nats.ClientCert(a.CertFile, a.KeyFile))
	}
	return options
}

func (b *bus) handlers() []nats.Option {
	logLimit := &rate.Sometimes{Interval: time.Minute}
	warn := func(_ *nats.Conn, err error) { logLimit.Do(func() { b.log.Warn("trouble with NATS", "cause", err) }) }
	connected := func(conn *nats.Conn) { b.log.Info("connected to NATS", "address", conn.ConnectedAddr()) }
	return []nats.Option{
		nats.ConnectHandler(connected), nats.ReconnectHandler(connected), nats.ReconnectErrHandler(warn),
		nats.ErrorHandler(func(conn *nats.Conn, _ *nats.Subscription, err error) { warn(conn, err) }),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			b.log.Warn("NATS is away: games go on, and results wait on disk", "cause", err)
			b.mu.Lock()
			defer b.mu.Unlock()
			b.disconnect()
			b.connected, b.disconnect = context.WithCancel(context.Background())
		}),
	}
}

// supervise runs a job until ctx ends. The job starts afresh after an error and on each
// new connection, so it need not rely on anything that NATS may have forgotten.
func (b *bus) supervise(ctx context.Context, name string, job func(context.Context) error) {
	b.jobs.Go(func() {
		logLimit := rate.Sometimes{Interval: time.Minute}
		for ok := true; ok; ok = sleep(ctx, retryEvery) {
			if err := b.attempt(ctx, job); err != nil {
				logLimit.Do(func() { b.log.Warn("a job of the fleet failed, and will be retried", "job", name, "cause", err) })
			}
		}
	})
}

func (b *bus) attempt(ctx context.Context, job func(context.Context) error) error {
	b.mu.Lock()
	connected := b.connected
	b.mu.Unlock()
	if !b.conn.IsConnected() {
		return nil
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(connected, stop)()
	if err := job(ctx); ctx.Err() == nil {
		return err
	}
	return nil
}

// sleep reports whether ctx outlasted the wait.
func sleep(ctx context.Context, wait time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(wait):
		return true
	}
}

// repeat does something at once and then at intervals, until it fails or ctx ends.
func repeat(ctx context.Context, every time.Duration, do func() error) error {
	for ok := true; ok; ok = sleep(ctx, every) {
		if err := do(); err != nil {
			return err
		}
	}
	return nil
}
