package server

import (
	"net/http"
	"net/netip"
	"strings"

	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/web"
)

func (s *Server) addRoutes() {
	s.site.addClientRoutes(s.rooms.client)
	routes := s.site.routes
	s.site.addPublicData("/api/rooms", func(w http.ResponseWriter, _ *http.Request) { writeDirectory(w, s.hub.Directory().Listed()) })
	s.site.addPublicData("/api/leaderboard", leaderboardRoute(s.store, s.site.Proxies, s.log))
	routes.HandleFunc("GET /ws", s.acceptSocket)
	addHealth(routes, s.notReady)
}

func (s *Server) acceptSocket(w http.ResponseWriter, r *http.Request) {
	s.sessions.Accept(s.life, w, r)
}

// ownRoute marks a handler that Handle added.
type ownRoute struct{ http.Handler }

// Handle adds a route to the public port, as http.ServeMux.Handle does, and like it panics if the pattern is bad or
// taken. "GET /{$}" replaces the front page. The route shares each address's limit on requests, and gets no headers added.
func (s *Server) Handle(pattern string, handler http.Handler) {
	s.site.routes.Handle(pattern, ownRoute{handler})
}

// Handler returns all that the public port serves: the page, the API, the WebSocket and the routes of Handle.
// Mount it at the root of an HTTP/1.1 server of your own, and run Serve with no public listener. Requests
// wait until Serve has started. TLS and the limit on all sockets are then up to your server.
func (s *Server) Handler() http.Handler {
	return s.site.Limit(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.awaitStart(r.Context()) != nil {
			return
		}
		handler, _ := s.site.routes.Handler(r)
		if _, own := handler.(ownRoute); !own {
			setBrowserHeaders(w, web.ContentSecurityPolicy)
			// A WebSocket's path may name a room.
			if r.Method == http.MethodGet && strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
				s.acceptSocket(w, r)
				return
			}
		}
		s.site.routes.ServeHTTP(w, r)
	}))
}

// ClientAddress returns who made a request: its sender or, behind one of Access.Proxies, the proxy's client.
func (s *Server) ClientAddress(r *http.Request) netip.Addr { return s.site.Proxies.Client(r) }

// RateLimit lets each address reach a handler so many times a minute, and answers 429 past that.
func (s *Server) RateLimit(perMinute int, next http.Handler) http.Handler {
	limit := guard.NewRate[netip.Prefix](max(perMinute, 1))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if address := s.ClientAddress(r); limit.Allow(guard.Network(address)) {
			next.ServeHTTP(w, r)
		} else {
			s.site.TurnAway(w, address, http.StatusTooManyRequests, "your address has asked too often: wait a minute")
		}
	})
}

// Refuse answers a request with an error, and counts it in morula_turned_away_total. The reason is a label there, so it must be a constant.
func (s *Server) Refuse(w http.ResponseWriter, r *http.Request, status int, reason, text string) {
	s.site.Refused(reason)
	s.site.TurnAway(w, s.ClientAddress(r), status, text)
}
