package hub

import (
	"cmp"
	"crypto/rand"
	"slices"
	"strconv"
	"strings"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/room"
)

func (h *Hub) create(asked *control.NewLobby, request room.JoinRequest) (*room.Session, *control.Problem) {
	like := h.named(asked.GetLike())
	if like == nil || !hasGame(like) {
		return nil, noSuchRoom(asked.GetLike())
	}
	t := like.Template
	if problem := h.checkPassword(t, request); problem != nil {
		return nil, problem
	}
	custom, problem := t.CheckCustom(room.Custom{Mode: asked.GetMode(), Changes: asked.GetSettings().AsMap(), Matches: asked.GetMatches() && t.Game.Match == nil})
	if problem != nil {
		return nil, problem
	}
	d := room.Descriptor{
		Template: t, Title: t.CleanText(asked.GetTitle(), maxTitleLength), Private: asked.GetPrivate(), Owned: true, FirstCustom: custom,
	}
	if !d.Private && (custom.Matches || len(custom.Changes) > 0) { // Each set of rules would get a leaderboard.
		return nil, control.Problemf(control.Reason_REASON_NOT_ALLOWED, "only a private room may have rules of its own")
	}
	if request.Identity.Limited {
		d.Maker = guard.Network(request.Identity.Address)
	}
	request = h.withData(t, request)
	h.mu.Lock()
	r, problem := h.openCopy(d)
	if problem != nil {
		h.mu.Unlock()
		return nil, problem
	}
	// Nobody else can find the room until mu is free, so its maker is first in line, and its host.
	await := r.QueueJoin(request)
	h.mu.Unlock()
	return await()
}

// openCopy opens a room that is not the operator's. The caller holds mu.
func (h *Hub) openCopy(d room.Descriptor) (*room.Room, *control.Problem) {
	like := d.Template
	isWorld, limited := d.Owned && like.Game.Match == nil, d.Maker.IsValid()
	ownedWorld := func(r *room.Room) bool { return r.Owned && r.Template.Game.Match == nil }
	switch {
	case h.life.Err() != nil:
		return nil, room.Stopping()
	case !slices.ContainsFunc(h.templates, func(t *template) bool { return t.Template == like }):
		return nil, control.Problemf(control.Reason_REASON_NO_SUCH_ROOM, "this server has no room of that game")
	case isWorld && limited && !h.makeSpace(maxOwnedWorldsPerAddress, func(r *room.Room) bool { return ownedWorld(r) && r.Maker == d.Maker }):
		return nil, control.Problemf(control.Reason_REASON_CROWDED, "your address has already made %d worlds: join one of those", maxOwnedWorldsPerAddress)
	case isWorld && !h.makeSpace(cmp.Or(h.shared.Site().MaxPlayerWorlds, defaultOwnedWorlds), ownedWorld), len(h.rooms) > MaxRooms && !h.makeSpace(MaxRooms, hasGame):
		return nil, control.Problemf(control.Reason_REASON_FULL, "the server has no space for another room")
	case limited:
		h.makeSpace(maxEmptyPerAddress, func(r *room.Room) bool { return r.Maker == d.Maker && !r.EmptySince().IsZero() })
	}
	if d.Name = h.nameCopy(d); d.Private {
		d.Title = cmp.Or(d.Title, like.Name)
	}
	return h.open(d), nil
}

// makeSpace closes the private rooms that have been empty longest, until fewer than limit rooms count.
// It reports whether that was enough. The caller holds mu.
func (h *Hub) makeSpace(limit int, counts func(*room.Room) bool) bool {
	rooms := h.find(counts)
	excess := len(rooms) + 1 - limit
	empty := slices.DeleteFunc(rooms, func(r *room.Room) bool { return r.EmptySince().IsZero() })
	if len(empty) < excess {
		return false
	}
	slices.SortStableFunc(empty, func(a, b *room.Room) int { return a.EmptySince().Compare(b.EmptySince()) })
	for _, r := range empty[:max(excess, 0)] {
		r.End(room.Closed())
	}
	return true
}

// nameCopy uses a tilde, which no operator's name has. Numbers are not reused, so an old link never leads to strangers. The caller holds mu.
func (h *Hub) nameCopy(d room.Descriptor) string {
	like := d.Template.Name
	if d.Private {
		return like + "~" + strings.ToLower(rand.Text())
	}
	h.copies[like]++
	return like + "~" + strconv.FormatUint(h.copies[like]+1, 10)
}
