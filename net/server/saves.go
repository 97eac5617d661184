package server

import (
	"bytes"
	"context"
	"errors"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/hub"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/saves"
)

// suspendTimeout is how long a stopping server waits for a room. One that is stuck keeps its last checkpoint.
const suspendTimeout = 2 * time.Second

// resultsWait is how long a save waits for the results before it to be stored. A database that is locked must not stop rooms being saved.
const resultsWait = 300 * time.Millisecond

// boundedWait returns a function that waits for wait, but no longer than limit, and reports whether it ended. One goroutine at a time may call it.
func boundedWait(wait func(), limit time.Duration) func() bool {
	free := make(chan struct{}, 1)
	free <- struct{}{}
	return func() bool {
		timeout := time.After(limit)
		select {
		case <-free: // An earlier call may still be waiting.
		case <-timeout:
			return false
		}
		done := make(chan struct{})
		go func() {
			wait()
			free <- struct{}{}
			close(done)
		}()
		select {
		case <-done:
			return true
		case <-timeout:
			return false
		}
	}
}

func (s *Server) holdPlace(who room.Identity) (release func()) {
	release, _ = s.site.Gate.TakePlayer(who.Address, true) // A seat is restored even if the limits are lower now.
	return release
}

// restarting is the goodbye of a server that saves its rooms.
func restarting() *control.Problem {
	return &control.Problem{Reason: control.Reason_REASON_SHUTDOWN, Text: "the server is restarting", Resumable: true}
}

// startRooms opens the rooms, with what SaveDir holds of them. It returns the way to close them, which saves them again.
func (s *Server) startRooms(ctx context.Context) (stop func(), _ error) {
	if s.saver == nil {
		s.hub.Start()
		return s.hub.Close, nil
	}
	folder, err := saves.Open(ctx, s.saveDir, s.log)
	if err != nil {
		return nil, err
	}
	overrides := folder.ReadOverrides()
	if err := s.hub.ApplyOverrides(overrides); err != nil {
		s.log.Warn("some changed settings are not restored", "error", err)
	}
	s.saver.Use(folder, overrides)
	s.hub.Start()
	s.restoreFiles(folder)
	stopWriting := s.saver.Start()
	stopMoving := func() {}
	if s.moves != nil {
		stopMoving = s.moves.start(folder)
	}
	return func() {
		stopMoving()
		stopWriting()
		s.saveForRestart()
		_ = s.saver.Flush() // It has been logged.
		if err := folder.Close(); err != nil {
			s.log.Error("the saved rooms were not unlocked", "error", err)
		}
		s.hub.Close()
	}, nil
}

// restoreFiles restores several rooms at once, since players are waiting.
func (s *Server) restoreFiles(folder *saves.Folder) {
	began, snapshots := time.Now(), map[string]*room.Snapshot{}
	for _, path := range folder.RoomFiles() {
		snapshot, err := readRoom(path)
		if err != nil {
			folder.SetAside(path, err)
			continue
		}
		s.hub.KeepNumbers(snapshot)
		snapshots[path] = snapshot
	}
	var restoring sync.WaitGroup
	turns := make(chan struct{}, runtime.GOMAXPROCS(0))
	for path, snapshot := range snapshots {
		turns <- struct{}{}
		restoring.Go(func() {
			s.restoreFile(folder, path, snapshot)
			<-turns
		})
	}
	if restoring.Wait(); len(snapshots) > 0 {
		s.log.Info("restored the saved rooms", "rooms", len(snapshots), "took", time.Since(began))
	}
}

func (s *Server) restoreFile(folder *saves.Folder, path string, snapshot *room.Snapshot) {
	switch name, err := s.hub.Restore(snapshot); {
	case errors.Is(err, room.ErrWorldLost):
		folder.SetAside(path, err)
	case err != nil: // The config has lost the room, which closes it as a reload would.
		s.log.Warn("a saved room is closed, and its scores count as they stood", "room", snapshot.Template, "cause", err)
		for _, outcome := range snapshot.Outcomes() {
			s.report(outcome)
		}
		s.store.Flush()
		_ = os.Remove(path) // If it stays, its lives still count once.
	case folder.Path(name) != path: // It has been copied or renamed, and must not be restored twice.
		_ = os.Rename(path, folder.Path(name))
	}
}

func (s *Server) saveForRestart() {
	ctx, cancel := context.WithTimeout(context.Background(), suspendTimeout)
	defer cancel()
	suspended, err := s.hub.Suspend(ctx, func(room.Operator) bool { return true })
	if err != nil {
		s.log.Error("a room goes back to its last save", "error", err)
	}
	for _, each := range suspended {
		s.keepRoom(each)
	}
}

// keepRoom leaves a suspended room in SaveDir for the next start. Its scores are stored as they stand, in case there is none.
func (s *Server) keepRoom(suspended hub.Suspended) {
	for _, outcome := range suspended.Snapshot.Outcomes() {
		s.saveResult(outcome, resultOf(outcome))
	}
	if s.saver == nil {
		suspended.Room.End(room.Stopping())
		return
	}
	s.saver.Queue(suspended.Room.Name, suspended.Snapshot)
	suspended.Room.End(restarting())
}

// savedRoom is a suspended room, with the bytes of its file. Its people wait until keepRoom or Room.End is called.
type savedRoom struct {
	hub.Suspended
	data []byte
}

// suspendRooms stops each room that has a game and people, or is private, unless its world cannot be saved.
func (s *Server) suspendRooms(ctx context.Context) (saved []savedRoom) {
	suspended, err := s.hub.Suspend(ctx, func(o room.Operator) bool {
		return o.Room().Template.HasGame() && (o.Room().Occupied() > 0 || o.Room().Private) && (o.World() == nil || o.World().CanSave())
	})
	if err != nil {
		s.log.Warn("a room stays where it is", "error", err)
	}
	var encoder saves.Encoder
	for _, each := range suspended {
		if data, err := encoder.Room(each.Snapshot); err != nil {
			s.log.Error("a room could not be saved", "room", each.Snapshot.Template, "error", err)
			s.keepRoom(each)
		} else {
			saved = append(saved, savedRoom{each, bytes.Clone(data)})
		}
	}
	return saved
}
