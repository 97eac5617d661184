package replay

import (
	"bytes"
	"errors"
	"fmt"
	"image/gif"
	"io"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/wire"
)

// GIFReport describes a GIF replay.
type GIFReport struct {
	Game, Room, Mode string
	// Player is the name of the one who saved it, and Players how many were in the world at its start.
	Player  string
	Players int
	// Width and Height are the preview's, in pixels.
	Width, Height   int
	Packets, States int
	DurationMs      float64
}

// VerifyGIF reads the GIF replay that errors call name. It checks the checksum
// and decodes every control message and state, as a browser would.
func VerifyGIF(name string, in io.Reader) (GIFReport, error) {
	var reader gifReader
	file, err := io.ReadAll(io.LimitReader(in, maxGIFBytes+1))
	if err == nil {
		err = reader.read(file)
	}
	if err != nil {
		return GIFReport{}, fmt.Errorf("%s: %w", name, err)
	}
	return reader.report, nil
}

type gifReader struct {
	report GIFReport
	state  wire.State
}

func (g *gifReader) read(file []byte) error {
	picture, records, err := openGIF(file)
	if err != nil {
		return err
	}
	preview, err := gif.DecodeConfig(bytes.NewReader(picture))
	if err != nil {
		return fmt.Errorf("%w: %w", errAlteredGIF, err)
	}
	g.report.Width, g.report.Height = preview.Width, preview.Height
	for len(records) > 0 {
		var r record
		if r, records, err = nextRecord(records); err == nil {
			err = g.apply(r)
		}
		if err != nil {
			return fmt.Errorf("%w: packet %d: %w", errAlteredGIF, g.report.Packets+1, err)
		}
		g.report.Packets++
	}
	if g.report.States == 0 {
		return fmt.Errorf("%w: it has no state", errAlteredGIF)
	}
	return nil
}

func (g *gifReader) apply(r record) error {
	if float64(r.atMs) < g.report.DurationMs {
		return errors.New("it is older than the one before")
	}
	g.report.DurationMs = float64(r.atMs)
	var message control.ServerMessage
	if r.text {
		if err := control.JSON.Unmarshal(r.packet, &message); err != nil {
			return err
		}
	}
	switch {
	case g.report.Packets == 0:
		return g.describe(message.GetWelcome())
	case message.GetWorld() != nil || message.GetWelcome().GetWorld() != nil:
		g.state.Reset()
	case !r.text && wire.IsState(r.packet):
		g.report.States++
		return g.state.Decode(r.packet)
	}
	return nil
}

func (g *gifReader) describe(welcome *control.Welcome) error {
	world, room := welcome.GetWorld(), welcome.GetRoom()
	if world == nil {
		return errors.New("it is not a welcome to a world")
	}
	g.report.Game, g.report.Room, g.report.Mode = room.GetGame(), room.GetName(), room.GetMode()
	g.report.Players = len(world.GetPlayers())
	for _, player := range world.GetPlayers() {
		if player.GetId() == world.GetPlayer() {
			g.report.Player = player.GetName()
		}
	}
	return nil
}
