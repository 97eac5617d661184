package fleet

import (
	"bytes"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/morula-engine/morula/net/control"
)

// servers is a gateway's list of game servers, built from their heartbeats.
type servers struct {
	log *slog.Logger

	mu  sync.Mutex
	all []*listedServer // In order of id.
	// pulseAt is when the last pulse came back, and interrupted says that the connection has broken since.
	pulseAt     time.Time
	interrupted bool

	listed   *control.Directory
	listedAt time.Time
	rankings map[request]*ranking
	rankedAt time.Time
}

type listedServer struct {
	id     string
	entry  []byte
	seenAt time.Time
	status
	// directory is nil for a server that this release cannot use.
	directory *control.Directory
	// sent counts the players who were placed here since it was last heard, whom its status does not show.
	sent  int
	rooms []offer
	// probed is what the last probe found. A heartbeat resets it.
	probed health
}

func (s *servers) index(id string) (int, bool) {
	return slices.BinarySearchFunc(s.all, id, func(other *listedServer, id string) int { return strings.Compare(other.id, id) })
}

// usable returns the server with an id, or nil.
func (s *servers) usable(id string) *listedServer {
	if i, found := s.index(id); found && s.all[i].directory != nil && s.all[i].probed != down {
		return s.all[i]
	}
	return nil
}

func (v *listedServer) takesPlayers() bool {
	return v.directory != nil && !v.Draining && v.probed == ready
}

func (s *servers) update(id string, entry []byte, at time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i, known := s.index(id)
	if !known {
		s.all = slices.Insert(s.all, i, &listedServer{id: id})
	}
	v := s.all[i]
	if wasUsable := v.directory != nil; !known || !bytes.Equal(v.entry, entry) {
		if err := v.read(entry); err != nil && (wasUsable || !known) {
			s.log.Warn("ignoring a server", "id", id, "cause", err)
		} else if err == nil && !wasUsable {
			s.rankings, s.listed = nil, nil
			s.log.Info("a server joined", "id", id, "socket", v.Socket, "region", v.Region)
		}
	}
	v.seenAt, v.sent, v.probed = at, 0, ready
	v.listOffers()
}

func (v *listedServer) read(entry []byte) (err error) {
	v.entry, v.directory = entry, nil
	if v.status, err = unpack[status](entry); err != nil {
		return err
	}
	directory := new(control.Directory)
	if err := proto.Unmarshal(v.Directory, directory); err != nil {
		return err
	}
	if directory.GetVersion() != control.Version {
		return fmt.Errorf("it speaks version %d, and this gateway's client version %d", directory.GetVersion(), control.Version)
	}
	v.directory = directory
	return nil
}

func (s *servers) remove(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i, found := s.index(id); found {
		s.all, s.rankings, s.listed = slices.Delete(s.all, i, i+1), nil, nil
		s.log.Info("a server left", "id", id)
	}
}

func (s *servers) reconnected() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.interrupted = !s.pulseAt.IsZero()
}

// expire drops the servers that have been silent. Silence while NATS was away does not count.
func (s *servers) expire(now time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	outage := s.interrupted || !s.pulseAt.IsZero() && now.Sub(s.pulseAt).Abs() > outageAfter
	s.pulseAt, s.interrupted = now, false
	s.all = slices.DeleteFunc(s.all, func(v *listedServer) bool {
		if outage {
			v.seenAt = now
		}
		silent := now.Sub(v.seenAt) > serverExpiry
		if silent {
			s.rankings, s.listed = nil, nil
			s.log.Warn("a server fell silent", "id", v.id, "socket", v.Socket, "players", v.Players)
		}
		return silent
	})
}

func (s *servers) count() (n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, v := range s.all {
		if v.takesPlayers() {
			n++
		}
	}
	return n
}

func (s *servers) page(number int) *control.Directory {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.listed == nil || time.Since(s.listedAt) > listingAge {
		s.listed, s.listedAt = s.list(), time.Now()
	}
	rooms := s.listed.GetRooms()
	rooms = rooms[min(len(rooms), min(number-1, len(rooms))*roomsPerPage):]
	return &control.Directory{Version: control.Version, Games: s.listed.GetGames(), Rooms: rooms[:min(len(rooms), roomsPerPage)]}
}

// list puts first one of each of the operators' rooms in each region, then the
// rooms where people wait for company, then the rest. So the first page is enough to play by.
func (s *servers) list() *control.Directory {
	listed := new(control.Directory)
	games, seen := map[string]*control.GameInfo{}, map[[2]string]bool{}
	var joinable, rest []*control.RoomInfo
	for _, v := range s.all {
		for _, game := range v.directory.GetGames() {
			if games[game.GetName()] == nil {
				games[game.GetName()] = &control.GameInfo{Name: game.GetName(), Client: game.GetClient(), Match: game.GetMatch(), Modes: game.GetModes()}
				listed.Games = append(listed.Games, games[game.GetName()])
			}
			games[game.GetName()].Players += game.GetPlayers()
		}
		for _, o := range v.rooms {
			switch kind := [2]string{o.name, v.Region}; {
			case o.info == nil || o.info.GetUnlisted() || !v.takesPlayers():
			case o.info.GetPermanent() && !seen[kind]:
				seen[kind], listed.Rooms = true, append(listed.Rooms, o.info)
			case o.info.GetPlayers() > 0 && o.open():
				joinable = append(joinable, o.info)
			default:
				rest = append(rest, o.info)
			}
		}
	}
	listed.Rooms = slices.Concat(listed.Rooms, joinable, rest)
	return listed
}
