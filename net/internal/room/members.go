package room

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/chat"
)

// JoinRequest is a client that wants a seat.
type JoinRequest struct {
	Hello    *control.Hello
	Link     Link
	Identity Identity
	// OnlyIfAway keeps a resume from taking the seat of a connection that is still open.
	OnlyIfAway bool
	// CannotResume marks a client whose protocol has no token, so that a restored room does not wait for it.
	CannotResume bool
	// Foreign marks a client of another protocol than our own.
	Foreign bool
	// MayWait lets a client for whom there is no seat just now watch until there is.
	MayWait bool
	// Release, if set, frees the client's places in the server's limits. If the join succeeds, the
	// room calls it when the seat is freed, so that a held seat still counts. It may be called twice.
	Release func()
	// Data is what the game kept for this player. DataUnread says that it could not be had, and must not be overwritten.
	Data       []byte
	DataUnread bool
}

// Join asks the room for a seat, and sends the link the welcome.
func (r *Room) Join(request JoinRequest) (*Session, *control.Problem) { return r.QueueJoin(request)() }

// QueueJoin gets in line for a seat, and returns the way to wait for the answer.
func (r *Room) QueueJoin(request JoinRequest) func() (*Session, *control.Problem) {
	session := &Session{room: r, link: request.Link, identity: request.Identity, loginNonce: rand.Text()}
	session.prefetcher, _ = request.Link.(Prefetcher)
	answer := make(chan *control.Problem, 1)
	r.post(func() {
		problem := control.Problemf(control.Reason_REASON_ROOM_FAILED, "the room failed as you joined")
		defer func() { answer <- problem }()
		r.visited = true
		if _, resumes := request.Hello.GetDestination().(*control.Hello_Resume); resumes {
			problem = r.resume(request, session)
		} else {
			problem = r.admit(request, session)
		}
	})
	return func() (*Session, *control.Problem) {
		select {
		case problem := <-answer:
			if problem != nil {
				return nil, problem
			}
			session.unhook = context.AfterFunc(r.life, func() { request.Link.Close(r.Goodbye()) })
			return session, nil
		case <-r.life.Done():
			return nil, r.Goodbye()
		}
	}
}

func (r *Room) full() *control.Problem {
	return control.Problemf(control.Reason_REASON_FULL, "all %d seats are taken", r.seats(r.rules))
}

func (r *Room) admit(request JoinRequest, session *Session) *control.Problem {
	hello := request.Hello
	if r.hosting.hasRemoved(request.Identity) {
		return removedByHost()
	}
	if m := r.heldSeatOf(request); m != nil {
		m.nextProfile.Store(r.cleanProfile(hello.GetProfile()))
		r.reconnect(m, request, session, "")
		return nil
	}
	code, _ := control.PartyCode(hello.GetParty())
	if r.rules.PartySize == 0 {
		code = ""
	} else if problem := r.checkPartySize(code); problem != nil {
		return problem
	}
	m := r.newMember(r.admitted.Load()+1, request.Identity)
	m.profile, m.askedTeam, m.options = r.cleanProfile(request.Hello.GetProfile()), request.Hello.GetTeam(), request.Hello.GetOptions()
	m.data, m.dataUnread, m.cannotResume = request.Data, request.DataUnread, request.CannotResume
	m.name = r.names.unique(m, r.rules.NameLength)
	m.agent, m.foreign = hello.GetAgent(), request.Foreign
	if problem := r.place(m, request, r.parties[code]); problem != nil {
		return problem
	}
	r.admitted.Add(1)
	r.announcePresence(control.Notice_NOTICE_JOINED, m)
	r.stopAwaiting(m.identity)
	r.addMember(m, request.Release)
	r.joinParty(m, code, time.Now())
	r.hosting.claim(m)
	r.welcome(m, session, "")
	r.greet(m)
	r.noteJoined(m)
	return nil
}

