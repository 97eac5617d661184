package room

import (
	"math"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/replicate"
	"github.com/morula-engine/morula/net/internal/wire"
)

// renameWindowMs is how long after a press a spawn may come and still show its new name from its first state.
const renameWindowMs = 3000

// tick steps and sends, as each is due. It allocates nothing unless something
// happens that needs a control message.
func (r *Room) tick() {
	w, metrics := r.run, r.metrics
	start := r.shared.now()
	watch := stopwatch{r.shared, start}
	deadline := time.Duration(math.MaxInt64)

	if next := w.step.due + w.step.every; w.step.take(start) {
		deadline = next
		r.poll(start)
		r.applyInputs()
		watch.lap(metrics.inputSeconds)
		if !r.standsStill() {
			w.World.Step(toMs(start - w.steppedAt))
		}
		w.steppedAt = start
		r.readScene()
		r.checkRecord()
		watch.lap(metrics.stepSeconds)
	}
	if next := w.send.due + w.send.every; w.send.take(start) || w.over {
		deadline = min(deadline, next)
		r.capture(start)
		watch.lap(metrics.captureSeconds)
		r.prefetchView(0)
		w.sentAt = r.shared.Epoch.Add(watch.last)
		w.Broadcast(len(r.members), w.sendSnapshot)
		w.eventsRead = 0
		watch.lap(metrics.sendSeconds)
	}
	metrics.tickSeconds.Observe((watch.last - start).Seconds())
	if w.lastTick = watch.last - start; r.shared.Threads == 0 {
		w.fitThreads(w.lastTick)
	}
	if watch.last > deadline {
		metrics.lateTicks.Inc()
	}
	if w.over {
		r.update()
	}
}

func (r *Room) standsStill() bool { return r.Paused() || r.awaiting() }

func (r *Room) applyInputs() {
	w, paused := r.run, r.standsStill()
	for _, m := range r.members {
		if !paused && m.pausedSpawn.Action != core.ActionNone {
			r.applyInput(m, m.pausedSpawn)
			m.pausedSpawn = core.Input{}
		}
		w.inputs = m.takeInputs(w.inputs[:0])
		for _, in := range w.inputs {
			// In a pause inputs are acknowledged and dropped, so a client that predicted them undoes them.
			if (m.camera != nil || in.Action == core.ActionRoam) && r.steerCamera(m, in) {
				continue
			} else if !paused {
				r.applyInput(m, in)
			} else if in.Action == core.ActionSpawn {
				m.pausedSpawn = in
			}
		}
	}
}

func (r *Room) applyInput(m *member, in core.Input) {
	w := r.run
	if in.Action == core.ActionSpawn {
		if !m.spawnRate.Allow() {
			r.metrics.refusedSpawns.Inc()
			in.Action = core.ActionNone
		} else if m.nextProfile.Load() != nil {
			w.renaming = 1 + int(renameWindowMs/w.Spec.SendMs)
		}
	}
	w.World.Input(m.player, in)
	m.acted, m.lastInput = m.acted || in != m.lastInput, in
}

// capture prepares all that the viewers of one send share.
func (r *Room) capture(now time.Duration) {
	w := r.run
	w.Frame().SaveMemory(len(r.members) <= fewViewers)
	moving := w.Capture(w.steppedAt.Milliseconds())
	r.metrics.moving.Add(float64(moving - w.moving))
	w.moving = moving
	r.aimCameras(now)

	boards := &w.Boards
	boards.LeaderboardDue, boards.MinimapDue = w.leaderboard.take(now), w.minimap.take(now)
	if boards.LeaderboardDue || boards.MinimapDue {
		boards.Standings = w.World.Game().Standings(boards.Standings[:0])
		boards.Update(boards.Standings, w.Spec)
		r.noteLives(boards.Standings)
	} else if w.renaming > 0 {
		r.noteLives(w.readStandings())
	}
	w.renaming = max(w.renaming-1, 0)
	r.sendRosterChanges()

	if boards.LatenciesDue = w.latencies.take(now); boards.LatenciesDue {
		w.latencyTable = w.latencyTable[:0]
		for _, m := range r.members {
			row := wire.Latency{Player: m.player}
			if m.session != nil {
				row.RoundTripMs = uint16(m.session.roundTripMs.Load())
			}
			w.latencyTable = append(w.latencyTable, row)
		}
	}
}

// sendSnapshot runs on any of the room's threads.
func (r *Room) sendSnapshot(viewer int, u *replicate.Update) {
	w, m := r.run, r.members[viewer]
	if m.session == nil {
		return
	}
	if u.Names = nil; m.acquaintances.roster != nil {
		u.Names = &m.acquaintances
	}
	u.Player, u.Ack, m.ack.Refused = m.player, m.ack, false
	if u.Latencies = w.latencyTable; u.LatenciesDue && !w.Spec.InputMoves {
		u.Latencies = w.latencyTable[viewer : viewer+1]
	}
	r.personalize(m, u)
	m.session.link.SendSnapshot(u)
	r.prefetchView(viewer + 1) // The write is the time for its misses to overlap with.
	m.session.link.Flush(w.sentAt)
}
