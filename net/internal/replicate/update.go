package replicate

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/wire"
)

// Update holds what is sent to one viewer in one broadcast. It is valid only during the call to show.
type Update struct {
	Player core.PlayerID
	Ack    wire.Ack
	// Latencies has the viewer's round-trip time, and everyone's in a game whose client extrapolates other players by theirs.
	Latencies []wire.Latency
	*Boards
	// Camera, if set, is seen in place of the player's own view.
	Camera *core.View
	// Party has the players of the viewer's party, and Scope says whom else their minimap shows.
	Party []core.PlayerID
	Scope wire.MinimapScope
	// Names is set for a viewer who is told only of the players whom they meet.
	Names Names

	replicator *Replicator
	*scratch
}

// scratch is the part of an Update that outlasts a broadcast.
type scratch struct {
	encoder wire.Encoder
	view    core.View
	players []core.PlayerID
	minimap []byte
}

// Names is a viewer's part of a large roster.
type Names interface {
	// AppendUnmet appends a control message that names those of the players whom the viewer does not know yet, if there are any.
	AppendUnmet(dst []byte, players []core.PlayerID, asJSON bool) []byte
}

// Boards are the leaderboard, minimap and latency table, which are sent less often than states.
type Boards struct {
	wire.Boards
	LeaderboardDue, MinimapDue, LatenciesDue bool
	Standings                                []core.Standing
}

// View returns what the viewer sees.
func (u *Update) View() *core.View {
	if u.Camera != nil {
		return u.Camera
	}
	u.view.Own = u.view.Own[:0]
	u.replicator.World.Game().View(u.Player, &u.view)
	return &u.view
}

// Minimap returns the viewer's minimap message. Most viewers share one.
func (u *Update) Minimap() []byte {
	if u.Scope == wire.ScopeAll && len(u.Party) < 2 {
		return u.Boards.Minimap()
	}
	u.minimap = u.AppendMinimap(u.minimap[:0], u.replicator.Spec, u.Player, u.Party, u.Scope)
	return u.minimap
}

// State returns the state message that brings base up to date. It advances base, so the message must be delivered.
func (u *Update) State(base *wire.Baseline) []byte {
	return u.encoder.Encode(u.replicator.frame, base, u.Player, u.View(), u.Ack)
}

// News is State, but returns nil if nothing has happened to the viewer.
func (u *Update) News(base *wire.Baseline) []byte {
	return u.encoder.EncodeNews(u.replicator.frame, base, u.Player, u.View(), u.Ack)
}

// Compare is State for a protocol with its own encoding.
func (u *Update) Compare(base *wire.Baseline) *wire.Changes {
	return u.encoder.Compare(u.replicator.frame, base, u.Player, u.View())
}

// AppendNames follows State or News. It appends the message, if any, that must come before the state and the boards.
func (u *Update) AppendNames(dst []byte, asJSON bool) []byte {
	if u.Names == nil {
		return dst
	}
	u.players = u.encoder.AppendPlayers(u.players[:0], u.replicator.frame)
	if u.LeaderboardDue {
		u.players = u.AppendLeaders(u.players)
	}
	if u.MinimapDue {
		u.players = wire.AppendDotPlayers(u.players, u.Minimap())
	}
	return u.Names.AppendUnmet(dst, u.players, asJSON)
}

// Spec returns the world's.
func (u *Update) Spec() *core.Spec { return &u.replicator.Spec }
