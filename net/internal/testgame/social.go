package testgame

import (
	"fmt"
	"strconv"

	"github.com/morula-engine/morula/core"
)

// Social adds identities, messages and saved data to the game. It greets each player with a
// "hello", repeats every message to everyone, and saves a count of visits when a player leaves.
func Social(def core.Definition) core.Definition {
	def.New = func(config core.Config) core.Game {
		return &social{game: newGame(config).(*game), visits: map[core.PlayerID]int{}}
	}
	return def
}

type social struct {
	*game
	visits map[core.PlayerID]int
}

func (s *social) Identify(player core.PlayerID, who core.Identity) {
	earlier, _ := strconv.Atoi(string(who.Data)) // None is 0.
	s.visits[player] = earlier + 1
	s.scene.Send(player, "hello", fmt.Appendf(nil, `"%s %s %s %s visit %d"`, who.Name, who.Guest, who.Team, who.Options["hat"], earlier+1))
}

func (s *social) Receive(_ core.PlayerID, message core.Message) {
	s.scene.Broadcast(message.Type, message.Data)
}

func (s *social) Leave(player core.PlayerID) {
	s.scene.Save(player, strconv.AppendInt(nil, int64(s.visits[player]), 10))
	s.game.Leave(player)
}
