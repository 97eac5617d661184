package server

import (
	"cmp"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/morula-engine/morula/net/internal/console"
	"github.com/morula-engine/morula/net/internal/room"
)

// OpenRoom adds a room, before Serve or during it. Its game may be new to the server.
func (s *Server) OpenRoom(r Room) error {
	return s.rooms.add(r, func() error {
		err := s.hub.OpenRoom(r.config())
		if err == nil {
			s.rooms.opened[r.Name] = true
			s.site.assets.forget()
		}
		return err
	})
}

// CloseRoom closes a room with all its copies, or one copy. Its players are told, and their scores count as if they had left.
func (s *Server) CloseRoom(name string) error {
	s.rooms.changing.Lock()
	defer s.rooms.changing.Unlock()
	if err := s.hub.CloseRoom(name); err != nil {
		return fmt.Errorf("close a room: %w", err)
	}
	s.rooms.mu.Lock()
	defer s.rooms.mu.Unlock()
	delete(s.rooms.opened, name)
	s.rooms.all = slices.DeleteFunc(s.rooms.all, func(r Room) bool { return r.Name == name })
	return nil
}

// Rooms returns the rooms of the Config and of OpenRoom that are not closed, in that order.
func (s *Server) Rooms() []Room {
	s.rooms.mu.RLock()
	defer s.rooms.mu.RUnlock()
	return slices.Clone(s.rooms.all)
}

// RoomStatus describes one of the Rooms, with all its copies counted in.
type RoomStatus struct {
	Name, Game, Mode string
	// Open counts the room and its copies, and Seats is how many each has.
	Open, Seats int
	// Alive counts the People who are in play.
	People, Bots, Alive int
	Paused              bool
	// Tick is the mean time of a tick in the last second, and Load the share of one core that they took.
	Tick time.Duration
	Load float64
}

// Status describes the Rooms. It waits for none of them.
func (s *Server) Status() (all []RoomStatus) {
	for _, r := range s.hub.Status(1) {
		ticks := room.Sum(r.History)
		all = append(all, RoomStatus{
			Name: r.Name, Game: r.Game, Mode: r.Mode, Open: r.Rooms, Seats: r.Seats, People: r.People, Bots: r.Bots, Alive: r.Alive, Paused: r.Paused,
			Tick: time.Duration(ticks.MeanMs() * float64(time.Millisecond)), Load: ticks.TotalMs / 1000,
		})
	}
	return all
}

func (r Room) config() room.Config {
	return room.Config{Name: r.Name, Game: r.Game, Mode: r.Mode, Values: r.Settings, Listing: room.Listing{Title: r.Title, Password: r.Password, Unlisted: r.Unlisted}}
}

func roomConfigs(rooms []Room) (configs []room.Config) {
	for _, r := range rooms {
		configs = append(configs, r.config())
	}
	return configs
}

// A count in the pattern would compile to megabytes.
const maxEndpointLength = 100

var endpointPattern = regexp.MustCompile(`^[\pL\pN_.~/-]*$`)

// roomList holds the operator's rooms, to find them by port and path.
type roomList struct {
	// changing is held throughout a change, and mu only for the write, so that no join waits for a room to be built.
	changing sync.Mutex
	// opened has the names of OpenRoom's rooms, under changing.
	opened map[string]bool
	mu     sync.RWMutex
	all    []Room
}

// add checks a room, and lists it if open succeeds.
func (l *roomList) add(r Room, open func() error) error {
	if r.Endpoint = strings.Trim(r.Endpoint, "/"); !endpointPattern.MatchString(r.Endpoint) || utf8.RuneCountInString(r.Endpoint) > maxEndpointLength {
		return fmt.Errorf("room %q: the endpoint %.100q must be a path of up to 100 letters, digits, dots, dashes and underscores", r.Name, r.Endpoint)
	}
	if err := console.CheckGame(r.Game); err != nil {
		return err
	}
	l.changing.Lock()
	defer l.changing.Unlock()
	if twin := l.find(func(other *Room) bool { return other.Port == r.Port && other.Endpoint == r.Endpoint }); twin != "" && r.Endpoint != "" {
		return fmt.Errorf("rooms %q and %q have the same port and the same endpoint, %q", twin, r.Name, r.Endpoint)
	}
	if err := open(); err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.all = append(l.all, r)
	return nil
}

// find returns the name of the first room that matches, if any does. The caller holds mu or changing.
func (l *roomList) find(matches func(*Room) bool) string {
	for i := range l.all {
		if matches(&l.all[i]) {
			return l.all[i].Name
		}
	}
	return ""
}

// at returns the room that a request dialled. It falls back on the path alone, since a proxy may have changed the port.
func (l *roomList) at(request *http.Request) string {
	l.mu.RLock()
	defer l.mu.RUnlock()
	port, path := LocalPort(request), strings.Trim(request.URL.Path, "/")
	exact := l.find(func(r *Room) bool { return r.Port == port && r.Endpoint == path })
	if path == "" || path == "ws" {
		return cmp.Or(exact, l.find(func(r *Room) bool { return r.Port == port }))
	}
	return cmp.Or(exact, l.find(func(r *Room) bool { return r.Endpoint == path }), path)
}

// client returns the browser files of a game that has a room, or nil.
func (l *roomList) client(game string) fs.FS {
	l.mu.RLock()
	defer l.mu.RUnlock()
	for i := range l.all {
		if def := &l.all[i].Game; def.Name == game && def.Client != nil {
			return def.Client
		}
	}
	return nil
}

// LocalPort returns the port on which a request arrived, to compare with Room.Port, or 0.
func LocalPort(r *http.Request) int {
	if address, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr); ok {
		return address.Port
	}
	return 0
}
