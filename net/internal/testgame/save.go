package testgame

import "github.com/morula-engine/morula/core"

// Saved lets the game be saved and loaded. A save leaves out a panic that is due.
func Saved(def core.Definition) core.Definition {
	def.New = func(config core.Config) core.Game { return &saved{game: newGame(config).(*game)} }
	def.Load = func(config core.Config, data []byte) (core.Game, error) {
		g := &saved{game: newGame(config).(*game)}
		return g, g.codec.Load(data, 1, g.fields)
	}
	return def
}

type saved struct {
	*game
	codec core.Codec
}

func (g *saved) Save(dst []byte) []byte { return g.codec.Save(dst, 1, g.fields) }

func (g *saved) fields(c *core.Codec) {
	c.Uint64(&g.random)
	c.IDs(g.ids)
	for i := range g.dots {
		d := &g.dots[i]
		c.ID(&d.id)
		c.Float(&d.x, &d.y, &d.score)
		c.Bool(&d.alive)
	}
}
