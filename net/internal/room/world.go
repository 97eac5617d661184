package room

import (
	cryptorand "crypto/rand"
	"math/rand/v2"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/pace"
	"github.com/morula-engine/morula/net/internal/replicate"
	"github.com/morula-engine/morula/net/internal/wire"
	"github.com/morula-engine/morula/net/replay"
)

// worldRun is one world's life in a room: a match, or an open world for as long as anyone is in it.
type worldRun struct {
	*replicate.Replicator
	started time.Time
	roster  roster
	// members has each person by their id in the world.
	members []*member
	// watchers are the members who have a camera.
	watchers []*member
	// held has the game's messages that wait for members who are away.
	held        map[*member]*heldMessages
	record      *replay.Writer // Nil if nothing is being recorded.
	releaseFile func()
	// loaded says that the world came from a save, so its log must start from one.
	loaded bool

	step, send, leaderboard, minimap, latencies ticker
	steppedAt                                   time.Duration
	sentAt                                      time.Time
	// eventsRead counts the scene's events that have been acted on.
	eventsRead int
	moving     int
	over       bool
	// renaming counts down the sends in which to look for a spawn that brings a new name.
	renaming int

	inputs       []core.Input
	standings    []core.Standing
	latencyTable []wire.Latency
	sendSnapshot func(viewer int, u *replicate.Update)
	pollBatch    func(worker, batch int)
	polledAt     time.Time
	// prefetcher is nil unless the game can ask the CPU for its memory.
	prefetcher interface{ Prefetch() }
	lastTick   time.Duration
	// oddTicks counts the ticks in a row whose length speaks for more threads, or for fewer.
	oddTicks             int
	limits, limitsBefore []core.LimitCount
}

// due is the time of the next tick.
func (w *worldRun) due() time.Duration { return min(w.step.due, w.send.due) }

// member returns nil for a bot, and for an id that nobody has.
func (w *worldRun) member(id core.PlayerID) *member {
	if int(id) < len(w.members) {
		return w.members[id]
	}
	return nil
}

// readStandings returns rows that last until the next call.
func (w *worldRun) readStandings() []core.Standing {
	w.standings = w.World.Game().Standings(w.standings[:0])
	return w.standings
}

// startWorld makes a world and adds every member to it.
func (r *Room) startWorld() {
	seed := r.shared.Seed
	if seed == 0 {
		seed = rand.Uint64()
	}
	r.adoptRules()
	r.openWorld(replicate.New(r.Template.Game, r.rules.Values, seed, r.shared.threads()), seed, false)
	r.enterWorld()
}

func (r *Room) openWorld(replicator *replicate.Replicator, seed uint64, loaded bool) *worldRun {
	w := &worldRun{
		Replicator: replicator, started: time.Now(), steppedAt: r.shared.now(), loaded: loaded,
		roster: roster{players: map[core.PlayerID]entry{}, seed: seed}, held: map[*member]*heldMessages{}, sendSnapshot: r.sendSnapshot,
	}
	w.Scratch, w.Workers.Free, w.pollBatch = &r.shared.scratch, &r.shared.gameScratch, r.pollBatch
	w.prefetcher, _ = w.World.Game().(interface{ Prefetch() })
	w.Workers.SetAlone(r.shared.Threads == 0)
	phase := tickPhaseOf(r.Serial)
	w.step, w.send = newTicker(fromMs(w.Spec.StepMs), phase, w.steppedAt), newTicker(fromMs(w.Spec.SendMs), phase, w.steppedAt)
	w.scheduleBoards(r.rules)
	w.latencies = ticker{latenciesEvery, w.send.due}
	r.run, r.latest = w, nil
	r.startRecord(seed)
	r.readEvents()
	return w
}

// enterWorld adds the members who are not in the world yet, and sends it to everyone.
func (r *Room) enterWorld() {
	w := r.run
	for i := 0; i < len(r.members); {
		if m := r.members[i]; m.player != 0 || r.enter(m) {
			i++
		}
	}
	w.roster.takeChanges() // Everyone is about to be sent the world.
	for _, m := range r.members {
		r.sendWorld(m)
	}
	r.readScene()
}

// enter adds a member to the world on their side. If it has no seat for them, they are removed and it returns false.
func (r *Room) enter(m *member) bool {
	if m.spectator {
		r.watchWorld(m)
	} else if !r.addPlayer(m) {
		r.remove(m, control.Problemf(control.Reason_REASON_FULL, "the new world has no seat for you"))
		return false
	}
	return true
}

func (r *Room) sendWorld(m *member) {
	if !m.away() {
		m.send(&control.ServerMessage{Body: &control.ServerMessage_World{World: r.run.describe(m)}})
	}
}

func (w *worldRun) scheduleBoards(by *Rules) {
	w.leaderboard = ticker{fromMs(1000 / by.LeaderboardRate), w.send.due}
	w.minimap = ticker{fromMs(1000 / by.MinimapRate), w.send.due}
}