// heldSeatOf returns the seat that a lobby holds for a newcomer, as after they have closed its tab. A second one would keep the rest waiting.
func (r *Room) heldSeatOf(request JoinRequest) *member {
	if key := request.Identity.Key(); key != "" && (r.Private || r.hasMatches()) {
		for _, m := range r.members {
			if m.away() && m.identity.Key() == key && m.foreign == request.Foreign && m.agent == request.Hello.GetAgent() && m.spectator == request.Hello.GetSpectate() {
				return m
			}
		}
	}
	return nil
}

func (r *Room) newMember(id uint32, who Identity) *member {
	return &member{
		room: r, id: id, number: r.shared.people.Add(1), identity: who,
		chatRate: chat.NewSpeaker(), spawnRate: rate.NewLimiter(spawnsPerSecond, SpawnBurst), renameRate: rate.NewLimiter(renamesPerSecond, renameBurst),
	}
}

func (r *Room) addMember(m *member, releaseLimits func()) {
	r.members = append(r.members, m)
	r.names.add(m)
	m.releaseLimits, m.releasePresence = r.atLatestOnEnd(releaseLimits), r.atLatestOnEnd(r.shared.presence.add(m))
}

func (r *Room) noteJoined(m *member) {
	if r.shared.Joined != nil {
		r.shared.Joined(r.describe(m))
	}
}

// atLatestOnEnd returns a function that calls release, which the room's end does otherwise, even if its goroutine is stuck.
func (r *Room) atLatestOnEnd(release func()) func() {
	if release == nil {
		return func() {}
	}
	stop := context.AfterFunc(r.life, release)
	return func() {
		if stop() {
			release()
		}
	}
}

// freeHeldSeat gives up the seat that has been held longest, if most are held.
// So joining and dropping cannot lock a room, and a busy room keeps its promise.
func (r *Room) freeHeldSeat() bool {
	held := slices.DeleteFunc(slices.Clone(r.members), func(m *member) bool { return !m.away() || m.spectator })
	if len(held) <= r.seats(r.rules)/2 {
		return false
	}
	r.remove(slices.MinFunc(held, func(a, b *member) int { return cmp.Compare(a.heldUntil, b.heldUntil) }), nil)
	return true
}

func (r *Room) resume(request JoinRequest, session *Session) *control.Problem {
	m := r.findSeat(request.Hello.GetResume())
	if m == nil || request.OnlyIfAway && !m.away() {
		return SeatGone()
	}
	r.reconnect(m, request, session, request.Hello.GetResume())
	return nil
}

func (r *Room) reconnect(m *member, request JoinRequest, session *Session, token string) {
	if m.awaited = false; !m.away() {
		m.session.link.Close(control.Problemf(control.Reason_REASON_REPLACED, "another connection took over this seat"))
	}
	m.releaseLimits()
	m.releaseLimits = r.atLatestOnEnd(request.Release)
	m.identity.Address, m.identity.Limited = request.Identity.Address, request.Identity.Limited
	session.identity = m.identity
	m.attach(nil, m.inputs)
	if m.moderator.Swap(nil) != nil { // On plain HTTP anyone on the way may have read the token.
		r.showMember(m)
	}
	r.resetCamera(m)
	r.partyChanged(m)
	r.welcome(m, session, token)
}

// SeatGone is the answer to a resume that comes too late.
func SeatGone() *control.Problem {
	return control.Problemf(control.Reason_REASON_BAD_TOKEN, "the seat is no longer held")
}

