package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/saves"
	"github.com/morula-engine/morula/net/store"
)

// docs/fleet.md lists these too.
const (
	// maxGiving rooms move at once.
	maxGiving = 16
	// claimPatience is how long players wait to hear who has their room, before they are told to keep trying.
	claimPatience = 5 * time.Second
	claimRetry    = 100 * time.Millisecond
)

// moveID keeps what another server sends from naming any other file.
var moveID = regexp.MustCompile(`^[0-9A-Za-z]{1,64}$`)

// moves is a server's part in moving rooms. Mover describes the protocol.
type moves struct {
	Mover
	server *Server
	folder *saves.Folder
	// life ends when the server stops. Whoever gives or takes holds busy for reading, and checks life first.
	life     context.Context
	busy     sync.RWMutex
	settling sync.WaitGroup
	// elsewhere has the goodbye for each seat, by its SeatHash, whose room is held or has moved.
	elsewhere sync.Map
}

// start takes rooms, and settles the moves that an earlier run left open, until stop is called.
func (m *moves) start(folder *saves.Folder) (stop func()) {
	var end context.CancelFunc
	m.folder = folder
	m.life, end = context.WithCancel(context.Background())
	for _, held := range folder.HeldRooms() {
		path := folder.HeldPath(held)
		if snapshot, err := readRoom(path); err != nil {
			folder.SetAside(path, err)
		} else {
			m.settleLater(held, describe(snapshot, nil))
		}
	}
	m.Receive(m.take)
	return func() {
		end()
		m.awaitIdle()
		m.settling.Wait()
	}
}

func (m *moves) awaitIdle() {
	m.busy.Lock()
	defer m.busy.Unlock()
}

func readRoom(path string) (*room.Snapshot, error) {
	data, err := saves.Read(path)
	if err != nil {
		return nil, err
	}
	return saves.DecodeRoom(data)
}

func describe(s *room.Snapshot, data []byte) MovingRoom {
	moving := MovingRoom{Name: s.Name, Like: s.Template, Game: s.Game, Mode: s.Mode, Private: s.Private, Save: data}
	for _, seat := range s.Seats {
		moving.Seats, moving.Lives = append(moving.Seats, shortSeatHash(seat.Hash)), append(moving.Lives, seat.Life)
	}
	return moving
}

// giveAll moves every room that has people and can be saved. The server has stopped admitting.
func (m *moves) giveAll(ctx context.Context) {
	m.awaitIdle() // A room that is arriving moves on with the rest.
	m.busy.RLock()
	defer m.busy.RUnlock()
	s := m.server
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(m.life, cancel)()
	if m.life.Err() != nil || s.store.Ready() != nil || !m.CanMove(ctx) {
		return
	}
	suspending, stop := context.WithTimeout(ctx, suspendTimeout)
	defer stop()
	saved := s.suspendRooms(suspending)
	// The scores so far count here, in case the room never runs again. The taker is told, and adds only what is new.
	for _, each := range saved {
		for _, outcome := range each.Snapshot.Outcomes() {
			s.saveResult(outcome, resultOf(outcome))
		}
		s.saver.Queue(each.Room.Name, each.Snapshot)
	}
	s.store.Flush()
	_ = s.saver.Flush() // It has been logged. From here on, a room that does not move is kept as it stopped.
	var giving errgroup.Group
	giving.SetLimit(maxGiving)
	for _, each := range saved {
		giving.Go(func() error {
			each.Room.End(m.give(ctx, each))
			return nil
		})
	}
	_ = giving.Wait() // Nothing returns an error.
}

// give offers a room to one server after another, and returns its players' goodbye.
func (m *moves) give(ctx context.Context, saved savedRoom) *control.Problem {
	s, moving := m.server, describe(saved.Snapshot, saved.data)
	log := s.log.With("room", moving.Like, "players", len(moving.Seats))
	for err := s.store.Ready(); ; { // A store that is behind cannot say which lives it will count.
		var move Move
		if err == nil {
			move, err = m.Offer(ctx, moving)
		}
		if err != nil {
			log.Warn("a room stays here, saved for the next start", "cause", err)
			return restarting()
		}
		held := saves.Held{Move: move.ID, Side: string(Giver)}
		claim := Claim{Owner: Taker, URL: move.URL}
		if err = m.hold(held, moving.Name, moving.Save); err != nil {
			claim.Owner = Giver // The taker has not been told, and never will be.
		} else if declined := m.Invite(ctx, move); declined != nil {
			log.Info("a server has not confirmed that it took a room", "cause", declined)
			patience, cancel := context.WithTimeout(m.life, claimPatience)
			claim = m.awaitClaim(patience, held)
			cancel()
		}
		switch claim.Owner {
		case Giver:
			if failed := m.takeBack(held, moving.Name); failed != nil {
				log.Error("a room stays held until the next start", "error", failed)
				return restarting()
			}
			err = cmp.Or(err, ctx.Err())
		case "":
			log.Warn("the cluster cannot say who has a room, so it is held until it can")
			m.settleLater(held, moving)
			return restarting()
		default:
			return m.settle(held, moving, claim)
		}
	}
}

