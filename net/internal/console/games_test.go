package console

import (
	"fmt"
	"strings"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/testgame"
)

// echo answers each command with what it was given.
type echo struct{ core.Game }

func (echo) Command(c core.Command) (string, error) { return fmt.Sprint(c.Name, " is ", c.Value), nil }

func TestTheConsoleOffersTheCommandsOfItsGames(t *testing.T) {
	withDesk(t, func(t *testing.T, d desk) {
		d.expect("help", "mass [@ROOM] PLAYER MASS Set a score (dots, duel)")
		if help, _ := d.Run(t.Context(), "help"); strings.Contains(help, "explode") || strings.Contains(help, "wind") {
			t.Errorf("help offers another game's commands:\n%s", help)
		}
		ball := testgame.Open()
		ball.Name, ball.Commands = "ball", []core.CommandDef{{Name: "wind", Help: "Set the wind", Amount: "speed"}, {Name: "mass", Help: "Weigh the ball"}}
		ball.New = func(config core.Config) core.Game { return echo{testgame.Open().New(config)} }
		if err := d.Hub.OpenRoom(room.Config{Name: "pitch", Game: ball}); err != nil {
			t.Fatal(err)
		}
		d.join("Ann", "pitch", "192.0.2.1")
		for _, step := range [][2]string{
			{"help", "wind [@ROOM] SPEED Set the wind (ball)"}, {"wind 2.5", "pitch: wind is 2.5"}, {"wind", "!the speed is missing"},
			{"wind @field 1", "!has no command wind"}, {"mass", "!games differ"}, {"mass @pitch", "pitch: mass is 0"},
		} {
			d.expect(step[0], step[1])
		}
	})
}