// welcome takes the token that the member resumed with, or nothing for a newcomer.
func (r *Room) welcome(m *member, session *Session, resumedWith string) {
	session.member = m
	m.renewToken(resumedWith)
	m.attach(session, m.inputs)
	r.publish()
	welcome := &control.Welcome{
		Version: control.Version, Room: r.Info(), Member: m.id, Token: m.token, Resumed: resumedWith != "", LoginNonce: session.loginNonce,
		Settings: r.rules.shown.Body.GetSettings(), History: r.chat.History(), Lobby: r.driver.lobby(), BoardId: m.identity.BoardID(),
	}
	if r.Private {
		welcome.Modes, welcome.Bounds = r.Template.Modes(), r.Template.shownBounds()
	}
	if r.run != nil {
		welcome.World = r.run.describe(m)
	}
	m.sendMessage(&Message{Body: &control.ServerMessage{Body: &control.ServerMessage_Welcome{Welcome: welcome}}, settings: r.rules.shown})
	r.driver.welcomed(m)
	if r.Paused() {
		m.send(chatMessage(pauseNotice(true)))
	} else if r.awaiting() && r.run != nil {
		m.send(chatMessage(&control.Chat{Notice: control.Notice_NOTICE_AWAITING_PLAYERS, Text: "Waiting for the other players to come back"}))
	}
	if mute := r.shared.muted(m.identity); mute != nil {
		m.sendRefusal(mute)
	}
	if r.run != nil {
		r.run.sendHeld(m)
		r.readScene() // What the game sent on hearing who joined.
	}
	session.link.Flush(time.Now())
}

// disconnect holds the member's seat if the network was to blame, and otherwise frees it.
func (r *Room) disconnect(m *member, reason control.Reason) {
	m.attach(nil, m.inputs)
	mayReturn := reason == control.Reason_REASON_DROPPED || reason == control.Reason_REASON_IDLE || reason == control.Reason_REASON_TOO_SLOW
	if !mayReturn || r.rules.ReconnectMs == 0 {
		r.remove(m, nil)
		return
	}
	m.heldUntil = r.shared.now() + fromMs(r.rules.ReconnectMs)
	r.driver.membersChanged()
	r.partyChanged(m)
	r.releaseKeys(m)
}

func (r *Room) releaseKeys(m *member) {
	if r.run != nil && m.lastInput.Held != 0 && !r.run.Spec.InputMoves {
		r.run.World.Input(m.player, core.Input{X: m.lastInput.X, Y: m.lastInput.Y})
	}
}

func (r *Room) expireSeats(now time.Duration) {
	for i := len(r.members) - 1; i >= 0; i-- {
		if m := r.members[i]; m.away() && now >= m.heldUntil {
			r.remove(m, nil)
		}
	}
}

// remove frees a member's seat. The goodbye is for one who is still connected.
func (r *Room) remove(m *member, goodbye *control.Problem) {
	r.reportLeavers(m)
	r.noteLeft(m, goodbye)
	if !m.away() {
		m.session.link.Close(goodbye)
	}
	m.attach(nil, nil)
	m.releaseLimits()
	defer m.releasePresence() // After the game has saved their data.
	r.members = slices.DeleteFunc(r.members, func(other *member) bool { return other == m })
	r.names.remove(m)
	r.leaveParty(m)
	r.setSpectator(m, false)
	r.dropCamera(m)
	r.announcePresence(control.Notice_NOTICE_LEFT, m)
	r.driver.membersChanged()
	if r.run != nil {
		delete(r.run.held, m)
		r.removePlayer(m)
	}
}

func (r *Room) noteLeft(m *member, goodbye *control.Problem) {
	person := r.describe(m)
	person.Left, person.Away = true, false
	gone := departure{Person: person}
	// One who was connected has been told, unless the connection had died unnoticed.
	if reason := goodbye.GetReason(); reason == control.Reason_REASON_KICKED || reason == control.Reason_REASON_BANNED {
		gone.goodbye, gone.seat = goodbye, m.seatHash
	}
	r.shared.departed.add(gone, m.chatted)
	if r.shared.Left != nil {
		r.shared.Left(person)
	}
}

func (r *Room) removeAll(which func(*member) bool, goodbye *control.Problem) {
	for _, m := range slices.Clone(r.members) {
		if which(m) {
			r.remove(m, goodbye)
		}
	}
}

// headcount counts the connected members who have a seat.
func (r *Room) headcount() (present, ready int) {
	for _, m := range r.members {
		if !m.away() && !m.spectator {
			present++
			if m.ready {
				ready++
			}
		}
	}
	return present, ready
}
