package ogar

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net/http"
	"time"

	"github.com/morula-engine/morula/net/server"
)

const (
	restartsPerMinute = 6
	// streamTimeout ends an event stream whose reader has stopped.
	streamTimeout = 30 * time.Second
)

// addRoutes adds OgarX's routes.
func (p *Plugin) addRoutes() {
	share := func(w http.ResponseWriter, contentType string) {
		w.Header().Set("Access-Control-Allow-Origin", cmp.Or(p.config.GatewayOrigin, "*"))
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("Cache-Control", "no-cache")
	}
	p.server.Handle("GET /gateway", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if share(w, "text/event-stream"); r.Method == http.MethodGet {
			p.streamRooms(w, r)
		}
	}))
	p.server.Handle("GET /ping", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		share(w, "text/plain")
		fmt.Fprint(w, time.Now().UnixMilli())
	}))
	restart := http.RedirectHandler("/", http.StatusFound)
	if len(p.config.RestartTokens) > 0 {
		restart = p.server.RateLimit(restartsPerMinute, http.HandlerFunc(p.restartRooms))
	}
	p.server.Handle("GET /restart/{token...}", restart)
	p.server.Handle("GET /update/{token...}", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "this server never pulls code: install the new binary", http.StatusNotImplemented)
	}))
}

func (p *Plugin) streamRooms(w http.ResponseWriter, r *http.Request) {
	stream, ticker := http.NewResponseController(w), time.NewTicker(statusEvery)
	defer ticker.Stop()
	_ = stream.SetReadDeadline(time.Time{}) // The write's deadline is enough.
	for stream.SetWriteDeadline(time.Now().Add(streamTimeout)) == nil {
		if _, err := w.Write(p.event(server.LocalPort(r))); err != nil || stream.Flush() != nil {
			return
		}
		select {
		case <-ticker.C:
		case <-r.Context().Done():
			return
		}
	}
}

// restartRooms answers as OgarX does. On a room's own port it restarts only that port's rooms.
func (p *Plugin) restartRooms(w http.ResponseWriter, r *http.Request) {
	port, given := server.LocalPort(r), sha256.Sum256([]byte(r.PathValue("token")))
	shared, restarted := p.firstRoom(func(other server.Room) bool { return other.Port == port }).Name == "", false
	for _, room := range p.server.Rooms() {
		token := p.config.RestartTokens[room.Name]
		wanted := sha256.Sum256([]byte(token))
		if token == "" || !shared && room.Port != port || subtle.ConstantTimeCompare(given[:], wanted[:]) != 1 {
			continue
		}
		if _, err := p.server.Command(r.Context(), `restart @"`+room.Name+`"`); err != nil { // A room's name has no quote.
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		p.server.Logger().Info("restarted by its route", "room", room.Name, "address", p.server.ClientAddress(r))
		restarted = true
	}
	if !restarted {
		p.server.Refuse(w, r, http.StatusUnauthorized, "restart_token", "that is not the token")
		return
	}
	w.Header().Set("Cache-Control", "no-cache")
	fmt.Fprint(w, "Restarting")
}
