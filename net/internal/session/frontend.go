package session

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/metric"
	"github.com/morula-engine/morula/net/internal/room"
)

// Frontend screens the requests that reach a public port, for a server or a gateway. It knows no rooms.
type Frontend struct {
	Log     *slog.Logger
	Proxies guard.Proxies
	Gate    *guard.Gate
	Bans    *guard.Bans

	origins  guard.Origins
	refusals *metric.Vector[metric.Counter]
	// Anyone can cause these two warnings, so they are rare.
	proxyWarning  sync.Once
	originWarning rate.Sometimes
}

// NewFrontend registers its metrics.
func NewFrontend(limits guard.Limits, origins guard.Origins, log *slog.Logger, registry *metric.Registry) *Frontend {
	f := &Frontend{Log: log, Proxies: limits.Proxies, Bans: new(guard.Bans), origins: origins, originWarning: rate.Sometimes{Interval: 10 * time.Minute}}
	f.Gate = guard.NewGate(limits, f.Refused)
	f.refusals = registry.Counters("morula_turned_away_total",
		"Sockets, HTTP requests and logins that were turned away, by reason.", "reason")
	registry.GaugeFunc("morula_sockets", "Open TCP connections on the public ports.",
		func() float64 { return float64(f.Gate.Open()) })
	return f
}

// Refused counts something that was turned away.
func (f *Frontend) Refused(reason string) { f.refusals.WithLabelValues(reason).Inc() }

// TurnAway answers a request with an error, and closes its connection.
func (f *Frontend) TurnAway(w http.ResponseWriter, address netip.Addr, status int, why string) {
	f.Log.Debug("a request was turned away", "address", address, "cause", why)
	w.Header().Set("Connection", "close")
	http.Error(w, why, status)
}

// Limit holds each address to its rate of requests.
func (f *Frontend) Limit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.checkProxy(r)
		if address := f.Proxies.Client(r); f.Gate.AllowRequest(address) {
			next.ServeHTTP(w, r)
		} else {
			f.TurnAway(w, address, http.StatusTooManyRequests, "your address makes too many requests")
		}
	})
}

// checkProxy tells the operator, once, of a proxy whose players would all share its address.
func (f *Frontend) checkProxy(r *http.Request) {
	if !guard.Forwarded(r) {
		return
	}
	switch from := guard.ParseAddress(r.RemoteAddr); {
	case !f.Proxies.Has(from) && (from.IsPrivate() || from.IsLoopback()):
		f.proxyWarning.Do(func() {
			f.Log.Warn("a proxy is not believed, so its players share one address's limits and bans", "fix", "pass --proxy "+from.String())
		})
	case f.Proxies.Has(from) && r.Header.Get("X-Forwarded-For") == "":
		f.proxyWarning.Do(func() {
			f.Log.Warn("a proxy names its clients in a header that is not read", "proxy", from, "fix", "have it set X-Forwarded-For")
		})
	}
}

// AllowsOrigin reports whether a request is from no page, or from one of a site that may connect.
func (f *Frontend) AllowsOrigin(r *http.Request) bool { return f.origins.Allow(r, f.Proxies) }

// Client is the other end of a WebSocket, with its places in the limits.
type Client struct {
	room.Identity
	socket *guard.Socket
	// foreignOrigin says that its page is of a site that may not connect.
	foreignOrigin bool
	// encrypted says that it came over TLS.
	encrypted bool
	// These are nil unless it has such a place.
	releaseAccount, releaseSocket func()
}

// unseat frees all but the client's socket, which from now on makes way for newcomers.
func (c *Client) unseat() {
	if c.releaseAccount != nil {
		c.releaseAccount()
	}
	c.socket.Release()
}

// Release frees all the client's places.
func (c *Client) Release() {
	if c.unseat(); c.releaseSocket != nil {
		c.releaseSocket()
	}
}

// Screen looks at a request for a WebSocket. It returns a client, which must be
// released in the end, or else answers the request and returns nil.
func (f *Frontend) Screen(w http.ResponseWriter, r *http.Request, anyOrigin bool) *Client {
	address := f.Proxies.Client(r)
	c := &Client{
		Identity: room.Identity{Address: address, Limited: f.Gate.Limits(address)}, socket: guard.SocketOf(r.Context()),
		foreignOrigin: !f.AllowsOrigin(r), encrypted: f.isEncrypted(r),
	}
	if c.foreignOrigin && !anyOrigin {
		f.Refused("origin")
		f.originWarning.Do(func() {
			f.Log.Warn("a page of another site was refused", "origin", fmt.Sprintf("%.100s", r.Header.Get("Origin")), "host", fmt.Sprintf("%.100s", r.Host),
				"fix", "if it is this server's own page, have the proxy pass the Host or X-Forwarded-Host header, or add it with --origin")
		})
		f.TurnAway(w, address, http.StatusForbidden, "pages of that site may not connect")
		return nil
	}
	// The gate's listener has counted a socket, unless it came through a proxy or another program's HTTP server.
	if c.socket == nil || address != guard.ParseAddress(r.RemoteAddr) {
		var ok bool
		if c.releaseSocket, ok = f.Gate.TakeSocket(address); !ok {
			f.TurnAway(w, address, http.StatusTooManyRequests, "your address has too many connections")
			return nil
		}
	}
	return c
}

// isEncrypted reports whether a request left its client over TLS, which a believed proxy may have ended.
func (f *Frontend) isEncrypted(r *http.Request) bool {
	if forwarded := r.Header.Get("X-Forwarded-Proto"); forwarded != "" && f.Proxies.Has(guard.ParseAddress(r.RemoteAddr)) {
		first, _, _ := strings.Cut(strings.ToLower(forwarded), ",")
		return slices.Contains([]string{"https", "wss"}, strings.TrimSpace(first))
	}
	return r.TLS != nil
}
