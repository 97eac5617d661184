package room

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/internal/crew"
	"github.com/morula-engine/morula/net/internal/wire"
)

// Stage is a world, with the threads and encoders that show it to viewers.
type Stage struct {
	World *core.World
	Spec  core.Spec

	crew    *crew.Crew
	frame   *wire.Frame
	boards  Boards
	updates []*Update // One for each worker.

	viewers, perTask int
	show             func(viewer int, u *Update)
	task             func(worker, task int)
}

// NewStage starts a world. Close it after use.
func NewStage(def core.Definition, values core.Values, seed uint64, threads int) *Stage {
	s := &Stage{crew: crew.New(threads)}
	defer func() {
		if s.task == nil { // The game panicked.
			s.Close()
		}
	}()
	s.World = core.NewWorld(def, values, seed, s.crew)
	s.Spec = s.World.Game().Spec()
	s.frame = wire.NewFrame(s.Spec, s.crew)
	for range s.crew.Workers() {
		view := core.View{Own: make([]byte, 0, core.MaxOwnBytes)}
		s.updates = append(s.updates, &Update{Stage: s, Boards: &s.boards, encoder: wire.NewEncoder(s.Spec), view: view})
	}
	s.task = s.showRun
	return s
}

// Close ends the stage's threads.
func (s *Stage) Close() { s.crew.Close() }

// Capture has the game show itself as of timeMs, and returns how many entities move.
func (s *Stage) Capture(timeMs int64) int {
	s.World.Game().Show()
	s.frame.Capture(s.World.Scene(), timeMs)
	for _, u := range s.updates {
		u.encoder.Fit(s.frame)
	}
	return len(s.World.Scene().Moving.ID)
}

// Broadcast follows each Capture. It calls show for each viewer from 0 to
// viewers-1, on several threads if there are many, and then clears the scene.
// It is for show to fill in the update's Player and Ack.
func (s *Stage) Broadcast(viewers int, show func(viewer int, u *Update)) {
	s.viewers, s.show, s.perTask = viewers, show, viewersPerTask
	if viewers < viewersForThreads {
		s.perTask = viewersForThreads
	}
	s.crew.Run((viewers+s.perTask-1)/s.perTask, s.task)
	s.World.Scene().Clear()
	s.reserveScene()
}

// A scene has room for a meal, and for a fixed entity's change, for every so many entities that can move.
const entitiesPerMeal, entitiesPerFixedChange = 4, 16

// reserveScene grows the emptied scene in the frame's few large steps. Left to append, it would allocate at every new peak.
func (s *Stage) reserveScene() {
	scene, n := s.World.Scene(), s.frame.Room()
	m := &scene.Moving
	m.ID, m.Kind, m.Owner, m.Extra = withRoom(m.ID, n), withRoom(m.Kind, n), withRoom(m.Owner, n), withRoom(m.Extra, n)
	m.X, m.Y, m.Size = withRoom(m.X, n), withRoom(m.Y, n), withRoom(m.Size, n)
	scene.Eaten, scene.Fixed = withRoom(scene.Eaten, n/entitiesPerMeal), withRoom(scene.Fixed, n/entitiesPerFixedChange)
	scene.Events = withRoom(scene.Events, min(n, s.Spec.Seats))
}

// withRoom is slices.Grow for an empty slice, but does not touch the memory that it reserves.
func withRoom[T any](empty []T, n int) []T {
	if n > cap(empty) {
		return make([]T, 0, n)
	}
	return empty
}

func (s *Stage) showRun(worker, task int) {
	for viewer := task * s.perTask; viewer < min((task+1)*s.perTask, s.viewers); viewer++ {
		s.show(viewer, s.updates[worker])
	}
}
