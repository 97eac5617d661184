package room

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/replicate"
)

var (
	// ErrOccupied says that a room has people, so a snapshot needs another.
	ErrOccupied = errors.New("the room is in use")
	// ErrWorldLost says that a snapshot's seats were restored, but in a new world.
	ErrWorldLost = errors.New("its world starts afresh")
)

// QueueRestore gets in line to give an empty room the people and the world of a snapshot, and returns the way to wait for that.
func (r *Room) QueueRestore(s *Snapshot) func() error {
	answer := make(chan error, 1)
	r.post(func() {
		err := fmt.Errorf("%w: the game panicked", ErrWorldLost)
		defer func() { answer <- err }()
		err = r.restore(s)
	})
	return func() error {
		select {
		case err := <-answer:
			return err
		case <-r.life.Done():
			if len(answer) > 0 { // It was empty, and so has closed.
				return <-answer
			}
			return r.Goodbye()
		}
	}
}

func (r *Room) restore(s *Snapshot) (err error) {
	if len(r.members) > 0 {
		return ErrOccupied
	}
	r.visited = true
	r.admitted.Store(max(r.admitted.Load(), s.Admitted))
	r.paused.Store(s.Paused)
	r.hosting = hosting{maker: s.Host, removed: s.Removed, teamsLocked: s.TeamsLocked}
	if len(s.Seats) == 0 && !s.EmptySince.IsZero() {
		r.emptySince.Store(new(s.EmptySince))
	}
	r.chat.Remove(func(Person) bool { return true })
	known := map[uint32]bool{}
	for _, seat := range s.Seats {
		known[seat.ID] = true
	}
	for _, line := range s.Chat {
		author := Person{Room: r.Name, Name: line.Name, Address: line.Address, Account: line.Account, Guest: line.Guest, member: line.Member}
		r.chat.Add(&control.Chat{Member: line.Member, Player: line.Player, Name: line.Name, Text: line.Text, Moderator: line.Moderator}, author, r.rules.ChatHistory)
		if !known[line.Member] { // Whoever wrote a line that still shows can be banned.
			known[line.Member], author.ID, author.Left = true, r.shared.people.Add(1), true
			r.shared.departed.add(departure{Person: author}, true)
		}
	}
	now := r.shared.now()
	for _, seat := range s.Seats {
		r.restoreSeat(s, seat, now)
	}
	r.awaitUntil = now + RestoredHold
	r.driver.restore(s.Lobby)

	if len(s.World) > 0 {
		err = r.loadWorld(s)
	}
	if r.run == nil {
		if slices.ContainsFunc(r.members, func(m *member) bool { return !m.spectator && (int(m.team) > r.rules.Teams || m.team == 0) }) {
			r.dealTeams()
		}
		for _, outcome := range s.Outcomes() {
			r.report(outcome)
		}
	} else {
		Operator{r}.ApplyRules()
	}
	if r.rules.changes != nil && !maps.Equal(r.rules.changes, s.Changes) { // Lives have counted on their old board, and go on for another.
		for _, m := range r.members {
			m.life = rand.Text()
		}
	}
	r.removeAll(func(m *member) bool { return m.cannotResume }, nil)
	r.checkAwaited(now)
	r.checkpoint() // A panic in the first step has this to go back to.
	if err != nil {
		return fmt.Errorf("%w: %w", ErrWorldLost, err)
	}
	return nil
}

func (r *Room) restoreSeat(s *Snapshot, seat SavedSeat, now time.Duration) {
	m := r.newMember(seat.ID, Identity{Address: seat.Address, Account: seat.Account, Guest: seat.Guest, GuestSince: seat.GuestSince})
	if s.KeepNumbers && seat.Number != 0 {
		m.number = seat.Number
	}
	m.seatHash, m.tokenSerial = seat.Hash, seat.TokenSerial
	m.awaited, m.cannotResume = seat.Awaited && time.Since(s.Taken) < maxAwaitedAge, seat.Gone
	m.heldUntil = now + max(fromMs(r.rules.ReconnectMs), RestoredHold)
	m.profile, m.name = &control.Profile{Name: seat.ChosenName, Skin: seat.Skin, SecondSkin: seat.SecondSkin}, seat.Name
	r.setSpectator(m, seat.Spectator)
	m.agent, m.foreign, m.waiting, m.team = seat.Agent, seat.Foreign, seat.Waiting && seat.Spectator, seat.Side
	m.chatted, m.ready, m.played, m.unranked = seat.Chatted, seat.Ready, seat.Played, seat.Unranked
	m.askedTeam, m.options, m.data, m.dataUnread = seat.Team, seat.Options, seat.Data, seat.DataUnread
	var release func()
	if r.shared.HoldPlace != nil {
		release = r.shared.HoldPlace(m.identity)
	}
	r.addMember(m, release)
	r.joinParty(m, seat.Party, seat.PartySince)
	r.noteJoined(m)
}

// load makes a snapshot's world, with the rules that it had. Those are most often the room's latest.
func (t *Template) load(s *Snapshot, latest *Rules, threads int) (_ *replicate.Replicator, _ *Rules, err error) {
	rules := latest
	known, values := rules.Values, maps.Clone(s.Values)
	maps.DeleteFunc(values, func(name string, _ any) bool { return known[name] == nil }) // A later release may have dropped a setting.
	switch {
	case maps.Equal(values, known):
	case s.Custom.IsZero():
		rules, err = t.NewRules(values)
	default:
		rules, err = t.playerRules(latest, cmp.Or(s.Custom.Mode, t.Mode), values)
	}
	if err != nil {
		return nil, nil, err
	}
	replicator, err := replicate.Load(t.Game, rules.Values, s.World, threads)
	return replicator, rules, err
}

