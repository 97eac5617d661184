package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/lag"
	"github.com/morula-engine/morula/net/internal/room"
)

// Access says who may connect. Its zero value suits a classroom behind one address.
type Access struct {
	// CertFile and KeyFile are PEM files that turn TLS on. They are read again when they change.
	CertFile, KeyFile string
	// Origins, if there are any, are the only other sites whose pages may connect,
	// such as "https://example.com" or "https://*.example.com".
	Origins []string
	// Proxies are the addresses and ranges whose X-Forwarded-For is believed.
	Proxies []string
	// Banned are addresses and ranges that may not join.
	Banned []string
	// MaxConnections bounds all sockets: 20,000 if it is 0, and never more than the process may open.
	MaxConnections int
	// MaxPerAddress bounds the players of an IPv4 address or an IPv6 /64, and JoinsPerMinute
	// their joins. They are 64 and 240 if they are 0, and there is no limit if they are negative.
	MaxPerAddress, JoinsPerMinute int
	// LimitLoopback holds this machine's own addresses to those two as well.
	LimitLoopback bool
}

const usualConnections, usualPerAddress, usualJoinsPerMinute = 20_000, 64, 240

// door is what stands between the internet and a public port. It knows no rooms.
type door struct {
	log      *slog.Logger
	tls      *tls.Config // Nil for plain HTTP.
	origins  guard.Origins
	proxies  guard.Proxies
	gate     *guard.Gate
	bans     *guard.Bans
	refusals *prometheus.CounterVec
}

func newDoor(access Access, log *slog.Logger, registry prometheus.Registerer) (*door, error) {
	if access.MaxConnections < 0 {
		return nil, fmt.Errorf("the most connections is %d: it cannot be negative", access.MaxConnections)
	}
	d := &door{log: log, bans: new(guard.Bans)}
	var err error
	if access.CertFile != "" || access.KeyFile != "" {
		if d.tls, err = guard.TLS(access.CertFile, access.KeyFile, log); err != nil {
			return nil, err
		}
	}
	if d.origins, err = guard.ParseOrigins(access.Origins); err != nil {
		return nil, err
	}
	if d.proxies, err = guard.ParseProxies(access.Proxies); err != nil {
		return nil, err
	}
	for _, text := range access.Banned {
		prefix, err := guard.ParseBanned(text)
		if err == nil {
			err = d.bans.Set(guard.Ban{Prefix: prefix, By: "config"})
		}
		if err != nil {
			return nil, fmt.Errorf("a ban: %w", err)
		}
	}
	d.gate = guard.NewGate(guard.Limits{
		Sockets: cmp.Or(access.MaxConnections, usualConnections), Players: cmp.Or(access.MaxPerAddress, usualPerAddress),
		JoinsPerMinute: cmp.Or(access.JoinsPerMinute, usualJoinsPerMinute), Loopback: access.LimitLoopback, Proxies: d.proxies,
	}, d.refused)

	metrics := promauto.With(registry)
	d.refusals = metrics.NewCounterVec(prometheus.CounterOpts{
		Name: "morula_turned_away_total", Help: "Sockets, HTTP requests and logins that were turned away, by reason.",
	}, []string{"reason"})
	metrics.NewGaugeFunc(prometheus.GaugeOpts{Name: "morula_sockets", Help: "Open TCP connections on the public ports."},
		func() float64 { return float64(d.gate.Open()) })
	return d, nil
}

func (d *door) refused(reason string) { d.refusals.WithLabelValues(reason).Inc() }

// serve serves a public port until ctx ends.
func (d *door) serve(ctx context.Context, listener net.Listener, network lag.Profile, routes http.Handler) error {
	limited := func(w http.ResponseWriter, r *http.Request) {
		if address := d.proxies.Client(r); d.gate.AllowRequest(address) {
			routes.ServeHTTP(w, r)
		} else {
			d.turnAway(w, address, http.StatusTooManyRequests, "your address makes too many requests")
		}
	}
	return serveHTTP(ctx, d.secure(lag.Listener(d.gate.Listen(listener), network)), d.log, room.IdleTimeout, http.HandlerFunc(limited))
}

func (d *door) secure(listener net.Listener) net.Listener {
	if d.tls == nil {
		return listener
	}
	return tls.NewListener(listener, d.tls)
}

// visitor is a client at the door.
type visitor struct {
	room.Caller
	socket *guard.Socket
	dial   dial
	// pass is the one in the address that was dialled, for a client that cannot put it in a hello.
	pass string
	// foreign says that its page is of a site that may not connect.
	foreign bool
	// held are its places in the limits.
	held []func()
}

func (v *visitor) leave() {
	for _, release := range v.held {
		release()
	}
}

// receive looks at a request for a WebSocket. It returns a visitor, who must leave
// in the end, or else answers the request and returns nil.
func (d *door) receive(w http.ResponseWriter, r *http.Request, anyOrigin bool) *visitor {
	v := &visitor{Caller: room.Caller{Address: d.proxies.Client(r)}, socket: guard.SocketOf(r.Context()), pass: r.URL.Query().Get("pass")}
	v.Limited = d.gate.Limits(v.Address)
	if v.foreign = !d.origins.Allow(r); v.foreign && !anyOrigin {
		d.refused("origin")
		d.turnAway(w, v.Address, http.StatusForbidden, "pages of that site may not connect")
		return nil
	}
	if v.Address != guard.ParseAddress(r.RemoteAddr) {
		release, ok := d.gate.TakeSocket(v.Address)
		if !ok {
			d.turnAway(w, v.Address, http.StatusTooManyRequests, "your address has too many connections")
			return nil
		}
		v.held = append(v.held, release)
	}
	return v
}

func (d *door) turnAway(w http.ResponseWriter, address netip.Addr, status int, why string) {
	d.log.Debug("a request was turned away", "address", address, "cause", why)
	w.Header().Set("Connection", "close")
	http.Error(w, why, status)
}
