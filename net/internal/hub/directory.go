package hub

import (
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/room"
)

// Directory lists the games and the public rooms, with live counts. It has the unlisted ones too, for a cluster: see Directory.Listed.
func (h *Hub) Directory() *control.Directory {
	rooms, directory := h.living(hasGame), &control.Directory{Version: control.Version}
	for _, r := range rooms {
		game := r.Template.Game
		i := slices.IndexFunc(directory.Games, func(listed *control.GameInfo) bool { return listed.GetName() == game.Name })
		if i < 0 {
			i = len(directory.Games)
			directory.Games = append(directory.Games, &control.GameInfo{Name: game.Name, Client: r.Info().GetClient(), Match: game.Match != nil, Modes: r.Template.Modes()})
		}
		directory.Games[i].Players += uint32(r.Occupied())
	}
	var open, closed []*control.RoomInfo
	for _, r := range publicAmong(rooms) {
		switch {
		case r.Permanent:
			directory.Rooms = append(directory.Rooms, r.Info())
		case r.HasSeat():
			open = append(open, r.Info())
		default:
			closed = append(closed, r.Info())
		}
	}
	copies := slices.Concat(open, closed)
	directory.Rooms = append(directory.Rooms, copies[:min(len(copies), maxListedCopies)]...)
	return directory
}

// publicAmong returns the rooms that the list and quick match may offer: none that is private,
// and only the oldest few of those that one address has made.
func publicAmong(rooms []*room.Room) (public []*room.Room) {
	shares := map[netip.Prefix]int{}
	for _, r := range rooms {
		if r.Private {
			continue
		}
		if r.Maker.IsValid() {
			if shares[r.Maker]++; shares[r.Maker] > maxListedPerAddress {
				continue
			}
		}
		public = append(public, r)
	}
	return public
}

// Parties returns, by control.PartyHash, when each party's latest member joined.
func (h *Hub) Parties() map[string]time.Time { return h.shared.Parties() }

// WaitingRoom describes the waiting room.
func (h *Hub) WaitingRoom() *control.RoomInfo { return h.waiting.Info() }

// listing is the directory as the waiting room was last given it.
type listing struct {
	mu      sync.Mutex
	edition uint64
	other   *control.Directory
	message *room.Message
}

// listingMessage returns the same message until the directory changes.
func (h *Hub) listingMessage() *room.Message {
	l := &h.listing
	l.mu.Lock()
	defer l.mu.Unlock()
	var other *control.Directory
	if h.options.Listing != nil {
		other = h.options.Listing()
	}
	if edition := h.shared.Edition.Load(); l.message == nil || edition != l.edition || other != l.other {
		l.edition, l.other = edition, other
		if other == nil {
			other = h.Directory()
		}
		l.message = &room.Message{Body: &control.ServerMessage{Body: &control.ServerMessage_Directory{Directory: other.Listed()}}}
	}
	return l.message
}
