package server

import (
	"context"
	"net/http"

	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/web"
)

// publicRoutes starts sessions that last until ctx ends.
func (s *Server) publicRoutes(ctx context.Context) http.Handler {
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(web.Page()))
	served := map[string]bool{}
	for _, game := range s.games {
		if folder := "/" + room.ClientPath(game); game.Client != nil && !served[folder] {
			served[folder] = true
			routes.Handle("GET "+folder, http.StripPrefix(folder, http.FileServerFS(game.Client)))
		}
	}
	routes.HandleFunc("GET /api/rooms", s.listRooms)
	routes.HandleFunc("GET /api/skins", s.skins.list)
	routes.HandleFunc("GET /skins/{name}", s.skins.serve)
	routes.HandleFunc("GET /ws", func(w http.ResponseWriter, r *http.Request) { s.startSession(ctx, w, r) })
	addHealth(routes, s.notReady)
	s.addPeerRoutes(ctx, routes)

	return browserSafe(web.ContentSecurityPolicy, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.peers.dialled(r) {
			s.startSession(ctx, w, r)
		} else {
			routes.ServeHTTP(w, r)
		}
	}))
}

func (s *Server) listRooms(w http.ResponseWriter, _ *http.Request) {
	body, err := control.JSON.Marshal(s.hub.Directory())
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(body) // There is nobody to tell if the client has gone.
}
