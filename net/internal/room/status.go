package room

import "slices"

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
	History []Second `json:"history"`
}

// Status describes the operator's rooms, with up to so many seconds of history. It waits for none of them.
func (h *Hub) Status(seconds int) []Status {
	all, of := make([]Status, len(h.plans)), make(map[*plan]*Status, len(h.plans))
	for i, p := range h.plans {
		all[i] = Status{Name: p.Name, Game: p.Game.Name, Mode: p.Mode, Seats: p.rules().seats, History: p.meters.history.last(seconds)}
		of[p] = &all[i]
	}
	for _, r := range h.living(func(r *Room) bool { return r.plan.hasGame() }) {
		s := of[r.plan]
		s.Rooms++
		s.People += int(r.occupied.Load())
		s.Bots += int(r.bots.Load())
		s.Alive += int(r.alive.Load())
		s.Paused = s.Paused || r.paused.Load()
	}
	return all
}

// Working reports whether any of the operator's rooms is open and not stuck.
func (h *Hub) Working() bool {
	return slices.ContainsFunc(h.living(func(r *Room) bool { return r.plan.hasGame() }), func(r *Room) bool { return !r.watchdog.isStuck() })
}

func (h *Hub) living(matches func(*Room) bool) []*Room {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.find(matches)
}

// countStandings publishes what the last leaderboard says of the world.
func (r *Room) countStandings() {
	var bots, alive int32
	if r.play != nil {
		for _, row := range r.play.boards.Standings {
			if row.Bot {
				bots++
			} else if row.Alive {
				alive++
			}
		}
	}
	r.bots.Store(bots)
	r.alive.Store(alive)
}
