package seats

import "github.com/morula-engine/morula/core"

// Enter marks the player as alive at a place. When they die their camera stays
// there, until Spectate.
func (s *Seat[T]) Enter(x, y float32) {
	s.X, s.Y, s.Alive, s.spectating = x, y, true, false
}

// Spectate makes the camera follow a player, or the leader if that is 0, whenever this one is dead.
func (s *Seat[T]) Spectate(watched core.PlayerID) { s.spectating, s.watched = true, watched }

// Rank finds the living player with the best score. Call it at the end of each step.
// The leader keeps the lead in a tie, so that cameras do not flit.
func (t *Table[T]) Rank() {
	best := t.living(t.leader)
	for seat := range t.All() {
		if seat.Alive && (best == nil || seat.Score > best.Score) {
			best = seat
		}
	}
	if t.leader = 0; best != nil {
		t.leader = best.Player
	}
}

// Followed returns the seat that a viewer's camera is on, which may be their own. It changes nothing.
func (t *Table[T]) Followed(viewer *Seat[T]) *Seat[T] {
	if viewer.Alive || !viewer.spectating {
		return viewer
	}
	if watched := t.living(viewer.watched); watched != nil {
		return watched
	}
	if leader := t.living(t.leader); leader != nil {
		return leader
	}
	return viewer
}

func (t *Table[T]) living(id core.PlayerID) *Seat[T] {
	if seat := t.Get(id); seat != nil && seat.Alive {
		return seat
	}
	return nil
}
