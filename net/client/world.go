package client

import (
	"iter"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/wire"
)

// World is what one viewer knows of a game. All that it returns is good until the next message.
//
// The zero value knows nothing. With Apply it decodes states that come from no
// socket, such as those of a server.Headless.
type World struct {
	// Spec and Self are set by a Client. Self is the viewer's own id.
	Spec core.Spec
	Self core.PlayerID

	state       wire.State
	leaderboard wire.Leaderboard
	dots        []wire.Dot
	players     map[core.PlayerID]Player
}

// Entity is one thing in view, rounded to the game's quantum.
type Entity struct {
	// Slot stays the same while the entity is in view, and no other there has it. In a world of
	// at most 65,536 entities, it is the slot of the entity's id.
	Slot       uint16
	Kind       uint8
	Owner      core.PlayerID
	X, Y, Size float32
	Extra      uint32
}

// Player is a person or a bot.
type Player struct {
	Name, Skin string
	// Agent marks a program that plays in a person's seat.
	Bot, Agent bool
}

// Apply decodes one state, leaderboard or minimap, and passes over any other message.
// After an error the world is of no more use.
func (w *World) Apply(message []byte) (kind UpdateKind, err error) {
	switch wire.OpOf(message) {
	case wire.OpState, wire.OpWideState:
		return UpdateState, w.state.Decode(message)
	case wire.OpLeaderboard:
		return UpdateBoards, w.leaderboard.Decode(message)
	case wire.OpMinimap:
		w.dots, err = wire.DecodeMinimap(w.dots[:0], message)
		return UpdateBoards, err
	default:
		return UpdateOther, nil
	}
}

// TimeMs returns the server's time of the last state.
func (w *World) TimeMs() int64 { return w.state.TimeMs }

// LastInput returns the number of the last input that the server has dealt with.
// A Client numbers them from 1 on each connection, and the number wraps round.
func (w *World) LastInput() uint16 { return uint16(w.state.Ack.Sequence) }

// View returns what the viewer sees, and the state that the game packs for it alone.
func (w *World) View() core.View { return core.View{Box: w.state.View, Own: w.state.Own} }

// Moving yields the entities in view that can move or change.
func (w *World) Moving() iter.Seq[Entity] { return entities(w.state.Moving) }

// Fixed yields the entities in view that never change.
func (w *World) Fixed() iter.Seq[Entity] { return entities(w.state.Fixed) }

func entities(list []wire.Entity) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for _, e := range list {
			if !yield(Entity{e.Slot, e.Kind, e.Owner, e.X, e.Y, e.Size, e.Extra}) {
				return
			}
		}
	}
}

// Effects returns the game's own events that came with the last state.
func (w *World) Effects() []core.Event { return w.state.Effects }

// Player returns who has an id, if anyone does.
func (w *World) Player(id core.PlayerID) (Player, bool) {
	player, ok := w.players[id]
	return player, ok
}

// Leaders yields the best players and their scores, best first.
func (w *World) Leaders() iter.Seq2[core.PlayerID, float32] {
	return func(yield func(core.PlayerID, float32) bool) {
		for _, leader := range w.leaderboard.Leaders {
			if !yield(leader.Player, leader.Score) {
				return
			}
		}
	}
}

// Rank returns the viewer's place, from 1, among so many players. It is 0 if unranked.
func (w *World) Rank() (rank, players int) { return w.leaderboard.Rank, w.leaderboard.Players }

// Minimap yields the rough places and scores of the best living players.
func (w *World) Minimap() iter.Seq[core.Standing] {
	return func(yield func(core.Standing) bool) {
		for _, dot := range w.dots {
			if !yield(core.Standing{
				Player: dot.Player, Score: dot.Score, X: dot.X * w.Spec.HalfWidth, Y: dot.Y * w.Spec.HalfHeight,
				Alive: true, Bot: w.players[dot.Player].Bot,
			}) {
				return
			}
		}
	}
}

func worldOf(message *control.World) *World {
	s := message.GetSpec()
	w := &World{Self: core.PlayerID(message.GetPlayer()), players: map[core.PlayerID]Player{}, Spec: core.Spec{
		StepMs: s.GetStepMs(), SendMs: s.GetSendMs(), InputMs: s.GetInputMs(), BatchMs: s.GetBatchMs(), InputMoves: s.GetInputMoves(),
		Seats: int(s.GetSeats()), Teams: int(s.GetTeams()), Slots: int(s.GetSlots()), HalfWidth: s.GetHalfWidth(), HalfHeight: s.GetHalfHeight(), Quantum: s.GetQuantum(),
	}}
	w.changePlayers(message.GetPlayers(), nil)
	return w
}

func (w *World) changePlayers(changed []*control.Player, left []uint32) {
	for _, id := range left {
		delete(w.players, core.PlayerID(id))
	}
	for _, p := range changed {
		w.players[core.PlayerID(p.GetId())] = Player{Name: p.GetName(), Skin: p.GetSkin(), Bot: p.GetBot(), Agent: p.GetAgent()}
	}
}
