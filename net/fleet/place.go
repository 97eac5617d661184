package fleet

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/morula-engine/morula/net/control"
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

func (v *listedServer) listOffers() {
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
	w, party := request{region: region}, control.PartyHash(hello.GetParty())
	switch to := hello.GetDestination().(type) {
	case *control.Hello_Room:
		return s.chooseRoom(to.Room, w, party)
	case *control.Hello_QuickMatch:
		w.kind, w.name = anyOfGame, to.QuickMatch
	case *control.Hello_Create:
		name, _ := split(to.Create.GetLike())
		like, _ := original(name)
		w.kind, w.name = newLike, like
		create := proto.CloneOf(to.Create)
		create.Like, hello = like, &control.Hello{Destination: &control.Hello_Create{Create: create}}
	case *control.Hello_WaitingRoom:
		w.kind = waitingRoom
	default:
		return s.chooseRoom("", w, party)
	}
	chosen, problem := s.bestFor(w, party)
	return chosen, hello, problem
}

// chooseRoom goes to the very room that is named, if its server can take a player. Otherwise any like it will do, unless it is private.
func (s *servers) chooseRoom(asked string, w request, party string) (status, *control.Hello, *control.Problem) {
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
	chosen, problem := s.bestFor(w, party)
	return chosen, toRoom(like), problem
}

// bestFor is best for a player who may be in a party. They go to the server where it last joined. For a party that
// none has reported yet, every gateway picks the same server by hashing, so friends who come at once still meet.
func (s *servers) bestFor(w request, party string) (status, *control.Problem) {
	var chosen *listedServer
	var bestRank []int64
	for i := 0; party != "" && i < len(s.all); i++ {
		c := w.evaluate(s.all[i])
		hash := sha256.Sum256([]byte(party + c.id))
		rank := []int64{c.Parties[party], 0, int64(binary.BigEndian.Uint32(hash[:]))}
		if c.near {
			rank[1] = 1
		}
		if c.eligible && slices.Compare(rank, bestRank) > 0 {
			chosen, bestRank = c.listedServer, rank
		}
	}
	if chosen == nil {
		return s.best(w)
	}
	chosen.sent++
	return chosen.status, nil
}
