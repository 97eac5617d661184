package bench

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/internal/jsonfile"
	"github.com/morula-engine/morula/net/server"
)

var (
	//go:embed workloads.json
	standardWorkloads []byte
	//go:embed modes.json
	modeWorkloads []byte
	//go:embed stress.json
	stressWorkloads []byte
)

// workload is a mode and a crowd of scripted players. docs/performance.md describes the script.
type workload struct {
	Mode        string      `json:"mode"`
	Settings    core.Values `json:"settings"`
	Players     int         `json:"players"`
	StartRadius float32     `json:"start_radius"`
	Splits      uint16      `json:"splits"`
	SplitOdds   float64     `json:"p_split"`
	FeedOdds    float64     `json:"p_feed"`
	// Aim, if set, is where everyone aims, always.
	Aim *[2]float32 `json:"aim"`
	// Homes, if set, is the left, top, right and bottom of the part of the map where players appear.
	Homes *[4]float32 `json:"homes"`

	name       string
	definition core.Definition
	values     core.Values
}

const (
	ticks       = 700
	warmUpTicks = 100
	epochTicks  = 40
	phaseTicks  = 7
	aimDistance = 3000
	// maxExtent bounds the places and sizes in a file, as MAP_HW is bounded.
	maxExtent = 1e6
)

// findWorkloads reads the named workloads from file, or from those built in.
// No names means all in the file, or the standard ones.
func findWorkloads(game *core.Definition, file string, names []string) ([]workload, error) {
	var defaults, modes, all map[string]workload
	var err error
	source := file
	if file != "" {
		err = jsonfile.Read(file, &defaults)
	} else {
		source = "the built-in list"
		err = errors.Join(jsonfile.Unmarshal(source, standardWorkloads, &defaults),
			jsonfile.Unmarshal(source, modeWorkloads, &modes), jsonfile.Unmarshal(source, stressWorkloads, &all))
	}
	if err != nil {
		return nil, err
	}
	if len(defaults) == 0 {
		return nil, fmt.Errorf("%s has no workloads", source)
	}
	if all == nil {
		all = defaults
	}
	maps.Copy(all, modes)
	maps.Copy(all, defaults)
	if len(names) == 0 {
		names = slices.Sorted(maps.Keys(defaults))
	}
	var found []workload
	for _, name := range names {
		w, ok := all[name]
		if !ok {
			return nil, fmt.Errorf("%s has no workload %q: it has %s", source, name, strings.Join(slices.Sorted(maps.Keys(all)), ", "))
		}
		w.name, w.definition = name, *cmp.Or(game, new(cells.Definition()))
		if err := w.resolve(); err != nil {
			return nil, fmt.Errorf("%s: workload %s: %w", source, name, err)
		}
		found = append(found, w)
	}
	return found, nil
}

func (w *workload) resolve() (err error) {
	switch {
	case w.Players < 1:
		return fmt.Errorf("players is %d: it must be 1 or more", w.Players)
	case w.StartRadius < 1 || w.StartRadius > maxExtent:
		return fmt.Errorf("start_radius is %g: it must be from 1 to %d", w.StartRadius, int(maxExtent))
	case min(w.SplitOdds, w.FeedOdds) < 0 || max(w.SplitOdds, w.FeedOdds) > 1:
		return fmt.Errorf("p_split is %g and p_feed is %g: each must be from 0 to 1", w.SplitOdds, w.FeedOdds)
	case w.Homes != nil && (slices.Min(w.Homes[:]) < -maxExtent || slices.Max(w.Homes[:]) > maxExtent):
		return fmt.Errorf("homes is %v: each must be within ±%d", *w.Homes, int(maxExtent))
	}
	if w.values, err = scriptedValues(w.definition, w.Mode, w.Players, w.Settings); err != nil || w.definition.Extends == "" {
		return err
	}
	if _, ok := core.NewWorld(w.definition, w.values, workloadSeed, nil).Game().(*cells.Game); !ok {
		return fmt.Errorf("%s is not a cells.Variant, so it can be timed only as a room", w.definition.Name)
	}
	return nil
}

