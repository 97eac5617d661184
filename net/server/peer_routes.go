package server

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/legacy"
	"github.com/morula-engine/morula/net/internal/ogar"
	"github.com/morula-engine/morula/net/internal/ogarx"
	"github.com/morula-engine/morula/net/internal/room"
)

// peerNewsEvery is the period of OgarX's event stream.
const peerNewsEvery = 500 * time.Millisecond

// peerNews is what the rooms were doing a moment ago, made once however many ask.
type peerNews struct {
	mu    sync.Mutex
	at    time.Time
	rooms map[string]room.Status
	// stats is by room, and events by the port that was asked.
	stats  map[string]string
	events map[int][]byte
}

// lockNews returns news that is fresh enough, which the caller must unlock.
func (s *Server) lockNews() *peerNews {
	n := &s.peers.news
	n.mu.Lock()
	if time.Since(n.at) >= peerNewsEvery {
		n.at, n.rooms, n.stats, n.events = time.Now(), map[string]room.Status{}, map[string]string{}, map[int][]byte{}
		for _, status := range s.hub.Status(1) {
			n.rooms[status.Name] = status
		}
	}
	return n
}

func (s *Server) peerStats(name string) string {
	n := s.lockNews()
	defer n.mu.Unlock()
	if n.stats[name] == "" {
		n.stats[name] = legacy.Stats(n.rooms[name], time.Since(s.peers.started))
	}
	return n.stats[name]
}

func (s *Server) peerEvent(port int) []byte {
	n := s.lockNews()
	defer n.mu.Unlock()
	if n.events[port] == nil {
		listings := []ogarx.Listing{}
		for _, r := range s.peers.rooms {
			if status := n.rooms[r.Name]; status.Game == ogar.Game {
				listings = append(listings, ogarx.List(status, fmt.Sprint(cmp.Or(r.Port, port), "/", cmp.Or(r.Endpoint, url.PathEscape(r.Name)))))
			}
		}
		data, _ := json.Marshal(listings) // Strings and finite numbers cannot fail.
		n.events[port] = fmt.Appendf(nil, "event: servers\ndata: %s\n\n", data)
	}
	return n.events[port]
}

// addPeerRoutes adds OgarX's routes. Its event streams last until ctx ends.
func (s *Server) addPeerRoutes(ctx context.Context, routes *http.ServeMux) {
	share := func(w http.ResponseWriter, contentType string) {
		w.Header().Set("Access-Control-Allow-Origin", cmp.Or(s.peers.GatewayOrigin, "*"))
		w.Header().Set("Content-Type", contentType)
	}
	routes.HandleFunc("GET /gateway", func(w http.ResponseWriter, r *http.Request) {
		if share(w, "text/event-stream"); r.Method == http.MethodGet {
			s.streamRooms(ctx, w, r)
		}
	})
	routes.HandleFunc("GET /ping", func(w http.ResponseWriter, _ *http.Request) {
		share(w, "text/plain")
		fmt.Fprint(w, time.Now().UnixMilli())
	})
	routes.HandleFunc("GET /restart/{token...}", s.restartRooms)
	routes.HandleFunc("GET /update/{token...}", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "this server never pulls code: install the new binary", http.StatusNotImplemented)
	})
}

func (s *Server) streamRooms(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	stream, beat := http.NewResponseController(w), time.NewTicker(peerNewsEvery)
	defer beat.Stop()
	_ = stream.SetReadDeadline(time.Time{}) // The write's deadline bounds a reader that has stopped.
	for stream.SetWriteDeadline(time.Now().Add(room.StallTimeout)) == nil {
		if _, err := w.Write(s.peerEvent(portOf(r))); err != nil || stream.Flush() != nil {
			return
		}
		select {
		case <-beat.C:
		case <-r.Context().Done():
			return
		case <-ctx.Done():
			return
		}
	}
}

// restartRooms answers as OgarX does. On a room's own port it restarts only that port's rooms.
func (s *Server) restartRooms(w http.ResponseWriter, r *http.Request) {
	p, port, address := s.peers, portOf(r), s.proxies.Client(r)
	if len(p.RestartTokens) == 0 {
		http.Redirect(w, r, "/", http.StatusFound)
		return
	}
	if !p.restarts.Allow(guard.Network(address)) {
		s.turnAway(w, address, http.StatusTooManyRequests, "your address has asked too often: wait a minute")
		return
	}
	given, shared := sha256.Sum256([]byte(r.PathValue("token"))), p.find(func(other *Room) bool { return other.Port == port }) == ""
	restarted := false
	for _, each := range p.rooms {
		token := p.RestartTokens[each.Name]
		wanted := sha256.Sum256([]byte(token))
		if token == "" || !shared && each.Port != port || subtle.ConstantTimeCompare(given[:], wanted[:]) != 1 {
			continue
		}
		if _, err := s.hub.Restart(r.Context(), each.Name); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		s.log.Info("restarted by its route", "room", each.Name, "address", address)
		restarted = true
	}
	if !restarted {
		s.refused("restart_token")
		s.turnAway(w, address, http.StatusUnauthorized, "that is not the token")
		return
	}
	fmt.Fprint(w, "Restarting")
}
