package hub

import (
	"slices"

	"github.com/morula-engine/morula/net/internal/room"
)

// Status describes one of the operator's rooms, with all its copies counted in.
type Status struct {
	Name string `json:"name"`
	Game string `json:"game"`
	Mode string `json:"mode"`
	// Rooms is how many are open, and Seats how many each has.
	Rooms  int `json:"rooms"`
	Seats  int `json:"seats"`
	People int `json:"people"`
	Bots   int `json:"bots"`
	// Alive counts the people who are in play.
	Alive  int  `json:"alive"`
	Paused bool `json:"paused"`
	// History has the last whole seconds, oldest first.
	History []room.Second `json:"history"`
}

// Status describes the operator's rooms, with up to so many seconds of history. It waits for none of them.
func (h *Hub) Status(seconds int) []Status {
	templates := h.allTemplates()
	all, of := make([]Status, len(templates)), make(map[*room.Template]*Status, len(templates))
	for i, t := range templates {
		all[i] = Status{Name: t.Name, Game: t.Game.Name, Mode: t.Mode, Seats: t.Rules().Seats, History: t.History(seconds)}
		of[t.Template] = &all[i]
	}
	for _, r := range h.living(func(r *room.Room) bool { return of[r.Template] != nil }) {
		s := of[r.Template]
		bots, alive := r.Population()
		s.Rooms, s.People, s.Bots, s.Alive = s.Rooms+1, s.People+r.Occupied(), s.Bots+bots, s.Alive+alive
		s.Paused = s.Paused || r.Paused()
	}
	return all
}

// Working reports whether any room with a game is open and not stuck.
func (h *Hub) Working() bool {
	return slices.ContainsFunc(h.living(hasGame), func(r *room.Room) bool { return !r.Stuck() })
}