// workloadRun is a workload being played.
type workloadRun struct {
	workload
	*server.Headless
	game    *cells.Game
	players []core.PlayerID
}

const workloadSeed = 1

// start seats the players as viewers, and fills the map with pellets.
func (w workload) start(threads int) *workloadRun {
	s := &workloadRun{workload: w, Headless: server.NewHeadless(w.definition, w.values, workloadSeed, threads)}
	s.game = s.World().Game().(*cells.Game)
	for range min(w.Players, s.game.Spec().Seats) {
		s.players = append(s.players, s.Join())
	}
	spec, random := s.game.Spec(), core.NewRand(workloadSeed, math.MaxUint64)
	r := float32(w.values["PELLET_SIZE"].(float64))
	for range int(w.values["PELLET_COUNT"].(float64)) {
		x, y := random.Between(r-spec.HalfWidth, spec.HalfWidth-r), random.Between(r-spec.HalfHeight, spec.HalfHeight-r)
		s.game.Place(cells.Cell{Kind: cells.KindPellet, X: x, Y: y, R: r})
	}
	if s.Homes == nil {
		s.Homes = &[4]float32{-spec.HalfWidth, -spec.HalfHeight, spec.HalfWidth, spec.HalfHeight}
	}
	return s
}

// direct lets the players whose epoch begins at this tick act.
func (s *workloadRun) direct(tick int) {
	for p := range s.players {
		if shifted := tick + phaseTicks*p; shifted%epochTicks == 0 {
			s.act(p, shifted/epochTicks)
		}
	}
}

func (s *workloadRun) step() { s.World().Step(tickMs) }

func (s *workloadRun) broadcast() int { return s.Broadcast(nil) }

func (s *workloadRun) count(t *timing, bytes int) {
	census := s.game.Census()
	t.Players += float64(len(s.players))
	t.PlayerCells += float64(census.PlayerCells)
	t.Ejected += float64(census.Ejected)
	t.Moving += float64(census.Moving)
	t.Contacts += float64(census.Contacts)
	t.BytesPerPlayer += float64(bytes) / float64(len(s.players))
}

func (s *workloadRun) act(p, epoch int) {
	id := s.players[p]
	if !s.game.Status(id).Alive {
		side := int(math.Ceil(math.Sqrt(float64(len(s.players)))))
		home := func(square int, low, high float32) float32 {
			return low + (high-low)*(float32(square)+0.5)/float32(side)
		}
		s.game.Place(cells.Cell{Player: id, X: home(p%side, s.Homes[0], s.Homes[2]), Y: home(p/side, s.Homes[1], s.Homes[3]), R: s.StartRadius})
	}
	at := s.game.Status(id)
	sin, cos := core.SinCos(float32(2 * math.Pi * draw(p, epoch, 1)))
	in := core.Input{X: at.X + float32(aimDistance*cos), Y: at.Y + float32(aimDistance*sin)}
	switch u := draw(p, epoch, 0); {
	case u < s.SplitOdds:
		in.Action, in.Arg = cells.ActionSplit, s.Splits
	case u < s.SplitOdds+s.FeedOdds:
		in = core.Input{X: at.X, Y: at.Y, Held: cells.HeldFeed}
	}
	if s.Aim != nil {
		in.X, in.Y = s.Aim[0], s.Aim[1]
	}
	s.World().Input(id, in)
}

// draw is the script's k-th number, from 0 up to 1, for a player and an epoch.
func draw(player, epoch, k int) float64 {
	h := uint32(player)*0x9e3779b1 + uint32(epoch)*0x85ebca77 + uint32(k+1)*0xc2b2ae3d
	h = (h ^ h>>16) * 0x7feb352d
	h = (h ^ h>>15) * 0x846ca68b
	return float64(h^h>>16) / (1 << 32)
}
