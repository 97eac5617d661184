package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/metric"
	"github.com/morula-engine/morula/net/internal/session"
	"github.com/morula-engine/morula/net/internal/transport/lag"
	"github.com/morula-engine/morula/net/internal/transport/ws"
	"github.com/morula-engine/morula/net/store"
	"github.com/morula-engine/morula/net/web"
)

const defaultConnections, defaultPerAddress, defaultJoinsPerMinute = 20_000, 64, 240

// site is the public port of a server or a gateway: its limits, its certificate and the browser client's files.
type site struct {
	*session.Frontend
	tls         *tls.Config // Nil for plain HTTP.
	skins       atomic.Pointer[skins]
	branding    atomic.Pointer[branding]
	assets      assetCache
	stopTimeout time.Duration
	routes      *http.ServeMux
	registry    *metric.Registry
}

func newSite(access Access, brand Site, skinDir string, log *slog.Logger) (_ *site, err error) {
	s := &site{tls: access.TLS, stopTimeout: session.CloseTimeout, routes: http.NewServeMux(), registry: metric.NewRegistry()}
	if s.Frontend, err = access.frontend(log, s.registry); err != nil {
		return nil, err
	}
	loaded, err := loadBranding(brand)
	if err != nil {
		return nil, err
	}
	s.branding.Store(loaded)
	s.assets.forget()
	if s.tls == nil && (access.CertFile != "" || access.KeyFile != "") {
		if s.tls, err = guard.TLS(access.CertFile, access.KeyFile, log); err != nil {
			return nil, err
		}
	}
	pictures, err := loadSkins(skinDir, log)
	s.skins.Store(&pictures)
	return s, err
}

func (a Access) frontend(log *slog.Logger, registry *metric.Registry) (*session.Frontend, error) {
	if a.MaxConnections < 0 {
		return nil, fmt.Errorf("the most connections is %d: it cannot be negative", a.MaxConnections)
	}
	if a.MaxPlayers < 0 {
		return nil, fmt.Errorf("the most players is %d: it cannot be negative", a.MaxPlayers)
	}
	origins, originsErr := guard.ParseOrigins(a.Origins)
	proxies, proxiesErr := guard.ParseProxies(a.Proxies, !a.LimitLoopback)
	if err := cmp.Or(originsErr, proxiesErr); err != nil {
		return nil, err
	}
	f := session.NewFrontend(guard.Limits{
		Sockets: cmp.Or(a.MaxConnections, defaultConnections), MaxPlayers: a.MaxPlayers, Players: cmp.Or(a.MaxPerAddress, defaultPerAddress),
		JoinsPerMinute: cmp.Or(a.JoinsPerMinute, defaultJoinsPerMinute), Loopback: a.LimitLoopback, Proxies: proxies,
	}, origins, log, registry)
	for _, text := range a.Banned {
		prefix, err := guard.ParseBanned(text)
		if err == nil {
			_, err = f.Bans.Set(store.Ban{Prefix: prefix, By: "config"})
		}
		if err != nil {
			return nil, fmt.Errorf("a ban: %w", err)
		}
	}
	return f, nil
}

// serve serves the public port until ctx ends.
func (s *site) serve(ctx context.Context, listener net.Listener, network lag.Profile, handler http.Handler) error {
	return serveHTTP(ctx, s.secure(lag.Listener(s.Gate.Listen(listener), network)), s.Log, session.IdleTimeout, s.stopTimeout, handler)
}

func (s *site) secure(listener net.Listener) net.Listener {
	if s.tls == nil {
		return listener
	}
	return ws.NewTLSListener(listener, s.tls)
}

// addClientRoutes serves the files that a browser needs. clientOf returns a game's, or nil.
func (s *site) addClientRoutes(clientOf func(game string) fs.FS) {
	page := web.Page()
	// With a method in its pattern, it would conflict with any later route that has none.
	s.routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			w.Header().Set("Allow", "GET, HEAD")
			http.Error(w, "Method Not Allowed", http.StatusMethodNotAllowed)
			return
		}
		if r.URL.Path == "/" || r.URL.Path == "/index.html" {
			s.branding.Load().index.ServeHTTP(w, r)
		} else {
			s.assets.serve(w, r, "/", page)
		}
	})
	s.routes.HandleFunc("GET /games/{game}/", func(w http.ResponseWriter, r *http.Request) {
		if files := clientOf(r.PathValue("game")); files == nil {
			http.NotFound(w, r)
		} else {
			s.assets.serve(w, r, "/games/"+r.PathValue("game")+"/", files)
		}
	})
	s.routes.HandleFunc("GET /api/skins", func(w http.ResponseWriter, r *http.Request) { s.skins.Load().listing.ServeHTTP(w, r) })
	s.addPublicData("/api/site", func(w http.ResponseWriter, r *http.Request) { s.branding.Load().info.ServeHTTP(w, r) })
	s.routes.HandleFunc("GET /api/logo", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", picturePolicy)
		s.branding.Load().logo.ServeHTTP(w, r)
	})
	s.routes.HandleFunc("GET /skins/{name}", func(w http.ResponseWriter, r *http.Request) { s.skins.Load().serve(w, r) })
}

// addPublicData adds a route that the pages of other sites may read: of those that may connect.
func (s *site) addPublicData(path string, handler http.HandlerFunc) {
	allow := func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Add("Vary", "Origin"); r.Header.Get("Origin") != "" && s.AllowsOrigin(r) {
			w.Header().Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
		}
	}
	s.routes.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) {
		allow(w, r)
		handler(w, r)
	})
	// A browser asks first if the page adds any header, as many libraries do.
	s.routes.HandleFunc("OPTIONS "+path, func(w http.ResponseWriter, r *http.Request) {
		allow(w, r)
		w.Header().Set("Access-Control-Allow-Headers", "*")
		w.WriteHeader(http.StatusNoContent)
	})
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