// addPlayer reports whether the world had a seat. It leaves the game's messages for after the member has been sent the world.
func (r *Room) addPlayer(m *member) bool {
	who := m.identity
	player := r.run.World.JoinTeam(core.Identity{Name: m.name, Guest: who.Guest, Account: who.Account, Team: m.askedTeam, Options: m.options, Data: m.data}, m.team)
	r.readEvents() // A bot may have left to make way, and given up this very id.
	if player != 0 {
		r.seatPlayer(m, player)
	}
	return player != 0
}

func (r *Room) seatPlayer(m *member, player core.PlayerID) {
	w := r.run
	m.player, m.life, m.team = player, cryptorand.Text(), core.TeamOf(player, w.Spec.Teams)
	for len(w.members) <= int(m.player) {
		w.members = append(w.members, nil)
	}
	w.members[m.player] = m
	m.lastInput, m.alive, m.lifeChanges = core.Input{}, false, nil
	m.attach(m.session, pace.New(w.Spec, toMs(r.shared.now())))
	w.roster.setPerson(m)
	r.tellWorldOfParty(m)
	r.driver.membersChanged()
}

func (r *Room) removePlayer(m *member) {
	w := r.run
	if m.player == 0 {
		return
	}
	r.readScene()
	w.World.Leave(m.player)
	r.readOutbox()
	w.members[m.player] = nil // Before the events, since a death that the leaving causes has been reported.
	delete(w.held, m)
	w.roster.remove(m.player)
	m.player, m.pausedSpawn = 0, core.Input{}
	r.readEvents()
}

// stopWorld reports the scores of those who are still in the world, if there is one, and closes it.
func (r *Room) stopWorld() {
	if r.run != nil {
		r.reportLeavers(r.members...)
		r.closeWorld()
	}
}

func (r *Room) closeWorld() {
	r.finishRecord()
	if r.rules.WantsIdentity { // A game may save a player's data as they leave.
		for _, m := range r.members {
			r.run.World.Leave(m.player)
			r.readOutbox()
		}
	}
	r.dropWorld()
}

// dropWorld lets go of the world without calling the game, which may be broken.
func (r *Room) dropWorld() {
	if r.run == nil {
		return
	}
	r.abortRecord()
	r.run.Close()
	r.metrics.moving.Sub(float64(r.run.moving))
	r.run, r.latest = nil, nil
	r.countStandings()
	for _, m := range r.members {
		m.player, m.camera, m.acquaintances = 0, nil, acquaintances{}
		m.attach(m.session, nil)
		r.partyChanged(m)
	}
}

func (w *worldRun) describe(viewer *member) *control.World {
	s := w.Spec
	return &control.World{Player: uint32(viewer.player), Players: w.roster.firstFor(viewer), Spec: &control.Spec{
		StepMs: s.StepMs, SendMs: s.SendMs, InputMs: s.InputMs, BatchMs: s.BatchMs, InputMoves: s.InputMoves,
		Seats: uint32(s.Seats), Teams: uint32(s.Teams), Slots: uint32(s.Slots), HalfWidth: s.HalfWidth, HalfHeight: s.HalfHeight, Quantum: s.Quantum,
	}}
}

// readScene acts on what the game has asked of its host.
func (r *Room) readScene() {
	r.readEvents()
	r.readOutbox()
}

func (r *Room) readEvents() {
	w := r.run
	events := w.World.Scene().Events
	for _, event := range events[w.eventsRead:] {
		switch event.Kind {
		case core.EventBotJoined:
			w.roster.addBot(event.Player, event.Other, r.shared.people.Add(1), r.shared.Site().BotNames, r.shared.text.Load().skins)
		case core.EventBotLeft:
			w.roster.remove(event.Player)
		case core.EventNotice:
			r.notify(control.Notice_NOTICE_TEXT, w.roster.players[event.Player].GetName(), event.Text)
		case core.EventDied:
			r.endLife(w.member(event.Player), event.Value)
		case core.EventRoundOver:
			if w.over = w.over || r.FirstCustom.Matches; !r.FirstCustom.Matches { // Such a match is one round.
				r.reportRound(event)
			}
		case core.EventMatchOver:
			w.over = r.hasMatches()
		}
	}
	w.eventsRead = len(events)
}

func (r *Room) hasMatches() bool { return r.Template.Game.Match != nil || r.FirstCustom.Matches }

// adoptRules takes the latest rules, and sends them to the members if they are new.
func (r *Room) adoptRules() {
	latest := r.Rules()
	if latest == r.rules {
		return
	}
	for _, m := range r.members {
		if r.run != nil && r.rules.changes != nil {
			m.lifeChanges = r.rules.changes
		}
	}
	teamsChanged := latest.Teams != r.rules.Teams
	if r.rules = latest; teamsChanged {
		r.dealTeams()
		r.driver.membersChanged()
	}
	r.broadcastMessage(latest.shown)
}
