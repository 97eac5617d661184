package room

import (
	"cmp"
	"crypto/rand"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/morula-engine/morula/net/internal/control"
	"github.com/morula-engine/morula/net/internal/guard"
)

// Caller is what the server knows of a client, whatever the client says. Any of it may be missing.
type Caller struct {
	Address netip.Addr
	// Limited says that the limits per address hold for it.
	Limited bool
	// Account is whom the operator's site gave the client's pass to.
	Account string
	// Guest is the id in the client's guest token.
	Guest string
	// OnlyIfAway keeps a resume from taking the seat of a connection that is still open.
	OnlyIfAway bool
}

// applicant is a client that wants a seat.
type applicant struct {
	hello  *control.Hello
	link   Link
	caller Caller
}

// CheckVersion refuses a client that speaks another version of the protocol.
func CheckVersion(hello *control.Hello) *control.Problem {
	if hello.GetVersion() == control.Version {
		return nil
	}
	return control.Problemf(control.Reason_REASON_VERSION,
		"the client speaks version %d and the server version %d: reload or update it", hello.GetVersion(), control.Version)
}

// Join seats a client where its hello asks, and tells the link the welcome.
func (h *Hub) Join(hello *control.Hello, link Link, caller Caller) (*Seat, *control.Problem) {
	who := applicant{hello, link, caller}
	if problem := CheckVersion(hello); problem != nil {
		return nil, problem
	}
	if h.Draining() && hello.GetResume() == "" {
		return nil, stopping()
	}
	defer h.applicants.Add(-1)
	if h.applicants.Add(1) > maxApplicants {
		return nil, control.Problemf(control.Reason_REASON_FULL, "too many people are joining just now")
	}
	switch to := hello.GetDestination().(type) {
	case *control.Hello_WaitingRoom:
		return h.waiting.enter(who)
	case *control.Hello_Resume:
		name, _, _ := strings.Cut(to.Resume, tokenMark)
		if r := h.named(name); r != nil {
			return r.enter(who)
		}
		return nil, seatGone()
	case *control.Hello_Create:
		return h.create(to.Create, who)
	case *control.Hello_QuickMatch:
		return h.place(func(r *Room) bool { return r.plan.Game.Name == to.QuickMatch }, who)
	}
	name := cmp.Or(hello.GetRoom(), h.plans[0].Name)
	r := h.named(name)
	if r == nil {
		return nil, noSuchRoom(name)
	}
	if r.owned || r == h.waiting {
		return r.enter(who)
	}
	if !r.watchdog.isStuck() {
		if seat, problem := r.enter(who); problem == nil || !lacksSeat(problem) {
			return seat, problem
		}
	}
	return h.place(func(other *Room) bool { return other.plan == r.plan && !other.owned }, who)
}

func noSuchRoom(name string) *control.Problem {
	return control.Problemf(control.Reason_REASON_NO_SUCH_ROOM, "there is no room %.64q", name)
}

// lacksSeat reports whether another room might do where this problem was met.
func lacksSeat(problem *control.Problem) bool {
	reason := problem.GetReason()
	return reason == control.Reason_REASON_FULL || reason == control.Reason_REASON_IN_PROGRESS || reason == control.Reason_REASON_NO_SUCH_ROOM
}

func (h *Hub) named(name string) *Room {
	h.mu.Lock()
	defer h.mu.Unlock()
	if found := h.find(func(r *Room) bool { return r.name == name }); len(found) > 0 {
		return found[0]
	}
	return nil
}

// place tries the public rooms that fit, and opens another when none has a seat.
// Only a room decides who gets its seats, so two joins cannot both take the last.
func (h *Hub) place(fits func(*Room) bool, who applicant) (*Seat, *control.Problem) {
	var tried []*Room
	for {
		r, fresh, problem := h.pick(fits, tried)
		if problem != nil {
			return nil, problem
		}
		seat, problem := r.enter(who)
		// A new room that nobody could enter will not be bettered by another.
		if problem == nil || !lacksSeat(problem) || fresh && r.admitted.Load() == 0 {
			return seat, problem
		}
		tried = append(tried, r)
	}
}

// pick returns the fullest untried room that seems to have a seat, or a fresh one.
func (h *Hub) pick(fits func(*Room) bool, tried []*Room) (best *Room, fresh bool, _ *control.Problem) {
	h.mu.Lock()
	defer h.mu.Unlock()
	var like *plan
	for _, r := range h.find(func(r *Room) bool { return r.plan.hasGame() && !r.private && fits(r) }) {
		if like == nil && r.permanent {
			like = r.plan
		}
		if r.seemsOpen() && !slices.Contains(tried, r) && (best == nil || r.occupied.Load() > best.occupied.Load()) {
			best = r
		}
	}
	if best != nil {
		return best, false, nil
	}
	best, problem := h.openCopy(like, identity{})
	return best, true, problem
}

func (h *Hub) create(asked *control.NewLobby, who applicant) (*Seat, *control.Problem) {
	like := h.named(asked.GetLike())
	if like == nil || !like.plan.hasGame() {
		return nil, noSuchRoom(asked.GetLike())
	}
	title := h.filter.blank(clean(asked.GetTitle(), maxTitleLength, like.plan.rules().PlainText))
	id := identity{title: title, private: asked.GetPrivate(), owned: true}
	if who.caller.Limited {
		id.maker = guard.Network(who.caller.Address)
	}
	h.mu.Lock()
	r, problem := h.openCopy(like.plan, id)
	// Nobody else can find the room until mu is free, so its maker is first in line, and its host.
	var await func() (*Seat, *control.Problem)
	if problem == nil {
		await = r.ask(who)
	}
	h.mu.Unlock()
	if problem != nil {
		return nil, problem
	}
	return await()
}

// openCopy opens a room that lasts until it is empty. The caller holds mu.
func (h *Hub) openCopy(like *plan, id identity) (*Room, *control.Problem) {
	sameMaker := func(r *Room) bool { return r.isOwnedWorld() && r.maker == id.maker }
	switch {
	case h.life.Err() != nil:
		return nil, h.waiting.farewell()
	case like == nil:
		return nil, control.Problemf(control.Reason_REASON_NO_SUCH_ROOM, "this server has no room of that game")
	case len(h.rooms) > maxRooms, id.owned && like.Game.Match == nil && len(h.find((*Room).isOwnedWorld)) >= maxOwnedWorlds:
		return nil, control.Problemf(control.Reason_REASON_FULL, "the server has no space for another room")
	case id.maker.IsValid() && like.Game.Match == nil && len(h.find(sameMaker)) >= maxOwnedWorldsPerAddress:
		return nil, control.Problemf(control.Reason_REASON_CROWDED, "your address has already made %d worlds: join one of those", maxOwnedWorldsPerAddress)
	}
	// No operator's name has a tilde. Numbers are not reused, so an old link never leads to strangers.
	like.copies++
	id.name = like.Name + "~" + strconv.FormatUint(like.copies+1, 10)
	if id.private {
		id.name, id.title = like.Name+"~"+strings.ToLower(rand.Text()), cmp.Or(id.title, like.Name)
	}
	return h.open(like, id), nil
}

// Original returns the name of the operator's room that a room's name, or a seat's token, goes back to.
func Original(name string) string {
	if end := strings.IndexAny(name, "~"+tokenMark); end >= 0 {
		return name[:end]
	}
	return name
}

func (r *Room) isOwnedWorld() bool { return r.owned && r.lobby == nil }
