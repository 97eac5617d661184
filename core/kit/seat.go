package kit

import "github.com/morula-engine/morula/core"

// Seat is one person or bot. The game keeps Score, X and Y up to date.
type Seat[T any] struct {
	core.Standing
	// Rand is the player's own random stream, so that no player's draws change another's.
	Rand core.Rand
	// Data is the game's own. It is zero when the seat is taken.
	Data T

	taken, spectating, wantsSpawn bool
	spawnAtMs                     float64
	watched                       core.PlayerID
}

// Life says whether a player is in play.
type Life uint8

// The states of a player.
const (
	// Spectating is how a player starts. Their camera follows someone else.
	Spectating Life = iota
	Alive
	// Dead lasts from a death until the player asks to spawn or to spectate. Their camera stays where they died.
	Dead
	// Spawning is waiting for a spawn that was asked for.
	Spawning
)

// Life returns the player's state.
func (s *Seat[T]) Life() Life {
	switch {
	case s.Alive:
		return Alive
	case s.wantsSpawn:
		return Spawning
	case s.spectating:
		return Spectating
	}
	return Dead
}

// HandleAction acts on core.ActionSpawn and core.ActionSpectate from a player who is not alive. It ignores any other input.
func (s *Seat[T]) HandleAction(in core.Input) {
	switch {
	case s.Alive:
	case in.Action == core.ActionSpawn:
		s.RequestSpawn()
	case in.Action == core.ActionSpectate:
		s.Spectate(core.PlayerID(in.Arg))
	}
}

// RequestSpawn makes SpawnDue true, as soon as any delay is over.
func (s *Seat[T]) RequestSpawn() { s.wantsSpawn = true }

// RespawnAt is RequestSpawn with a delay: no spawn is due before atMs on the game's clock.
func (s *Seat[T]) RespawnAt(atMs float64) { s.wantsSpawn, s.spawnAtMs = true, atMs }

// SpawnDue reports whether the game should call Spawn now.
func (s *Seat[T]) SpawnDue(nowMs float64) bool { return s.wantsSpawn && nowMs >= s.spawnAtMs }

// Spawn makes the player alive at a place.
func (s *Seat[T]) Spawn(x, y float32) {
	s.X, s.Y, s.Alive, s.spectating, s.wantsSpawn = x, y, true, false, false
}

// Die ends the player's life, reports it to the host, and sets their score back to 0. The killer may be 0.
func (s *Seat[T]) Die(scene *core.Scene, killer core.PlayerID) {
	if s.Score <= s.Base {
		s.Score = 0 // The life gained nothing.
	}
	s.Base = 0
	s.DieKeepingScore(scene, killer)
	s.Score, s.Base = 0, 0
}

// DieKeepingScore is Die for a match, or for a game with a core.Definition.CumulativeScore.
// It reports only what this life earned.
func (s *Seat[T]) DieKeepingScore(scene *core.Scene, killer core.PlayerID) {
	scene.Emit(core.Event{Kind: core.EventDied, Player: s.Player, Other: killer, X: s.X, Y: s.Y, Value: max(s.Score-s.Base, 0)})
	s.Alive, s.Base = false, max(s.Score, s.Base)
}

// Spectate withdraws any request to spawn. While the player is not alive, their
// camera follows the watched player, or the leader if that is 0 or is not alive.
func (s *Seat[T]) Spectate(watched core.PlayerID) {
	s.spectating, s.watched, s.wantsSpawn = true, watched, false
}
