// Package replicate turns a world into each viewer's state messages: it captures the
// scene once, and then queries, compares and encodes every viewer's part of it.
//
// It knows no socket and no clock, so benchmarks and training use it as rooms do.
package replicate

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/internal/kernel"
	"github.com/morula-engine/morula/internal/workerpool"
	"github.com/morula-engine/morula/net/internal/wire"
)

// ViewersForThreads is the fewest viewers for which encoding uses several threads. With fewer, waking a thread costs more than it saves.
const ViewersForThreads, viewersPerTask = 24, 4

// Replicator is a world, with the threads and encoders that show it to viewers.
type Replicator struct {
	World *core.World
	Spec  core.Spec
	// Boards holds the leaderboard and minimap. The caller refreshes them before a Broadcast.
	Boards Boards

	// Scratch lends the encoders. A host of many worlds gives them all the same, before their first Broadcast.
	Scratch *Scratch
	// Workers are the world's threads.
	Workers *workerpool.Pool

	frame   *wire.Frame
	updates []*Update // During a Broadcast, one for each worker.

	broadcasts       int
	viewers, perTask int
	show             func(viewer int, u *Update)
	task             func(worker, task int)
}

// New starts a world. Close it after use.
func New(def core.Definition, values core.Values, seed uint64, threads int) *Replicator {
	r, _ := build(threads, func(workers core.Executor) (*core.World, error) {
		return core.NewWorld(def, values, seed, workers), nil
	})
	return r
}

// Load is New for a world that was saved.
func Load(def core.Definition, values core.Values, saved []byte, threads int) (*Replicator, error) {
	return build(threads, func(workers core.Executor) (*core.World, error) { return core.LoadWorld(def, values, saved, workers) })
}

// For replicates a world that someone else has made, on one thread. Its scene must not have been cleared yet.
func For(world *core.World) *Replicator {
	r, _ := build(1, func(core.Executor) (*core.World, error) { return world, nil })
	return r
}

func build(threads int, makeWorld func(core.Executor) (*core.World, error)) (_ *Replicator, err error) {
	r := &Replicator{Workers: workerpool.New(threads), Scratch: new(Scratch)}
	defer func() {
		if r.task == nil { // The game failed or panicked.
			r.Close()
		}
	}()
	if r.World, err = makeWorld(r.Workers); err != nil {
		return nil, err
	}
	r.Spec = r.World.Game().Spec()
	r.frame = wire.NewFrame(r.Spec, r.Workers)
	r.task = r.showBatch
	return r, nil
}

// Close ends the replicator's threads.
func (r *Replicator) Close() { r.Workers.Close() }

// Frame returns the last frame, for a baseline to prefetch.
func (r *Replicator) Frame() *wire.Frame { return r.frame }

// Capture calls Game.Show and records the scene as the frame for timeMs. It returns the number of moving entities.
func (r *Replicator) Capture(timeMs int64) int {
	r.World.Game().Show()
	r.frame.Capture(r.World.Scene(), timeMs)
	return len(r.World.Scene().Moving.ID)
}

// Broadcast must follow each Capture. It calls show for each viewer from 0 to
// viewers-1, on several threads if there are many, and then clears the scene.
// show must set the update's Player and Ack before it encodes a state.
func (r *Replicator) Broadcast(viewers int, show func(viewer int, u *Update)) {
	r.viewers, r.show, r.perTask = viewers, show, viewersPerTask
	workers := r.Workers.Workers()
	if viewers < ViewersForThreads || r.Workers.Alone() {
		r.perTask, workers = max(viewers, 1), 1
	}
	r.frame.SetViewers(viewers)
	r.updates = r.Scratch.lend(r.updates, workers, r)
	r.Workers.Run((viewers+r.perTask-1)/r.perTask, r.task)
	r.updates = r.Scratch.takeBack(r.updates) // After a panic they are let go, since their marks may not be clear.
	r.World.Scene().Clear()
	r.reserveScene()
}

// The scene reserves one core.Meal, and one core.FixedChange, per this many moving entities.
const entitiesPerMeal, entitiesPerFixedChange, minChanges = 4, 16, 128

// reserveScene grows the emptied scene to the frame's capacity.
// Growing by append would allocate at every new peak.
func (r *Replicator) reserveScene() {
	scene, n := r.World.Scene(), r.frame.Capacity()
	m := &scene.Moving
	m.ID, m.Kind, m.Owner = kernel.WithCapacity(m.ID, n), kernel.WithCapacity(m.Kind, n), kernel.WithCapacity(m.Owner, n)
	if cap(m.Extra) > 0 {
		m.Extra = kernel.WithCapacity(m.Extra, n)
	}
	m.X, m.Y, m.Size = kernel.WithCapacity(m.X, n), kernel.WithCapacity(m.Y, n), kernel.WithCapacity(m.Size, n)
	if r.broadcasts++; r.broadcasts == 1 { // The first scene has placed every fixed entity, which no later one does.
		scene.Fixed = make([]core.FixedChange, 0, min(cap(scene.Fixed), max(minChanges, cap(scene.Fixed)/entitiesPerFixedChange)))
	}
	scene.Eaten, scene.Fixed = kernel.WithCapacity(scene.Eaten, n/entitiesPerMeal), kernel.WithCapacity(scene.Fixed, n/entitiesPerFixedChange)
	scene.Events = kernel.WithCapacity(scene.Events, min(n, r.Spec.Seats))
}

func (r *Replicator) showBatch(worker, task int) {
	for viewer := task * r.perTask; viewer < min((task+1)*r.perTask, r.viewers); viewer++ {
		r.show(viewer, r.updates[worker])
	}
}
