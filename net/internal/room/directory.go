package room

import (
	"slices"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/control"
)

// ClientPath is the folder, relative to the page, from which a game's client must be served.
func ClientPath(game core.Definition) string { return "games/" + game.Name + "/" }

// Directory lists the games and the public rooms, with live counts.
func (h *Hub) Directory() *control.Directory {
	h.mu.Lock()
	rooms := h.find(func(r *Room) bool { return r.plan.hasGame() })
	h.mu.Unlock()
	directory := &control.Directory{Version: control.Version}
	var open, closed []*control.RoomInfo
	for _, r := range rooms {
		info := r.info()
		i := slices.IndexFunc(directory.Games, func(game *control.GameInfo) bool { return game.GetName() == info.GetGame() })
		if i < 0 {
			i = len(directory.Games)
			directory.Games = append(directory.Games, &control.GameInfo{Name: info.GetGame(), Client: info.GetClient(), Match: r.lobby != nil})
		}
		directory.Games[i].Players += info.GetPlayers()
		switch {
		case r.private:
		case r.permanent:
			directory.Rooms = append(directory.Rooms, info)
		case r.seemsOpen():
			open = append(open, info)
		default:
			closed = append(closed, info)
		}
	}
	copies := slices.Concat(open, closed)
	directory.Rooms = append(directory.Rooms, copies[:min(len(copies), maxListedCopies)]...)
	return directory
}

// seemsOpen reports whether the room had a seat to give a moment ago.
func (r *Room) seemsOpen() bool {
	return int(r.occupied.Load()) < r.plan.rules().seats && control.Phase(r.phase.Load()) != inGame && !r.watchdog.isStuck()
}

// info may be called from any goroutine.
func (r *Room) info() *control.RoomInfo {
	info := &control.RoomInfo{
		Name: r.name, Title: r.title, Game: r.plan.Game.Name, Mode: r.plan.Mode, Private: r.private, Permanent: r.permanent,
		Players: uint32(r.occupied.Load()), Seats: uint32(r.plan.rules().seats), Phase: control.Phase(r.phase.Load()),
	}
	if r.plan.Game.Client != nil {
		info.Client = ClientPath(r.plan.Game) + "game.js"
	}
	return info
}

// listing is the directory as the waiting room last showed it.
type listing struct {
	edition uint64
	other   *control.Directory
	at      time.Duration
}

func (r *Room) newListing() *control.ServerMessage {
	directory := r.hub.otherListing()
	if directory == nil {
		directory = r.hub.Directory()
	}
	return &control.ServerMessage{Body: &control.ServerMessage_Directory{Directory: directory}}
}

func (h *Hub) otherListing() *control.Directory {
	if h.options.Listing == nil {
		return nil
	}
	return h.options.Listing()
}

// WaitingRoom describes the waiting room.
func (h *Hub) WaitingRoom() *control.RoomInfo { return h.waiting.info() }

// listRooms tells the waiting room of a change to the directory.
func (r *Room) listRooms(now time.Duration) {
	if r.plan.hasGame() {
		return
	}
	edition, other := r.hub.edition.Load(), r.hub.otherListing()
	if (edition != r.listing.edition || other != r.listing.other) && now-r.listing.at >= directoryEvery {
		r.listing = listing{edition, other, now}
		r.tellAll(r.newListing())
	}
}
