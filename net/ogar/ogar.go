// Package ogar is a server plug-in for the clients and tools of the Ogar family of servers. It speaks OgarX's
// protocol and the older one of Ogar, MultiOgar and OgarII, in rooms of the cell game, and adds OgarX's HTTP routes.
//
//	server.Config{Rooms: rooms, Protocols: []server.Protocol{ogar.New(ogar.Config{})}}
package ogar

import (
	"cmp"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/ogar/internal/agarproto"
	"github.com/morula-engine/morula/net/ogar/internal/codec"
	"github.com/morula-engine/morula/net/ogar/internal/ogarx"
	"github.com/morula-engine/morula/net/protocol"
	"github.com/morula-engine/morula/net/server"
)

const (
	// maxHostBytes is the longest name that DNS has, with a port.
	maxHostBytes = 253 + len(":65535")
	// maxPathBytes bounds the path of the skins' folder.
	maxPathBytes = 256
)

// Config sets up the routes that OgarX's tools use. All of it may be left out.
type Config struct {
	// RestartTokens maps a room's name to a token. A request for /restart/TOKEN restarts the worlds of the rooms with that token.
	RestartTokens map[string]string
	// GatewayOrigin is the one site whose pages may read /gateway and /ping. The default is any.
	GatewayOrigin string
}

// Plugin is a server.Protocol. Each server needs its own.
type Plugin struct {
	config  Config
	server  *server.Server
	started time.Time
	status  statusCache
}

// New returns the plug-in.
func New(config Config) *Plugin { return &Plugin{config: config, started: time.Now()} }

// Attach is part of server.Protocol.
func (p *Plugin) Attach(s *server.Server) error {
	p.server = s
	p.addRoutes()
	return nil
}

// Accept is part of server.Protocol.
func (p *Plugin) Accept(h protocol.Handshake) *protocol.Client {
	if h.Text {
		return nil
	}
	client := &protocol.Client{Hello: new(control.Hello)}
	var room *codec.Room
	if x, profile := ogarx.Greet(h.Message, skinsURL(h.Request)); x != nil {
		query := h.Request.URL.RawQuery // OgarX's client appends "?UID" to whatever it dials.
		client.Codec, client.Hello.Profile, client.Resume = x, profile, ogarx.Token(query[strings.LastIndexByte(query, '?')+1:])
		room, client.CanResume = x.Room(), true
	} else if old, refusal := agarproto.Greet(h.Message, p.stats); old != nil {
		// Cigar2 shows the goodbye in its chat, and clears the chat when the socket closes.
		client.Codec, client.Refusal, client.Linger = old, refusal, true
		room = old.Room()
	} else {
		return nil
	}
	cellRoom := p.firstRoom(func(r server.Room) bool {
		return playsCells(r) && (h.Room == "" && !r.Unlisted || r.Name == control.OriginalRoom(h.Room))
	})
	name := cmp.Or(h.Room, cellRoom.Name)
	if client.Hello.Destination, room.Variant = (&control.Hello_Room{Room: name}), cellRoom.Game.Name; name == "" {
		client.Refusal = codec.Unfit("this server has no room of the cell game")
	}
	if control.OriginalRoom(client.Resume) != control.OriginalRoom(name) { // A browser sends its last uid to every room.
		client.Resume = ""
	}
	return client
}

// playsCells reports whether a room has the cell game, with or without rules of its own.
func playsCells(r server.Room) bool { return cmp.Or(r.Game.Extends, r.Game.Name) == codec.Game }

// firstRoom returns the first room that matches, or one with no name.
func (p *Plugin) firstRoom(matches func(server.Room) bool) server.Room {
	for _, r := range p.server.Rooms() {
		if matches(r) {
			return r
		}
	}
	return server.Room{}
}

// skinsURL is where a client that made this request finds the server's skins. Its headers need
// no trusted proxy, since the address goes to that client alone.
func skinsURL(r *http.Request) string {
	// A room writes the address out once for each player who has a skin, so its parts are bounded.
	skins := skinsPath(r.Header.Get("X-Forwarded-Prefix"))
	if len(r.Host) > maxHostBytes {
		return skins
	}
	if r.TLS != nil || strings.HasPrefix(r.Header.Get("Origin"), "https:") { // A proxy may have ended the TLS.
		return "https://" + r.Host + skins
	}
	return "http://" + r.Host + skins
}

// skinsPath is the skins' folder under the prefix that a proxy has cut from the path. It cannot name a host or start a query.
func skinsPath(prefix string) string {
	prefix, err := url.PathUnescape(prefix)
	skins := (&url.URL{Path: path.Join("/", prefix, "skins") + "/"}).EscapedPath()
	if err != nil || len(skins) > maxPathBytes {
		return "/skins/"
	}
	return skins
}
