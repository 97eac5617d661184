// Package spectate aims the camera of someone who has no seat in a world: a spectator, or the viewer of a log.
package spectate

import (
	"slices"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

const (
	// LeaderStayMs is the least time that the camera stays with a leader, so that it does not flit between rivals.
	LeaderStayMs = 5000
	// defaultViewShare is how much of the map is shown around a player for whom the game has no view.
	defaultViewShare = 0.25
)

// Camera is what a viewer wants to see. It only ever reads the world.
type Camera struct {
	// Follow is a player, or 0 for the leader. The leader also stands in for one who has left.
	Follow core.PlayerID `json:"follow"`
	// Centre and Half, if set, replace the centre and the half sizes of that player's view.
	Centre *[2]float32 `json:"centre"`
	Half   *[2]float32 `json:"half"`
}

// Choose returns the player to show, or the zero Standing in an empty world. The player
// shown so far wins a tie for the lead and, with stay, keeps the camera while alive.
func (c Camera) Choose(standings []core.Standing, shown core.PlayerID, stay bool) (best core.Standing) {
	var current core.Standing
	for _, row := range standings {
		if row.Player == c.Follow {
			return row
		}
		if row.Player == shown {
			current = row
		}
		if best.Player == 0 || row.Alive && !best.Alive || row.Alive == best.Alive && row.Score > best.Score {
			best = row
		}
	}
	if current.Alive && (stay || current.Score >= best.Score) {
		return current
	}
	return best
}

// Fill sets view to what the camera sees.
func (c Camera) Fill(view *core.View, game core.Game, player core.Standing, standings []core.Standing) {
	spec := game.Spec()
	if !viewOf(game, player.Player, view) {
		// A game need only have views for people. Its client may still need the rest of one, such as the map's layout.
		if i := slices.IndexFunc(standings, func(row core.Standing) bool { return !row.Bot }); i >= 0 {
			viewOf(game, standings[i].Player, view)
		}
		view.Box = asm.BoxAround(player.X, player.Y, spec.HalfWidth*defaultViewShare, spec.HalfHeight*defaultViewShare)
	}
	box := view.Box
	x, y, halfWidth, halfHeight := (box.MinX+box.MaxX)/2, (box.MinY+box.MaxY)/2, (box.MaxX-box.MinX)/2, (box.MaxY-box.MinY)/2
	if c.Centre != nil {
		x, y = core.Clamp(c.Centre[0], -spec.HalfWidth, spec.HalfWidth), core.Clamp(c.Centre[1], -spec.HalfHeight, spec.HalfHeight)
	}
	if c.Half != nil {
		halfWidth, halfHeight = core.Clamp(c.Half[0], spec.Quantum, 2*spec.HalfWidth), core.Clamp(c.Half[1], spec.Quantum, 2*spec.HalfHeight)
	}
	view.Box = asm.BoxAround(x, y, halfWidth, halfHeight)
}

// viewOf reports whether the game has a view for a player.
func viewOf(game core.Game, player core.PlayerID, view *core.View) (ok bool) {
	*view = core.View{Own: view.Own[:0]}
	if player == 0 {
		return false
	}
	defer func() {
		if recover() != nil {
			view.Own = view.Own[:0]
		}
	}()
	game.View(player, view)
	return view.Box.MaxX > view.Box.MinX
}
