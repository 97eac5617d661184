package fleet

import (
	"strings"

	"github.com/morula-engine/morula/net/internal/control"
)

// offer is a room as a placement sees it.
type offer struct {
	// info is nil for the waiting room.
	info *control.RoomInfo
	// name is the server's own for it, and like is the operator's room that it copies, or is.
	name, like, game string
	// players counts those who were sent there too.
	players, seats uint32
	phase          control.Phase
}

func (o *offer) open() bool { return o.players < o.seats && o.phase != control.Phase_PHASE_IN_GAME }

func (v *server) listOffers() {
	v.rooms = v.rooms[:0]
	if v.directory == nil {
		return
	}
	for _, info := range v.directory.GetRooms() {
		name, _ := split(info.GetName())
		like, _ := original(name)
		v.rooms = append(v.rooms, offer{info, name, like, info.GetGame(), info.GetPlayers(), info.GetSeats(), info.GetPhase()})
	}
	v.rooms = append(v.rooms, offer{players: v.Waiting, seats: v.WaitingSeats, phase: control.Phase_PHASE_WAITING_FOR_PLAYERS})
}

// original returns the operator's room that a room copies. A public copy is numbered, as in ffa~2.
func original(name string) (like string, public bool) {
	like, suffix, _ := strings.Cut(name, "~")
	return like, strings.Trim(suffix, "0123456789") == ""
}

func noServer() *control.Problem {
	return control.Problemf(control.Reason_REASON_NO_SERVER, "no game server can take a player just now")
}

// findSeat says where a held seat is. A draining server still has those of its matches.
func (s *servers) findSeat(token string) (*control.Placement, *control.Problem) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, id := split(token)
	if v := s.usable(id); v != nil {
		return &control.Placement{Url: v.Socket}, nil
	}
	return nil, control.Problemf(control.Reason_REASON_BAD_TOKEN, "the seat's server has gone")
}

// choose returns a server, and the destination to ask it for.
func (s *servers) choose(hello *control.Hello, region string) (status, *control.Hello, *control.Problem) {
	s.mu.Lock()
	defer s.mu.Unlock()
	w := wish{region: region}
	switch to := hello.GetDestination().(type) {
	case *control.Hello_Room:
		return s.chooseRoom(to.Room, w)
	case *control.Hello_QuickMatch:
		w.kind, w.name = anyOfGame, to.QuickMatch
	case *control.Hello_Create:
		name, _ := split(to.Create.GetLike())
		like, _ := original(name)
		w.kind, w.name = newLike, like
		hello = &control.Hello{Destination: &control.Hello_Create{Create: &control.NewLobby{Like: like, Title: to.Create.GetTitle(), Private: to.Create.GetPrivate()}}}
	case *control.Hello_WaitingRoom:
		w.kind = waitingRoom
	default:
		return s.chooseRoom("", w)
	}
	chosen, problem := s.best(w)
	return chosen, hello, problem
}

// chooseRoom goes to the very room that is named, if its server can take a player. Otherwise any like it will do, unless it is private.
func (s *servers) chooseRoom(asked string, w wish) (status, *control.Hello, *control.Problem) {
	toRoom := func(name string) *control.Hello { return &control.Hello{Destination: &control.Hello_Room{Room: name}} }
	name, id := split(asked)
	like, public := original(name)
	v := s.usable(id)
	switch {
	case v != nil && v.takesPlayers() && v.Players < v.Capacity:
		v.sent++
		return v.status, toRoom(name), nil
	case !public && v != nil && v.takesPlayers():
		return status{}, nil, control.Problemf(control.Reason_REASON_FULL, "that room's server is full")
	case !public:
		return status{}, nil, control.Problemf(control.Reason_REASON_NO_SUCH_ROOM, "the room %.64q has closed", like)
	case asked == "":
		w.kind = firstRoom
	default:
		w.kind, w.name = anyLike, like
	}
	chosen, problem := s.best(w)
	return chosen, toRoom(like), problem
}
