package room

import (
	"math/rand/v2"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/pace"
	"github.com/morula-engine/morula/net/internal/wire"
	"github.com/morula-engine/morula/net/replay"
)

// play is one world's life in a room: a match, or an open world for as long as anyone is in it.
type play struct {
	*Stage
	roster roster
	record *replay.Writer // Nil if nothing is being recorded.

	step, send, leaderboard, minimap, latencies beat
	steppedAt                                   time.Duration
	sentAt                                      time.Time
	// eventsRead counts the scene's events that have been acted on.
	eventsRead int
	moving     int
	over       bool

	inputs       []core.Input
	latencyTable []wire.Latency
	showMember   func(viewer int, u *Update)
}

// due is the time of the next tick.
func (p *play) due() time.Duration { return min(p.step.due, p.send.due) }

// startPlay makes a world and seats every member in it.
func (r *Room) startPlay() {
	seed := r.hub.options.Seed
	if seed == 0 {
		seed = rand.Uint64()
	}
	r.adoptRules()
	stage := NewStage(r.plan.Game, r.rules.values, seed, r.hub.options.Threads)
	now, phase := r.hub.now(), phaseOf(r.serial)
	p := &play{Stage: stage, roster: roster{players: map[core.PlayerID]entry{}, seed: seed}, steppedAt: now, showMember: r.showMember}
	p.step, p.send = newBeat(fromMs(p.Spec.StepMs), phase, now), newBeat(fromMs(p.Spec.SendMs), phase, now)
	p.paceBoards(r.rules)
	p.latencies = beat{latenciesEvery, p.send.due}
	r.play = p
	r.startRecord(seed)
	r.readEvents()

	for i := 0; i < len(r.members); {
		if m := r.members[i]; r.seatInWorld(m) {
			i++
		} else {
			r.remove(m, control.Problemf(control.Reason_REASON_FULL, "the new world has no seat for you"))
		}
	}
	p.roster.takeChanges()
	for _, m := range r.members {
		m.tell(&control.ServerMessage{Body: &control.ServerMessage_World{World: p.describe(m.player)}})
	}
}

func (p *play) paceBoards(by *rules) {
	p.leaderboard = beat{fromMs(1000 / by.LeaderboardRate), p.send.due}
	p.minimap = beat{fromMs(1000 / by.MinimapRate), p.send.due}
}

func (r *Room) seatInWorld(m *member) bool {
	p := r.play
	m.player = p.World.Join()
	r.readEvents() // A bot may have left to make way, and given up this very id.
	if m.player == 0 {
		return false
	}
	m.lastInput = core.Input{}
	m.rewire(m.seat, pace.New(p.Spec, toMs(r.hub.now())))
	p.roster.setPerson(m)
	return true
}

// stopPlay lets go of a sound world, if there is one.
func (r *Room) stopPlay() {
	if r.play != nil {
		if r.lobby == nil || r.lobby.phase == inGame { // A match that reached its end has a report of its own.
			r.reportLeavers(r.members...)
		}
		r.finishRecord()
		r.dropPlay()
	}
}

// dropPlay lets go of the world without calling the game, which may be broken.
func (r *Room) dropPlay() {
	if r.play == nil {
		return
	}
	r.abortRecord()
	r.play.Close()
	r.plan.meters.moving.Sub(float64(r.play.moving))
	r.play = nil
	r.countStandings()
	for _, m := range r.members {
		m.player = 0
		m.rewire(m.seat, nil)
	}
}

func (p *play) describe(viewer core.PlayerID) *control.World {
	s := p.Spec
	return &control.World{Player: uint32(viewer), Players: p.roster.all(), Spec: &control.Spec{
		StepMs: s.StepMs, SendMs: s.SendMs, InputMs: s.InputMs, BatchMs: s.BatchMs, InputMoves: s.InputMoves,
		Seats: uint32(s.Seats), Slots: uint32(s.Slots), HalfWidth: s.HalfWidth, HalfHeight: s.HalfHeight, Quantum: s.Quantum,
	}}
}

// readEvents acts on the events that are for the host.
func (r *Room) readEvents() {
	p := r.play
	events := p.World.Scene().Events
	for _, event := range events[p.eventsRead:] {
		switch event.Kind {
		case core.EventBotJoined:
			p.roster.addBot(event.Player, event.Other, r.hub.numbered.Add(1), r.hub.options.Skins)
		case core.EventBotLeft:
			p.roster.remove(event.Player)
		case core.EventNotice:
			r.notify(control.Notice_NOTICE_TEXT, p.roster.players[event.Player].GetName(), event.Text)
		case core.EventDied:
			r.reportDeath(event)
		case core.EventMatchOver:
			p.over = r.lobby != nil
		}
	}
	p.eventsRead = len(events)
}
