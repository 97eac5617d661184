package protocol

import (
	"github.com/morula-engine/morula/net/internal/replicate"
	"github.com/morula-engine/morula/net/internal/wire"
)

type (
	// Snapshot is one client's share of a send, valid only during EncodeSnapshot. Its Player is the
	// client's id. LeaderboardDue and MinimapDue say that those are to be sent, and Standings has every player.
	Snapshot = replicate.Update
	// Changes is how a client's view differs from the last one. Gone lists the entities that have left it, Added
	// gives those that came, and Kept the other moving ones, of which some have Moved. Fresh says that
	// everything from before is gone. View is the box, and Own the game's own bytes.
	Changes = wire.Changes
	// Entity has the methods Slot, Kind, Owner, Extra and Place, whose lengths are multiples of the game's quantum.
	Entity = wire.Track
	// Departure has the Slot of an entity that has gone and, if it was Eaten, that of its Eater.
	Departure = wire.Departure
	// Leaderboard has the Leaders, and the client's own Rank.
	Leaderboard = wire.Leaderboard
	// Leader has a Player and their Score.
	Leader = wire.Leader
	// Dot is a Player on the minimap, with a Score, and X and Y from -1 to 1.
	Dot = wire.Dot
)

// Viewer reads snapshots for one client. The zero value is ready. What a method
// returns lasts until its next call, and once its buffers have grown it allocates nothing.
type Viewer struct {
	baseline wire.Baseline
	board    Leaderboard
	dots     []Dot
	scratch  []byte
}

// Changes returns what has changed in the client's view. Call it once for each snapshot. The result lasts only as long as the snapshot.
func (v *Viewer) Changes(snapshot *Snapshot) *Changes { return snapshot.Compare(&v.baseline) }

// Leaderboard returns the best players and the client's rank.
func (v *Viewer) Leaderboard(snapshot *Snapshot) *Leaderboard {
	v.scratch = snapshot.AppendLeaderboard(v.scratch[:0], snapshot.Player)
	_ = v.board.Decode(v.scratch) // It was encoded just now.
	return &v.board
}

// Minimap returns the players on the minimap.
func (v *Viewer) Minimap(snapshot *Snapshot) []Dot {
	v.dots, _ = wire.DecodeMinimap(v.dots[:0], snapshot.Minimap()) // It was encoded just now.
	return v.dots
}
