package server

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/ogar"
	"github.com/morula-engine/morula/net/internal/ogarx"
)

// OgarConfig sets up the routes that OgarX's tools use. All of it may be left out.
type OgarConfig struct {
	// RestartTokens has, by a room's name, the TOKEN with which /restart/TOKEN starts its worlds afresh.
	RestartTokens map[string]string
	// GatewayOrigin is the one site whose pages may read /gateway and /ping. The default is any.
	GatewayOrigin string
}

const (
	endpointPattern   = `^[\pL\pN_.~/-]{0,100}$`
	restartsPerMinute = 6
	// maxHostBytes is the longest name that DNS has, with a port.
	maxHostBytes = 253 + len(":65535")
)

// peers is what the server needs for the clients and tools of the Ogar family of servers.
type peers struct {
	OgarConfig
	rooms    []Room
	started  time.Time
	restarts *guard.Rate[netip.Prefix]
	news     peerNews
}

func newPeers(config Config) (*peers, error) {
	p := &peers{OgarConfig: config.Ogar, rooms: slices.Clone(config.Rooms), started: time.Now(), restarts: guard.NewRate[netip.Prefix](restartsPerMinute)}
	endpoint := regexp.MustCompile(endpointPattern)
	for i := range p.rooms {
		r := &p.rooms[i]
		if r.Endpoint = strings.Trim(r.Endpoint, "/"); !endpoint.MatchString(r.Endpoint) {
			return nil, fmt.Errorf("room %q: the endpoint %.100q must be a path of up to 100 letters, digits, dots, dashes and underscores", r.Name, r.Endpoint)
		}
		if twin := p.find(func(other *Room) bool { return other.Port == r.Port && other.Endpoint == r.Endpoint }); twin != r.Name && r.Endpoint != "" {
			return nil, fmt.Errorf("rooms %q and %q have the same port and the same endpoint, %q", twin, r.Name, r.Endpoint)
		}
	}
	return p, nil
}

// find returns the name of the first room that matches, if any does.
func (p *peers) find(matches func(*Room) bool) string {
	for i := range p.rooms {
		if matches(&p.rooms[i]) {
			return p.rooms[i].Name
		}
	}
	return ""
}

// dial is what the address that a client dialled says.
type dial struct {
	// room is empty if the address leaves the choice to the server.
	room string
	// token is that of an earlier seat of an OgarX client.
	token    string
	skinsURL string
}

// dialled reports whether a request is for a WebSocket. Other servers' clients open theirs at any path.
func (p *peers) dialled(r *http.Request) bool {
	return r.Method == http.MethodGet && strings.EqualFold(r.Header.Get("Upgrade"), "websocket")
}

func (p *peers) dialOf(r *http.Request) dial {
	scheme := "http"
	if r.TLS != nil || strings.HasPrefix(r.Header.Get("Origin"), "https:") { // A proxy may have ended the TLS.
		scheme = "https"
	}
	skinsURL := "/skins/"
	if len(r.Host) <= maxHostBytes { // A room writes it out once for each player who has a skin.
		skinsURL = scheme + "://" + r.Host + skinsURL
	}
	uid := r.URL.RawQuery[strings.LastIndexByte(r.URL.RawQuery, '?')+1:] // OgarX's client appends "?UID" to whatever it dials.
	return dial{room: p.roomAt(portOf(r), strings.Trim(r.URL.Path, "/")), token: ogarx.Token(uid), skinsURL: skinsURL}
}

// roomAt falls back on the path alone, since a proxy or --listen may have changed the port.
func (p *peers) roomAt(port int, path string) string {
	exact := p.find(func(r *Room) bool { return r.Port == port && r.Endpoint == path })
	if path == "" || path == "ws" {
		return cmp.Or(exact, p.find(func(r *Room) bool { return r.Port == port }))
	}
	return cmp.Or(exact, p.find(func(r *Room) bool { return r.Endpoint == path }), path)
}

func (p *peers) firstCellRoom() string {
	return p.find(func(r *Room) bool { return r.Game.Name == ogar.Game })
}

func portOf(r *http.Request) int {
	if address, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr); ok {
		return address.Port
	}
	return 0
}
