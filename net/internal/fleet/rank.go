package fleet

import (
	"container/heap"
	"slices"
	"time"

	"github.com/morula-engine/morula/net/internal/control"
)

// wish is what a player would like.
type wish struct {
	kind wishKind
	// name is a game's, or that of an operator's room.
	name, region string
}

type wishKind uint8

const (
	firstRoom wishKind = iota
	anyOfGame
	anyLike
	newLike
	waitingRoom
)

func (w wish) fits(v *server, o *offer) bool {
	switch {
	case o.info == nil || w.kind == waitingRoom:
		return o.info == nil && w.kind == waitingRoom
	case w.kind == anyOfGame:
		return o.game == w.name
	case w.kind == firstRoom:
		return o.like == v.rooms[0].like
	}
	return o.like == w.name
}

// candidate is how well a server meets a wish.
type candidate struct {
	*server
	// room is its fullest fitting room that has a seat. Without one, the server opens another.
	room                    *offer
	fits, able, roomy, near bool
	// company is preferred, so that a quiet fleet does not leave each player alone.
	company uint32
	load    float64
}

func (w wish) consider(v *server) candidate {
	c := candidate{server: v, near: v.Region == w.region || w.region == ""}
	for i := range v.rooms {
		if o := &v.rooms[i]; w.fits(v, o) {
			if c.fits = true; w.kind != newLike && o.open() && (c.room == nil || o.players > c.room.players) {
				c.room = o
			}
		}
	}
	if c.room != nil {
		// A lobby starts sooner the fuller it is. In an open world any company will do, and load decides.
		if c.company = c.room.players; c.room.phase == control.Phase_PHASE_OPEN {
			c.company = min(c.company, 1)
		}
	}
	// Tickets that may never be used steer players elsewhere, but do not turn them away.
	c.able, c.roomy = c.fits && v.takesPlayers() && v.Players < v.Capacity, v.Players+v.sent < v.Capacity
	c.load = float64(v.Players+v.sent) / float64(max(v.Capacity, 1))
	return c
}

// ranking is a heap of every server for one wish, so that a placement need not look at them all.
type ranking []candidate

func (r *ranking) Len() int      { return len(*r) }
func (r *ranking) Swap(i, j int) { (*r)[i], (*r)[j] = (*r)[j], (*r)[i] }

// Push and Pop are for heap.Interface, and are never called.
func (r *ranking) Push(any) {}
func (r *ranking) Pop() any { return nil }

func (r *ranking) Less(i, j int) bool {
	switch a, b := &(*r)[i], &(*r)[j]; {
	case a.able != b.able:
		return a.able
	case a.roomy != b.roomy:
		return a.roomy
	case a.near != b.near:
		return a.near
	case a.company != b.company:
		return a.company > b.company
	case a.load != b.load:
		return a.load < b.load
	default:
		return a.id < b.id
	}
}

func (s *servers) rank(w wish) *ranking {
	if s.rankings == nil || time.Since(s.rankedAt) > rankingAge {
		s.rankings, s.rankedAt = map[wish]*ranking{}, time.Now()
	}
	r := s.rankings[w]
	if r == nil {
		r = new(make(ranking, len(s.all)))
		for i, v := range s.all {
			(*r)[i] = w.consider(v)
		}
		heap.Init(r)
		s.rankings[w] = r
	}
	// The others may be stale, but the top one is made true.
	for top := *r; len(top) > 0; heap.Fix(r, 0) {
		fresh := w.consider(top[0].server)
		if fresh == top[0] {
			break
		}
		top[0] = fresh
	}
	return r
}

// best picks a server, and counts the player in until that server is heard again.
func (s *servers) best(w wish) (status, *control.Problem) {
	switch r := *s.rank(w); {
	case len(r) > 0 && r[0].able:
		if r[0].sent++; r[0].room != nil {
			r[0].room.players++
		}
		return r[0].status, nil
	case len(r) > 0 && w.name != "" && !slices.ContainsFunc(r, func(c candidate) bool { return c.fits }):
		return status{}, control.Problemf(control.Reason_REASON_NO_SUCH_ROOM, "no server has a room or game %.64q", w.name)
	}
	return status{}, noServer()
}
