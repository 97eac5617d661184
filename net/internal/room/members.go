package room

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/control"
)

// tokenMark ends the room's name in a token, so that the hub needs no list of tokens.
const tokenMark = "#"

// enter asks the room for a seat, and waits for the answer.
func (r *Room) enter(who applicant) (*Seat, *control.Problem) {
	return r.ask(who)()
}

// ask gets in line for a seat, and returns the way to wait for the answer.
func (r *Room) ask(who applicant) func() (*Seat, *control.Problem) {
	seat, answer := &Seat{room: r, link: who.link, caller: who.caller}, make(chan *control.Problem, 1)
	r.post(func() {
		problem := control.Problemf(control.Reason_REASON_ROOM_FAILED, "the room failed as you joined")
		defer func() { answer <- problem }()
		r.visited = true
		if to, resumes := who.hello.GetDestination().(*control.Hello_Resume); resumes {
			problem = r.resume(to.Resume, seat)
		} else {
			problem = r.admit(who.hello.GetProfile(), seat)
		}
	})
	return func() (*Seat, *control.Problem) {
		select {
		case problem := <-answer:
			if problem != nil {
				return nil, problem
			}
			seat.unhook = context.AfterFunc(r.life, func() { who.link.Close(r.farewell()) })
			return seat, nil
		case <-r.life.Done():
			return nil, r.farewell()
		}
	}
}

func (r *Room) admit(profile *control.Profile, seat *Seat) *control.Problem {
	if r.lobby != nil && r.lobby.phase == control.Phase_PHASE_IN_GAME {
		return control.Problemf(control.Reason_REASON_IN_PROGRESS, "the match has already started")
	}
	full := control.Problemf(control.Reason_REASON_FULL, "all %d seats are taken", r.rules.seats)
	if len(r.members) >= r.rules.seats && !r.freeHeldSeat() {
		return full
	}
	m := &member{
		id: r.admitted.Load() + 1, number: r.hub.numbered.Add(1), caller: seat.caller, profile: r.cleanProfile(profile),
		chatRate: rate.NewLimiter(chatPerSecond, chatBurst), spawnRate: rate.NewLimiter(spawnsPerSecond, spawnBurst),
	}
	if r.lobby == nil && r.plan.hasGame() {
		if r.play == nil {
			r.startPlay()
		}
		if !r.seatInWorld(m) {
			return full
		}
	}
	r.admitted.Add(1)
	r.announce(control.Notice_NOTICE_JOINED, m)
	r.members = append(r.members, m)
	r.welcome(m, seat, false)
	return nil
}

// freeHeldSeat gives up the seat that has been held longest, if most are held.
// So joining and dropping cannot lock a room, and a busy room keeps its promise.
func (r *Room) freeHeldSeat() bool {
	held := slices.DeleteFunc(slices.Clone(r.members), func(m *member) bool { return !m.away })
	if len(held) <= r.rules.seats/2 {
		return false
	}
	r.remove(slices.MinFunc(held, func(a, b *member) int { return cmp.Compare(a.heldUntil, b.heldUntil) }), nil)
	return true
}

func (r *Room) resume(token string, seat *Seat) *control.Problem {
	for _, m := range r.members {
		if subtle.ConstantTimeCompare([]byte(m.token), []byte(token)) == 1 && (m.seat == nil || !seat.caller.OnlyIfAway) {
			if m.seat != nil {
				m.seat.link.Close(control.Problemf(control.Reason_REASON_REPLACED, "another connection took over this seat"))
			}
			m.caller.Address = seat.caller.Address
			seat.caller = m.caller
			r.welcome(m, seat, true)
			return nil
		}
	}
	return seatGone()
}

func seatGone() *control.Problem {
	return control.Problemf(control.Reason_REASON_BAD_TOKEN, "the seat is no longer held")
}

