package kit_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gametest"
	"github.com/morula-engine/morula/core/kit"
	"github.com/morula-engine/morula/pool"
)

// In this game, players steer with the direction keys to a coin, which then moves.
const people, bots, halfMap, size, stepMs = 8, 1, 400, 20, 10

type runner struct {
	id   pool.ID
	held uint8
}

type game struct {
	*kit.Seats[runner] // It supplies Join and Standings.
	scene              *core.Scene
	random             core.Rand
	ids                *pool.IDs
	clock              kit.FixedStep
	coin               core.Entity
	codec              core.Codec
}

var coins = core.Definition{Name: "coins", Version: 1, New: newGame, Load: load}

func newGame(c core.Config) core.Game {
	g := &game{Seats: kit.NewSeats[runner](people, bots, c.Seed), scene: c.Scene, random: core.NewRand(c.Seed, 0)}
	g.ids = pool.NewIDs(g.Spec().Slots)
	g.coin = core.Entity{ID: g.ids.Take(), Kind: 1, X: 100, Size: size}
	g.AddBot(g.scene).RequestSpawn()
	return g
}

func (g *game) Spec() core.Spec {
	return core.Spec{
		StepMs: 20, SendMs: 40, InputMs: 20, BatchMs: 40,
		Seats: people, Slots: people + bots + 1, HalfWidth: halfMap, HalfHeight: halfMap, Quantum: 0.25,
	}
}

func (g *game) Leave(id core.PlayerID) {
	p := g.Get(id)
	if p.Alive {
		g.ids.Release(p.Data.id)
	}
	g.Free(p, g.scene)
}

func (g *game) Input(id core.PlayerID, in core.Input) {
	g.Get(id).HandleAction(in)
	g.Get(id).Data.held = in.Held
}

func (g *game) Step(dtMs float64) {
	for range g.clock.Due(dtMs, stepMs) {
		for p := range g.All() {
			if p.SpawnDue(0) {
				p.Spawn(0, 0)
				p.Data.id = g.ids.Take()
			}
			if p.Alive {
				g.move(p)
			}
		}
	}
	g.UpdateLeader()
}

func (g *game) move(p *kit.Seat[runner]) {
	if p.Bot {
		p.Data.held = kit.KeysToward(g.coin.X-p.X, g.coin.Y-p.Y, 4)
	}
	dx, dy := kit.Direction(p.Data.held)
	path := kit.Path{X: p.X, Y: p.Y, DX: 3 * dx, DY: 3 * dy}
	if path.HitsCircle(kit.Path{X: g.coin.X, Y: g.coin.Y}, 2*size) != kit.Miss {
		p.Score++
		g.coin.X, g.coin.Y = g.random.Between(-halfMap, halfMap), g.random.Between(-halfMap, halfMap)
	}
	x, y := path.At(1)
	p.X, p.Y = core.Clamp(x, -halfMap, halfMap), core.Clamp(y, -halfMap, halfMap)
}

func (g *game) Show() {
	g.scene.Moving.Append(g.coin)
	for p := range g.All() {
		if p.Alive {
			g.scene.Moving.Append(core.Entity{ID: p.Data.id, Owner: p.Player, X: p.X, Y: p.Y, Size: size})
		}
	}
}

func (g *game) View(id core.PlayerID, view *core.View) {
	followed := g.Followed(g.Get(id))
	view.Box = asm.BoxAround(followed.X, followed.Y, 600, 400)
	view.Own = kit.AppendOwn(view.Own, g.Get(id).Life(), followed.Standing)
}

func (g *game) Hash() uint64 {
	var h core.Hash
	h.Add(g.random.Peek())
	g.AddToHash(&h)
	return uint64(h)
}

// fields lists all that changes in a world, for both saving and loading.
func (g *game) fields(c *core.Codec) {
	c.Rand(&g.random)
	g.clock.Fields(c, stepMs)
	c.IDs(g.ids)
	c.ID(&g.coin.ID)
	c.Float(&g.coin.X, &g.coin.Y)
	g.Fields(c, func(p *kit.Seat[runner]) {
		c.IDWhile(p.Alive, &p.Data.id)
		core.IntField(c, &p.Data.held, 0, 255)
	})
}

func (g *game) Save(dst []byte) []byte { return g.codec.Save(dst, 1, g.fields) }

func load(config core.Config, data []byte) (core.Game, error) {
	g := newGame(config).(*game)
	return g, g.codec.Load(data, 1, g.fields)
}

func Example() {
	world := core.NewWorld(coins, nil, 1, nil)
	for range 500 {
		world.Step(20)
	}
	fmt.Println("In ten seconds the bot takes", world.Game().Standings(nil)[0].Score, "coins.")
	// Output: In ten seconds the bot takes 10 coins.
}

func TestTheExampleConforms(t *testing.T) { gametest.Conform(t, gametest.Case{Definition: coins}) }

func TestTheGuideShowsTheExamplesFields(t *testing.T) {
	source, err := os.ReadFile("example_test.go")
	if err != nil {
		t.Fatal(err)
	}
	guide, err := os.ReadFile("../../docs/kit.md")
	code := string(source)
	code = code[strings.Index(code, "// fields lists"):strings.Index(code, "\nfunc Example")]
	if err != nil || !strings.Contains(string(guide), code) {
		t.Errorf("docs/kit.md does not have this file's fields (read error: %v)", err)
	}
}
