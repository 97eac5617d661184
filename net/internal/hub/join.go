package hub

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/room"
)

// Join seats a client where its hello asks, and sends its link the welcome.
func (h *Hub) Join(request room.JoinRequest) (*room.Session, *control.Problem) {
	hello := request.Hello
	if problem := control.CheckHello(hello); problem != nil {
		return nil, problem
	}
	if h.Draining() && hello.GetResume() == "" {
		return nil, room.Stopping()
	}
	defer h.joining.Add(-1)
	if h.joining.Add(1) > maxJoining {
		return nil, control.Problemf(control.Reason_REASON_FULL, "too many people are joining just now")
	}
	if r := h.shared.PartyRoom(hello.GetParty()); r != nil && leadsTo(hello, r) {
		request.MayWait = true
		if session, problem := h.enter(r, request); problem.GetReason() != control.Reason_REASON_NO_SUCH_ROOM {
			return session, problem
		}
		request.MayWait = false
	}
	switch to := hello.GetDestination().(type) {
	case *control.Hello_WaitingRoom:
		return h.waiting.Join(request)
	case *control.Hello_Resume:
		return h.resume(to.Resume, request)
	case *control.Hello_Create:
		return h.create(to.Create, request)
	case *control.Hello_QuickMatch:
		return h.place(func(r *room.Room) bool { return r.Template.Game.Name == to.QuickMatch && takesStrangers(r) }, request)
	}
	return h.joinNamed(hello.GetRoom(), request)
}

// leadsTo reports whether the room of a client's party is what its hello asks for, or as good.
func leadsTo(hello *control.Hello, r *room.Room) bool {
	switch to := hello.GetDestination().(type) {
	case nil:
		return true
	case *control.Hello_Room:
		return to.Room == "" || to.Room == r.Name || to.Room == r.Template.Name && !r.Owned
	case *control.Hello_QuickMatch:
		return to.QuickMatch == r.Template.Game.Name && takesStrangers(r)
	}
	return false
}

func takesStrangers(r *room.Room) bool {
	listing := r.Template.Listing()
	return !listing.Unlisted && listing.Password == ""
}

// enter asks one room for a seat. A private room's name stands in for its template's password.
func (h *Hub) enter(r *room.Room, request room.JoinRequest) (*room.Session, *control.Problem) {
	if !r.Private {
		if problem := h.checkPassword(r.Template, request); problem != nil {
			return nil, problem
		}
	}
	return r.Join(h.withData(r.Template, request))
}

func (h *Hub) checkPassword(t *room.Template, request room.JoinRequest) *control.Problem {
	wanted, given, from := t.Listing().Password, request.Hello.GetPassword(), guard.Network(request.Identity.Address)
	digest := func(password string) []byte {
		sum := sha256.Sum256([]byte(norm.NFC.String(strings.TrimSpace(password))))
		return sum[:]
	}
	switch {
	case wanted == "":
		return nil
	case given == "":
		return control.Problemf(control.Reason_REASON_PASSWORD, "this room has a password")
	case h.guesses.Exhausted(from):
		return control.Problemf(control.Reason_REASON_JOINS_TOO_FAST, "too many wrong passwords: wait a moment")
	case subtle.ConstantTimeCompare(digest(given), digest(wanted)) == 1:
		return nil
	}
	h.guesses.Allow(from)
	return control.Problemf(control.Reason_REASON_PASSWORD, "that is not this room's password")
}

func (h *Hub) resume(token string, request room.JoinRequest) (session *room.Session, problem *control.Problem) {
	name, _, _ := strings.Cut(token, control.TokenMark)
	problem = room.SeatGone()
	if r := cmp.Or(h.seats.find(token), h.named(name)); r != nil {
		session, problem = r.Join(request)
	}
	// A client that only hints at its old seat does so on every visit, and may come back after a kick.
	if problem.GetReason() == control.Reason_REASON_BAD_TOKEN && !request.OnlyIfAway {
		problem = cmp.Or(h.shared.Expulsion(token), problem)
	}
	return session, problem
}

// Destination returns the operator's room that a hello leads to, or to a copy of, and its game. Either may be unknown.
// A hello that names no room is given one, so that its party cannot lead it to another after it has been vetted.
func (h *Hub) Destination(hello *control.Hello) (name, game string) {
	if hello.GetQuickMatch() != "" || hello.GetWaitingRoom() != nil {
		return "", hello.GetQuickMatch()
	}
	if name = cmp.Or(hello.GetRoom(), hello.GetCreate().GetLike(), hello.GetResume()); name == "" {
		if r := h.shared.PartyRoom(hello.GetParty()); r != nil {
			name = r.Name
		} else {
			name = h.firstName()
		}
		if hello.GetCreate() == nil {
			hello.Destination = &control.Hello_Room{Room: name}
		}
	}
	name = control.OriginalRoom(name)
	if t := h.template(name); t != nil {
		game = t.Game.Name
	}
	return name, game
}

