package fleet

import (
	"container/heap"
	"slices"
	"time"

	"github.com/morula-engine/morula/net/control"
)

// request is what a player would like.
type request struct {
	kind requestKind
	// name is a game's, or that of an operator's room.
	name, region string
}

type requestKind uint8

const (
	firstRoom requestKind = iota
	anyOfGame
	anyLike
	newLike
	waitingRoom
)

func (w request) fits(v *listedServer, o *offer) bool {
	switch {
	case o.info == nil || w.kind == waitingRoom:
		return o.info == nil && w.kind == waitingRoom
	case w.kind == anyOfGame:
		return o.game == w.name && o.info.TakesStrangers()
	case w.kind == firstRoom:
		// With none listed, a party may still lead to one.
		first := slices.IndexFunc(v.rooms, func(other offer) bool { return other.info != nil && !other.info.GetUnlisted() })
		return o.like == v.rooms[max(first, 0)].like
	}
	return o.like == w.name
}

// candidate is how well a server meets a request.
type candidate struct {
	*listedServer
	// room is its fullest fitting room that has a seat. Without one, the server opens another.
	room                           *offer
	fits, eligible, hasSpace, near bool
	// company is preferred, so that a quiet fleet does not leave each player alone.
	company uint32
	load    float64
}

func (w request) evaluate(v *listedServer) candidate {
	c := candidate{listedServer: v, near: v.Region == w.region || w.region == ""}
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
	c.eligible, c.hasSpace = c.fits && v.takesPlayers() && v.Players < v.Capacity, v.Players+v.sent < v.Capacity
	c.load = float64(v.Players+v.sent) / float64(max(v.Capacity, 1))
	return c
}

// ranking is a heap of every server for one request, so that a placement need not look at them all.
type ranking []candidate

func (r *ranking) Len() int      { return len(*r) }
func (r *ranking) Swap(i, j int) { (*r)[i], (*r)[j] = (*r)[j], (*r)[i] }

// Push and Pop are for heap.Interface, and are never called.
func (r *ranking) Push(any) {}
func (r *ranking) Pop() any { return nil }

func (r *ranking) Less(i, j int) bool {
	switch a, b := &(*r)[i], &(*r)[j]; {
	case a.eligible != b.eligible:
		return a.eligible
	case a.hasSpace != b.hasSpace:
		return a.hasSpace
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

func (s *servers) rank(w request) *ranking {
	if s.rankings == nil || time.Since(s.rankedAt) > rankingAge {
		s.rankings, s.rankedAt = map[request]*ranking{}, time.Now()
	}
	r := s.rankings[w]
	if r == nil {
		r = new(make(ranking, len(s.all)))
		for i, v := range s.all {
			(*r)[i] = w.evaluate(v)
		}
		heap.Init(r)
		s.rankings[w] = r
	}
	// The others may be stale, but the top one is made true.
	for top := *r; len(top) > 0; heap.Fix(r, 0) {
		fresh := w.evaluate(top[0].listedServer)
		if fresh == top[0] {
			break
		}
		top[0] = fresh
	}
	return r
}

// best picks a server, and counts the player in until that server is heard again.
func (s *servers) best(w request) (status, *control.Problem) {
	switch r := *s.rank(w); {
	case len(r) > 0 && r[0].eligible:
		if r[0].sent++; r[0].room != nil {
			r[0].room.players++
		}
		return r[0].status, nil
	case len(r) > 0 && w.name != "" && !slices.ContainsFunc(r, func(c candidate) bool { return c.fits }):
		return status{}, control.Problemf(control.Reason_REASON_NO_SUCH_ROOM, "no server has a room or game %.64q", w.name)
	}
	return status{}, noServer()
}
