// Package admin serves the admin address: its page, its API, metrics and profiles.
package admin

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/morula-engine/morula/net/internal/console"
	"github.com/morula-engine/morula/net/internal/room"
)

// Site is what the admin address shows.
type Site struct {
	Console *console.Console
	// Page holds the admin page's files, which tell nothing and so need no token.
	Page    fs.FS
	Metrics http.Handler
	Lock    Lock
}

// AddTo adds the site's routes.
func (s Site) AddTo(routes *http.ServeMux) {
	routes.Handle("/", http.FileServerFS(s.Page))
	routes.Handle("GET /api/status", s.Lock.protect(s.status))
	routes.Handle("GET /api/players", s.Lock.protect(s.players))
	routes.Handle("GET /api/bans", s.Lock.protect(s.bans))
	routes.Handle("POST /api/command", s.Lock.protect(s.command))
	routes.Handle("GET /metrics", s.Lock.protectFromAfar(s.Metrics.ServeHTTP))
	routes.Handle("GET /debug/pprof/{name...}", s.Lock.protectFromAfar(serveProfile))
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // There is nobody to tell if the client has gone.
}

func refuse(w http.ResponseWriter, status int, err error) {
	reply(w, status, map[string]string{"error": err.Error()})
}

func (s Site) status(w http.ResponseWriter, r *http.Request) {
	seconds := uint64(0)
	if asked := r.URL.Query().Get("seconds"); asked != "" {
		var err error
		if seconds, err = strconv.ParseUint(asked, 10, 16); err != nil {
			refuse(w, http.StatusBadRequest, fmt.Errorf("seconds is %.40q: it must be a whole number up to 65535", asked))
			return
		}
	}
	reply(w, http.StatusOK, s.Console.Status(int(seconds)))
}

func (s Site) players(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Query().Get("room")
	people, err := s.Console.People(r.Context(), name)
	if err != nil && people == nil {
		refuse(w, http.StatusNotFound, err)
		return
	}
	reply(w, http.StatusOK, map[string][]room.Person{"players": append([]room.Person{}, people...), "departed": append([]room.Person{}, s.Console.Departed(name)...)})
}

// bans sends the latest of those that hold the text of the query's "search", and how many there are.
func (s Site) bans(w http.ResponseWriter, r *http.Request) {
	const maxSent = 200
	search := strings.ToLower(r.URL.Query().Get("search"))
	found := slices.DeleteFunc(s.Console.ListBans(), func(ban console.BanInfo) bool {
		return search != "" && !strings.Contains(strings.ToLower(strings.Join([]string{ban.Target, ban.Name, ban.Reason, ban.Newcomers.String()}, " ")), search)
	})
	reply(w, http.StatusOK, map[string]any{"bans": found[:min(len(found), maxSent)], "count": len(found)})
}

func (s Site) command(w http.ResponseWriter, r *http.Request) {
	const maxEscaping = 8
	var asked struct{ Command string }
	if json.NewDecoder(http.MaxBytesReader(w, r.Body, maxEscaping*console.MaxLineBytes)).Decode(&asked) != nil {
		refuse(w, http.StatusBadRequest, errors.New(`the body must be short JSON such as {"command": "stats"}`))
		return
	}
	if output, err := s.Console.Run(r.Context(), asked.Command); err != nil {
		refuse(w, http.StatusUnprocessableEntity, err)
	} else {
		reply(w, http.StatusOK, map[string]string{"output": output})
	}
}