// firstName names the first room that is listed, if any is.
func (h *Hub) firstName() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, t := range h.templates {
		if !t.Listing().Unlisted {
			return t.Name
		}
	}
	return ""
}

func (h *Hub) joinNamed(name string, request room.JoinRequest) (*room.Session, *control.Problem) {
	name = cmp.Or(name, h.firstName())
	r := h.named(name)
	switch {
	case name == "":
		return nil, control.Problemf(control.Reason_REASON_NO_SUCH_ROOM, "this server lists no room: use the link to one")
	case r == nil && h.template(name) != nil:
		return nil, control.Problemf(control.Reason_REASON_ROOM_FAILED, "room %s has failed: try again in a while", name)
	case r == nil:
		return nil, noSuchRoom(name)
	case r.Owned || r == h.waiting || request.Hello.GetSpectate():
		request.MayWait = r.Phase() == control.Phase_PHASE_IN_GAME // Whoever has its link was invited.
		return h.enter(r, request)
	case !r.Stuck():
		if session, problem := h.enter(r, request); !lacksSeat(problem) {
			return session, problem
		}
	}
	if problem := h.checkPassword(r.Template, request); problem != nil { // Before a copy is opened, which nobody would then close.
		return nil, problem
	}
	return h.place(func(other *room.Room) bool { return other.Template == r.Template && !other.Owned }, request)
}

// withData adds what the game keeps for the player. It runs before the room is asked, so that no tick waits for the disk.
func (h *Hub) withData(t *room.Template, request room.JoinRequest) room.JoinRequest {
	key := request.Identity.Key()
	if !t.Rules().WantsIdentity || key == "" || h.options.LoadPlayer == nil {
		return request
	}
	ctx, cancel := context.WithTimeout(h.life, loadTimeout)
	defer cancel()
	// The game saves as an old seat is freed. If that came later, it would overwrite this visit's data.
	h.shared.FreeHeldSeats(ctx, t.Game.Name, request.Identity)
	if request.DataUnread = h.shared.DataInUse(t.Game.Name, request.Identity); request.DataUnread {
		return request
	}
	var err error
	if request.Data, err = h.options.LoadPlayer(ctx, t.Game.Name, key); err != nil {
		h.shared.Logger.Warn("a player's data could not be read, so this visit will not overwrite it", "game", t.Game.Name, "error", err)
		request.DataUnread = true
	}
	return request
}

// FreeHeldSeats frees the seats that are held for a person, and reports whether there were any.
func (h *Hub) FreeHeldSeats(who room.Identity) bool {
	ctx, cancel := context.WithTimeout(h.life, loadTimeout)
	defer cancel()
	return h.shared.FreeHeldSeats(ctx, "", who)
}

// lacksSeat reports whether another room might do where this problem was met.
func lacksSeat(problem *control.Problem) bool {
	reason := problem.GetReason()
	return reason == control.Reason_REASON_FULL || reason == control.Reason_REASON_IN_PROGRESS || reason == control.Reason_REASON_NO_SUCH_ROOM
}

// place tries the public rooms that fit, and opens another when none has a seat.
// Only a room decides who gets its seats, so two joins cannot both take the last.
func (h *Hub) place(fits func(*room.Room) bool, request room.JoinRequest) (*room.Session, *control.Problem) {
	var tried []*room.Room
	suits := func(r *room.Room) bool {
		switch {
		case slices.Contains(tried, r):
			return false
		case request.Hello.GetSpectate():
			return !r.Stuck() && !r.Suspended()
		}
		return r.HasSeat() && (request.Hello.GetParty() == "" || r.Players() == 0 || r.FreeSeats() >= partySeats)
	}
	for {
		r, fresh, problem := h.pick(fits, suits)
		if problem != nil {
			return nil, problem
		}
		session, problem := h.enter(r, request)
		// A new room that nobody could enter will not be bettered by another.
		if !lacksSeat(problem) || fresh && !r.EverAdmitted() {
			return session, problem
		}
		tried = append(tried, r)
	}
}

// pick returns the fullest room that fits and suits, or a fresh one that fits.
func (h *Hub) pick(fits, suits func(*room.Room) bool) (best *room.Room, fresh bool, _ *control.Problem) {
	h.mu.Lock()
	defer h.mu.Unlock()
	var like *room.Template
	for _, r := range publicAmong(h.find(hasGame)) {
		if !fits(r) {
			continue
		}
		if like == nil && r.Permanent {
			like = r.Template
		}
		if suits(r) && (best == nil || r.Players() > best.Players()) {
			best = r
		}
	}
	if best != nil {
		return best, false, nil
	}
	best, problem := h.openCopy(room.Descriptor{Template: like})
	return best, true, problem
}
