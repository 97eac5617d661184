package bench

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/internal/jsonfile"
)

// Sim plays the scenario in file, and prints one JSON line of cells after each tick.
func Sim(out io.Writer, file string, seed uint64) error {
	var s scenario
	if err := jsonfile.Read(file, &s); err != nil {
		return inputError{err}
	}
	play, err := s.start(seed)
	if err != nil {
		return inputError{fmt.Errorf("%s: %w", file, err)}
	}
	buffered := bufio.NewWriter(out)
	lines := json.NewEncoder(buffered)
	for tick := 1; tick <= s.Ticks; tick++ {
		if err := lines.Encode(simLine{tick, play.tick(tick)}); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

type simLine struct {
	Tick  int            `json:"tick"`
	Cells []scenarioCell `json:"cells"`
}

// play is a scenario under way.
type play struct {
	world  *core.World
	game   *cells.Game
	tickMs float64
	inputs []scenarioInput
	// ids and numbers translate between the game's players and the file's.
	ids     map[int]core.PlayerID
	numbers map[core.PlayerID]int
	held    map[int]uint8
}

func (s *scenario) start(seed uint64) (*play, error) {
	players, err := s.check()
	if err != nil {
		return nil, err
	}
	values, err := scriptedValues(cells.Definition(), s.Mode, len(players), s.Settings)
	if err != nil {
		return nil, err
	}
	p := &play{
		world: core.NewWorld(cells.Definition(), values, seed, nil), tickMs: tickMs, inputs: slices.Clone(s.Inputs),
		ids: map[int]core.PlayerID{}, numbers: map[core.PlayerID]int{}, held: map[int]uint8{},
	}
	p.game = p.world.Game().(*cells.Game)
	if slots := p.game.Spec().Slots; len(s.Cells) > slots {
		return nil, fmt.Errorf("there are %d cells: this world holds %d", len(s.Cells), slots)
	}
	if s.TickMs != nil {
		p.tickMs = *s.TickMs
	}
	slices.SortStableFunc(p.inputs, func(a, b scenarioInput) int { return a.Tick - b.Tick })
	for _, number := range players {
		id := p.world.Join()
		if id == 0 {
			return nil, fmt.Errorf("there are %d players, and MAX_PLAYERS is %d", len(players), p.game.Spec().Seats)
		}
		p.ids[number], p.numbers[id] = id, number
	}
	for _, c := range s.Cells {
		p.game.Place(cells.Cell{Kind: uint8(c.kind()), Player: p.ids[c.Player], X: c.X, Y: c.Y, R: c.R, Age: c.Age})
	}
	return p, nil
}

// tick applies the tick's inputs, steps, and returns the cells.
func (p *play) tick(tick int) []scenarioCell {
	for ; len(p.inputs) > 0 && p.inputs[0].Tick == tick; p.inputs = p.inputs[1:] {
		p.apply(p.inputs[0])
	}
	p.world.Step(p.tickMs)
	p.world.Scene().Clear()
	shown := []scenarioCell{}
	for _, c := range p.game.Cells(nil) {
		// Bots have no number in the file, so they show as their id.
		number := cmp.Or(p.numbers[c.Player], int(c.Player))
		shown = append(shown, scenarioCell{Kind: kindNames[c.Kind], Player: number, X: c.X, Y: c.Y, R: c.R})
	}
	return shown
}

func (p *play) apply(in scenarioInput) {
	id, seated := p.ids[in.Player]
	if !seated {
		return
	}
	if in.Feed != nil {
		p.held[in.Player] = 0
		if *in.Feed {
			p.held[in.Player] = cells.HeldFeed
		}
	}
	status := p.game.Status(id)
	input := core.Input{X: status.AimX, Y: status.AimY, Held: p.held[in.Player], Action: cells.ActionSplit, Arg: in.Split}
	if in.Aim != nil {
		input.X, input.Y = in.Aim[0], in.Aim[1]
	}
	p.world.Input(id, input)
	if in.Lock {
		status = p.game.Status(id)
		p.world.Input(id, core.Input{X: status.AimX, Y: status.AimY, Held: input.Held, Action: cells.ActionLock})
	}
	if in.Leave {
		p.world.Leave(id)
		delete(p.ids, in.Player)
	}
}
