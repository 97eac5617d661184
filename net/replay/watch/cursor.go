package watch

import (
	"fmt"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/replay"
)

// cursor is a world that is being simulated from a log.
type cursor struct {
	recording *Recording
	reader    *replay.Reader
	world     *core.World
	values    core.Values
	atMs      float64
}

// newCursor takes a reader that is at the key frame's position.
func (r *Recording) newCursor(reader *replay.Reader, from keyFrame) (*cursor, error) {
	start := r.header
	start.Save = from.save
	world, err := start.NewWorld(r.game, from.values)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.name, err)
	}
	return &cursor{r, reader, world, from.values, from.atMs}, nil
}

// next applies the log's next line, or compares the world with it if it is a checkpoint.
func (c *cursor) next() (replay.Line, error) {
	line, err := c.reader.Next()
	if err != nil {
		return line, err
	}
	switch change := &line.Change; {
	case line.Hash != "" && !line.Matches(c.world):
		return line, fmt.Errorf("%s: %w by %.1f s", c.recording.name, replay.ErrDiverged, c.atMs/1000)
	case change.Kind == core.ChangeStep:
		c.atMs += min(change.DtMs, core.MaxStepMs)
	case change.Kind == core.ChangeSettings:
		if change.Values, err = c.recording.game.Resolve("", change.Values); err != nil {
			return line, fmt.Errorf("%s: %w", c.recording.name, err)
		}
		c.values = change.Values
	}
	c.world.Apply(line.Change)
	return line, nil
}