func (m *moves) hold(held saves.Held, name string, data []byte) error {
	if err := m.server.saver.Exclusive(func() error { return m.folder.Hold(held, name, data) }); err != nil {
		return err
	}
	return m.folder.SyncHeld(held)
}

// takeBack makes a held room the ordinary save of a room that is still suspended here.
func (m *moves) takeBack(held saves.Held, name string) error {
	if err := os.Rename(m.folder.HeldPath(held), m.folder.Path(name)); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

// take answers an invitation.
func (m *moves) take(ctx context.Context, id string, moving MovingRoom) error {
	m.busy.RLock()
	defer m.busy.RUnlock()
	if why := m.server.notReady(); why != "" || m.life.Err() != nil {
		return fmt.Errorf("it is not ready: %s", cmp.Or(why, "stopping"))
	}
	if !moveID.MatchString(id) {
		return fmt.Errorf("%.80q is no id of a move", id)
	}
	snapshot, err := saves.DecodeRoom(moving.Save)
	if err == nil {
		err = m.server.hub.CanRestore(snapshot)
	}
	if err != nil {
		return err
	}
	held := saves.Held{Move: id, Side: string(Taker)}
	if err := m.hold(held, "", moving.Save); err != nil {
		_ = os.Remove(m.folder.HeldPath(held)) // If it stays, the next start finds that the giver has the claim.
		return err
	}
	claim, err := m.Claim(ctx, id, Taker)
	if err != nil {
		m.settleLater(held, moving)
		return err
	}
	if _ = m.settle(held, moving, claim); claim.Owner != Taker {
		return errors.New("the offer has been withdrawn")
	}
	return nil
}

// awaitClaim returns a claim with no owner if ctx ends first.
func (m *moves) awaitClaim(ctx context.Context, held saves.Held) Claim {
	for {
		if claim, err := m.Claim(ctx, held.Move, Side(held.Side)); err == nil {
			return claim
		}
		select {
		case <-ctx.Done():
			return Claim{}
		case <-time.After(claimRetry):
		}
	}
}

// settleLater settles a move when the cluster answers, and until then tells its players to keep trying.
// If the server stops first, the room stays held for the next start.
func (m *moves) settleLater(held saves.Held, moving MovingRoom) {
	m.answerSeats(moving, restarting())
	m.settling.Go(func() {
		if claim := m.awaitClaim(m.life, held); claim.Owner != "" {
			_ = m.settle(held, moving, claim) // Nobody is connected to be told.
		}
	})
}

// settle restores a held room if this server has its claim, and otherwise lets go of it. It returns the goodbye for its seats, if any.
func (m *moves) settle(held saves.Held, moving MovingRoom, claim Claim) (goodbye *control.Problem) {
	s, path := m.server, m.folder.HeldPath(held)
	switch claim.Owner {
	case Side(held.Side):
		// No checkpoint is written until the held file has become the room's own, so there is always just one.
		_ = s.saver.Exclusive(func() error {
			if snapshot, err := readRoom(path); err != nil {
				m.folder.SetAside(path, err)
			} else {
				s.restoreFile(m.folder, path, snapshot)
			}
			return nil
		})
		s.log.Info("took a moving room", "room", moving.Like, "players", len(moving.Seats))
	case Nobody:
		m.folder.SetAside(path, errors.New("the cluster has lost the record of its move, and it may be running on another server"))
		goodbye = room.Stopping()
	default:
		_ = os.Remove(path) // If it stays, the next start asks again.
		if claim.Owner == Taker {
			s.log.Info("a room has moved", "room", moving.Like, "players", len(moving.Seats), "to", claim.URL)
			goodbye = &control.Problem{Reason: control.Reason_REASON_SHUTDOWN, Text: "the room has moved to another server", Resumable: true, Url: claim.URL}
		}
	}
	m.answerSeats(moving, goodbye)
	return goodbye
}

// answerSeats sets the answer to a resume of each of a room's seats. With nil, the rooms here answer.
func (m *moves) answerSeats(moving MovingRoom, goodbye *control.Problem) {
	for _, seat := range moving.Seats {
		if goodbye == nil {
			m.elsewhere.Delete(seat)
		} else {
			m.elsewhere.Store(seat, goodbye)
		}
	}
}

// movingGuests is a cluster whose Admit also answers the resumes of seats that are held or have moved.
type movingGuests struct {
	Cluster
	moves *moves
}

func (g movingGuests) Admit(hello *control.Hello) (store.GuestIdentity, *control.Problem) {
	guest, problem := g.Cluster.Admit(hello)
	if token := hello.GetResume(); problem == nil && token != "" {
		if goodbye, found := g.moves.elsewhere.Load(SeatHash(token)); found {
			return guest, goodbye.(*control.Problem)
		}
	}
	return guest, problem
}
