package room

import (
	"math"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/wire"
)

// Poller is a Link that leaves inputs in its socket until a step needs them,
// which is far cheaper than waking a goroutine for each.
type Poller interface {
	// Poll offers the seat what has arrived. It does not block.
	Poll()
}

// maxPolledStepMs bounds what polling adds to the time of an input's arrival, as the input gate sees it.
const maxPolledStepMs = 100

// tick steps and sends, as each is due. It allocates nothing unless something
// happens that needs a control message.
func (r *Room) tick() {
	p, meters := r.play, &r.plan.meters
	start := r.hub.now()
	watch := stopwatch{r.hub, start}
	deadline := time.Duration(math.MaxInt64)

	if next := p.step.due + p.step.every; p.step.take(start) {
		deadline = next
		r.applyInputs()
		watch.lap(meters.inputSeconds)
		if !r.paused.Load() {
			p.World.Step(toMs(start - p.steppedAt))
		}
		p.steppedAt = start
		r.readEvents()
		r.checkRecord()
		watch.lap(meters.stepSeconds)
	}
	if next := p.send.due + p.send.every; p.send.take(start) || p.over {
		deadline = min(deadline, next)
		r.capture(start)
		watch.lap(meters.captureSeconds)
		p.sentAt = r.hub.epoch.Add(watch.last)
		p.Broadcast(len(r.members), p.showMember)
		p.eventsRead = 0
		watch.lap(meters.sendSeconds)
	}
	meters.tickSeconds.Observe((watch.last - start).Seconds())
	if watch.last > deadline {
		meters.lateTicks.Inc()
	}
	if p.over {
		r.settle()
	}
}

func (r *Room) applyInputs() {
	p := r.play
	for _, m := range r.members {
		if m.seat != nil && p.Spec.StepMs <= maxPolledStepMs {
			if link, ok := m.seat.link.(Poller); ok {
				link.Poll()
			}
		}
		p.inputs = m.takeInputs(p.inputs[:0])
		if r.paused.Load() {
			continue // They are acknowledged, and so undone by a client that predicted them.
		}
		for _, in := range p.inputs {
			if in.Action == core.ActionSpawn && !r.allowSpawn(m) {
				in.Action = core.ActionNone
			}
			if in.Action == core.ActionSpawn {
				r.takeProfile(m)
			}
			p.World.Input(m.player, in)
			m.lastInput = in
		}
	}
}

// capture prepares all that the viewers of one send share.
func (r *Room) capture(now time.Duration) {
	p := r.play
	moving := p.Capture(p.steppedAt.Milliseconds())
	r.plan.meters.moving.Add(float64(moving - p.moving))
	p.moving = moving
	if changes := p.roster.takeChanges(); changes != nil {
		r.tellAll(&control.ServerMessage{Body: &control.ServerMessage_Roster{Roster: changes}})
	}

	boards := &p.boards
	boards.LeaderboardDue, boards.MinimapDue = p.leaderboard.take(now), p.minimap.take(now)
	if boards.LeaderboardDue || boards.MinimapDue {
		boards.Standings = p.World.Game().Standings(boards.Standings[:0])
		boards.Update(boards.Standings, p.Spec)
	}
	if boards.LatenciesDue = p.latencies.take(now); boards.LatenciesDue {
		p.latencyTable = p.latencyTable[:0]
		for _, m := range r.members {
			row := wire.Latency{Player: m.player}
			if m.seat != nil {
				row.RoundTripMs = uint16(m.seat.roundTripMs.Load())
			}
			p.latencyTable = append(p.latencyTable, row)
		}
	}
}

// showMember runs on any of the room's threads.
func (r *Room) showMember(viewer int, u *Update) {
	p, m := r.play, r.members[viewer]
	if m.seat == nil {
		return
	}
	u.Player, u.Ack, m.ack.Refused = m.player, m.ack, false
	if u.Latencies = p.latencyTable; u.LatenciesDue && !p.Spec.InputMoves {
		u.Latencies = p.latencyTable[viewer : viewer+1]
	}
	m.seat.link.Show(u)
	m.seat.link.Flush(p.sentAt)
}
