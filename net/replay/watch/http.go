package watch

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/morula-engine/morula/net/internal/transport/ws"
	"github.com/morula-engine/morula/net/web"
)

const (
	// maxViewers bounds the open tabs, since each has a world of its own.
	maxViewers = 16
	// maxBacklogBytes is room for an answer that shows the whole of the largest map.
	maxBacklogBytes = 16 << 20
	keepAlive       = time.Minute
)

// ServeHTTP serves the page, the game's client and each tab's WebSocket.
func (r *Recording) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	if !isOwnPage(req) {
		http.Error(w, "Open the address that morula replay printed.", http.StatusForbidden)
		return
	}
	w.Header().Set("Content-Security-Policy", web.ContentSecurityPolicy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-cache")
	r.site.ServeHTTP(w, req)
}

// isOwnPage keeps other sites from reading the log through the user's browser: directly, or by pointing their name at loopback.
func isOwnPage(req *http.Request) bool {
	if origin := req.Header.Get("Origin"); origin != "" {
		if from, err := url.Parse(origin); err != nil || !strings.EqualFold(from.Host, req.Host) {
			return false
		}
	}
	local, _ := req.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	host := (&url.URL{Host: req.Host}).Hostname()
	_, err := netip.ParseAddr(host)
	return local == nil || !local.IP.IsLoopback() || err == nil || host == "localhost"
}

func (r *Recording) routes() http.Handler {
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(web.Page()))
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		page, _ := fs.ReadFile(web.Page(), "index.html") // It is embedded.
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(bytes.Replace(page, []byte("<html"), []byte("<html data-watch"), 1))
	})
	if r.game.Client != nil {
		routes.Handle("GET /games/", http.StripPrefix("/games/"+r.game.Name, http.FileServerFS(r.game.Client)))
	}
	routes.HandleFunc("GET /api/skins", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write([]byte(`{"skins":[]}`)) // A log holds none.
	})
	routes.HandleFunc("GET /watch", r.serveViewer)
	return routes
}

func (r *Recording) serveViewer(w http.ResponseWriter, req *http.Request) {
	conn, err := ws.Upgrade(w, req, ws.Config{MaxBacklogBytes: maxBacklogBytes})
	if err != nil {
		return
	}
	v := &viewer{recording: r, send: func(m ws.Message) { _ = conn.Send(m) }} // Receive reports the end.
	defer v.close()
	fail := func(cause error) {
		v.sendJSON("error", cause.Error())
		conn.Close(ws.CodePolicy, "")
	}
	select {
	case r.viewers <- struct{}{}:
		defer func() { <-r.viewers }()
	default:
		fail(fmt.Errorf("%d tabs are watching this log already", maxViewers))
	}
	conn.KeepAlive(keepAlive)
	_ = conn.Receive(func(m ws.Message) bool { // However the tab goes, there is nothing to report.
		var req request
		err := json.Unmarshal(m.Data, &req)
		if err == nil {
			err = v.handle(req)
		}
		if err != nil {
			fail(err)
		}
		return true
	})
}
