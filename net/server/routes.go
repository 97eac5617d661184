package server

import (
	"context"
	"net/http"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/web"
)

// publicRoutes starts sessions that last until ctx ends.
func (s *Server) publicRoutes(ctx context.Context) http.Handler {
	routes := clientRoutes(s.games, s.skins)
	routes.HandleFunc("GET /api/rooms", func(w http.ResponseWriter, _ *http.Request) { writeDirectory(w, s.hub.Directory()) })
	routes.Handle("GET /api/leaderboard", leaderboardRoute(s.records, s.proxies, s.log))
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

// clientRoutes serve the files that a browser needs.
func clientRoutes(games []core.Definition, pictures skins) *http.ServeMux {
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(web.Page()))
	served := map[string]bool{}
	for _, game := range games {
		if folder := "/" + room.ClientPath(game); game.Client != nil && !served[folder] {
			served[folder] = true
			routes.Handle("GET "+folder, http.StripPrefix(folder, http.FileServerFS(game.Client)))
		}
	}
	routes.HandleFunc("GET /api/skins", pictures.list)
	routes.HandleFunc("GET /skins/{name}", pictures.serve)
	return routes
}

func writeDirectory(w http.ResponseWriter, directory *control.Directory) {
	body, err := control.JSON.Marshal(directory)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(body) // There is nobody to tell if the client has gone.
}