func (r *Room) welcome(m *member, seat *Seat, resumed bool) {
	seat.member, m.token = m, r.name+tokenMark+rand.Text()
	m.rewire(seat, m.inputs)
	r.publish()
	welcome := &control.Welcome{
		Version: control.Version, Room: r.info(), Member: m.id, Token: m.token, Resumed: resumed,
		Settings: r.rules.shown, History: slices.Clone(r.talk.history),
	}
	if r.play != nil {
		welcome.World = r.play.describe(m.player)
	}
	if r.lobby != nil {
		welcome.Lobby = r.describeLobby()
		r.lobby.changed = true
	}
	m.tell(&control.ServerMessage{Body: &control.ServerMessage_Welcome{Welcome: welcome}})
	if !r.plan.hasGame() {
		m.tell(r.newListing())
	}
	if r.paused.Load() {
		m.tell(chatMessage(pauseNotice(true)))
	}
	seat.link.Flush(time.Now())
}

// cleanProfile may be called from any goroutine.
func (r *Room) cleanProfile(asked *control.Profile) *control.Profile {
	settings := r.plan.rules()
	profile := &control.Profile{Name: r.hub.filter.blank(clean(asked.GetName(), settings.NameLength, settings.PlainText))}
	if slices.Contains(r.hub.options.Skins, asked.GetSkin()) {
		profile.Skin = asked.GetSkin()
	}
	return profile
}

// takeProfile makes the profile that the member last asked for the one that others see.
func (r *Room) takeProfile(m *member) {
	profile := m.nextProfile.Swap(nil)
	if profile == nil {
		return
	}
	m.profile = profile
	r.showAnew(m)
}

// showAnew tells the others how the member now appears.
func (r *Room) showAnew(m *member) {
	if r.play != nil {
		r.play.roster.setPerson(m)
	}
	if r.lobby != nil {
		r.lobby.changed = true
	}
}

func (r *Room) request(m *member, request *control.ClientMessage) {
	switch body := request.GetBody().(type) {
	case *control.ClientMessage_Profile:
		if r.lobby != nil || r.play == nil {
			r.takeProfile(m)
		}
	case *control.ClientMessage_Chat:
		r.chat(m, body.Chat)
	case *control.ClientMessage_Leave:
		r.remove(m, control.Problemf(control.Reason_REASON_LEFT, "you left"))
	case *control.ClientMessage_Ready, *control.ClientMessage_Start, *control.ClientMessage_End:
		if problem := r.lobbyRequest(m, request); problem != nil {
			r.refuse(m, problem)
		}
	}
}

// disconnect holds the member's place if the network was to blame, and otherwise frees it.
func (r *Room) disconnect(m *member, reason control.Reason) {
	m.rewire(nil, m.inputs)
	mayReturn := reason == control.Reason_REASON_DROPPED || reason == control.Reason_REASON_IDLE || reason == control.Reason_REASON_TOO_SLOW
	if !mayReturn || r.rules.ReconnectMs == 0 {
		r.remove(m, nil)
		return
	}
	m.heldUntil = r.hub.now() + fromMs(r.rules.ReconnectMs)
	if r.lobby != nil {
		r.lobby.changed = true
	}
	if r.play != nil && m.lastInput.Held != 0 && !r.play.Spec.InputMoves {
		r.play.World.Input(m.player, core.Input{X: m.lastInput.X, Y: m.lastInput.Y}) // Let go of the keys.
	}
}

func (r *Room) expireSeats(now time.Duration) {
	for i := len(r.members) - 1; i >= 0; i-- {
		if m := r.members[i]; m.away && now >= m.heldUntil {
			r.remove(m, nil)
		}
	}
}

// remove frees a member's place. The goodbye is for one who is still connected.
func (r *Room) remove(m *member, goodbye *control.Problem) {
	r.reportLeavers(m)
	if m.seat != nil {
		m.seat.link.Close(goodbye)
	}
	m.rewire(nil, nil)
	r.members = slices.DeleteFunc(r.members, func(other *member) bool { return other == m })
	r.announce(control.Notice_NOTICE_LEFT, m)
	if r.lobby != nil {
		r.lobby.changed = true
	}
	if r.play != nil && m.player != 0 {
		r.play.World.Leave(m.player)
		r.play.roster.remove(m.player)
		r.readEvents()
	}
}