// CheckWorld returns why a snapshot's world would be lost here, such as that a newer release saved it.
func (t *Template) CheckWorld(s *Snapshot) (err error) {
	if len(s.World) == 0 {
		return nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the game panicked: %v", cause)
		}
	}()
	replicator, _, err := t.load(s, t.Rules(), 1)
	if err == nil {
		replicator.Close()
	}
	return err
}

// loadWorld gives the room a snapshot's world. Members who are not in that join it, and its players who are not members leave.
func (r *Room) loadWorld(s *Snapshot) error {
	replicator, rules, err := r.Template.load(s, r.Rules(), r.shared.threads())
	if err != nil {
		return err
	}
	r.rules = rules
	w := r.openWorld(replicator, s.Seed, true)
	w.started, w.roster.bots = s.Started.Add(max(time.Since(s.Taken), 0)), s.BotsNamed // Nobody was playing it meanwhile.
	for _, bot := range s.Bots {
		w.roster.set(bot.Player, entry{Player: &control.Player{Id: uint32(bot.Player), Name: bot.Name, Skin: bot.Skin, Bot: true}, number: r.shared.people.Add(1), owner: bot.Owner})
	}
	for _, player := range w.World.People() {
		i := slices.IndexFunc(s.Seats, func(seat SavedSeat) bool { return seat.Player == player })
		if j := slices.IndexFunc(r.members, func(m *member) bool { return i >= 0 && m.id == s.Seats[i].ID && m.player == 0 && !m.spectator }); j >= 0 {
			r.restorePlayer(r.members[j], s.Seats[i])
		} else {
			w.World.Leave(player)
			r.readScene()
		}
	}
	r.enterWorld()
	return nil
}

func (r *Room) restorePlayer(m *member, seat SavedSeat) {
	r.seatPlayer(m, seat.Player)
	m.lastInput = core.Input{X: seat.PointerX, Y: seat.PointerY, Held: seat.Held}
	m.alive, m.benched, m.claimed, m.lifeChanges = seat.Alive, seat.Benched, !seat.Benched, seat.LifeChanges
	// After a crash, the id of a life that had not begun may have been used by one that the save lacks.
	if m.life = seat.Life; !seat.Alive && seat.Score == 0 && !r.hasMatches() {
		m.life = rand.Text()
	}
}

// awaiting reports whether the room stands still for people who are coming back.
func (r *Room) awaiting() bool { return r.awaitUntil != 0 }

// checkAwaited lets the room go on once everyone is back, or the time is up.
func (r *Room) checkAwaited(now time.Duration) {
	if !r.awaiting() || now < r.awaitUntil && slices.ContainsFunc(r.members, func(m *member) bool { return m.awaited }) {
		return
	}
	r.awaitUntil = 0
	r.driver.membersChanged()
	for _, m := range r.members {
		if m.awaited = false; m.away() {
			r.releaseKeys(m)
		}
	}
	if r.run != nil && !r.Paused() {
		r.say(pauseNotice(false))
	}
}

// stopAwaiting is for someone who has come back with no token, and so will not resume their old seat.
func (r *Room) stopAwaiting(who Identity) {
	for _, m := range r.members {
		if m.awaited && who.Key() != "" && m.identity.Key() == who.Key() {
			m.awaited = false
		}
	}
}

// recoverWorld follows a panic. It goes back to the latest checkpoint, unless that has just been tried.
// Then the world is lost, and the scores in the checkpoint are the best that is known.
func (r *Room) recoverWorld() {
	s, rollBack := r.beforePanic, r.canRollBack()
	if r.beforePanic = nil; s == nil {
		return
	}
	if rollBack {
		r.rolledBackAt, r.beforePanic = time.Now(), s // Loading may panic too.
		err := r.loadWorld(s)
		if r.beforePanic = nil; err == nil {
			r.latest = s
			r.say(&control.Chat{Notice: control.Notice_NOTICE_ROLLED_BACK, Text: "Something went wrong, and the world has gone back a moment"})
			Operator{r}.ApplyRules()
			return
		}
		r.log.Error("the world could not be loaded again", "error", err)
	}
	r.reportUnfinished(s)
}

func (r *Room) canRollBack() bool {
	return r.beforePanic != nil && len(r.beforePanic.World) > 0 && time.Since(r.rolledBackAt) > rollbackForgotten
}

// reportUnfinished reports the lives in a snapshot that have not been reported since.
func (r *Room) reportUnfinished(s *Snapshot) {
	for _, outcome := range s.Outcomes() {
		if slices.ContainsFunc(r.members, func(m *member) bool { return m.life == outcome.Lives[0] }) {
			r.report(outcome)
		}
	}
}

// Suspend stops the room for good, and returns what it takes to bring it back. Its people stay connected, and hear
// nothing more until End. A world that cannot be saved ends first.
func (o Operator) Suspend() *Snapshot {
	r := o.room
	if r.run != nil && !r.run.World.CanSave() {
		r.stopWorld()
	}
	s := new(Snapshot)
	r.fill(s)
	r.suspended.Store(true)
	return s
}
