package room

import (
	"time"

	"github.com/morula-engine/morula/internal/prefetch"
)

// membersPerPoll is how many sockets one thread polls at a time.
const membersPerPoll = 128

// poll reads every member's socket. Rooms take turns, so a room's memory has left the caches
// by its next tick. The system calls here are the time in which to fetch it back.
func (r *Room) poll(now time.Duration) {
	w := r.run
	if w.prefetcher != nil {
		w.prefetcher.Prefetch()
	}
	if w.Spec.StepMs <= maxPolledStepMs {
		w.polledAt = r.shared.Epoch.Add(now)
		w.Workers.Run((len(r.members)+membersPerPoll-1)/membersPerPoll, w.pollBatch)
	}
	w.Frame().Prefetch()
}

// pollBatch runs on any of the room's threads. A member's memory is a chain of pointers, so it is prefetched as a
// pipeline: while one member is polled, depth 0 is requested for the fifth after it, depth 1 for the fourth, and so on.
func (r *Room) pollBatch(_, batch int) {
	const depths = 5
	members := r.members[batch*membersPerPoll : min((batch+1)*membersPerPoll, len(r.members))]
	for next := -depths; next < len(members); next++ {
		for depth := max(0, next+depths-len(members)+1); depth < min(depths, next+depths+1); depth++ {
			members[next+depths-depth].prefetch(depth)
		}
		if next >= 0 && members[next].session != nil {
			members[next].session.link.Poll(r.run.polledAt)
		}
	}
}

func (m *member) prefetch(depth int) {
	switch {
	case depth == 0:
		prefetch.Of(m)
	case m.session == nil:
	case depth == 1:
		prefetch.Of(m.session)
		m.inputs.Prefetch()
	case m.session.prefetcher != nil:
		m.session.prefetcher.Prefetch(depth - 2)
	}
}

// prefetchView is for a room on one thread. On several, the viewer may be another thread's.
func (r *Room) prefetchView(viewer int) {
	if w := r.run; viewer < len(r.members) && w.Workers.Alone() {
		if s := r.members[viewer].session; s != nil && s.prefetcher != nil {
			s.prefetcher.PrefetchView(w.Frame())
		}
	}
}
