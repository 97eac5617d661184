package cells

import (
	"fmt"
	"slices"

	"github.com/morula-engine/morula/core"
)

// Variant is a game made of the cell game and some rules of its own. It has all of the
// cell game's settings, modes and commands, and uses its client. See docs/cell-hooks.md.
type Variant struct {
	// Name is the new game's name.
	Name string
	// Version is the version of the rules, below 1000. Raise it whenever they would give another world,
	// or the fields of a SaveRule change.
	Version int
	// Settings and Commands are added to the cell game's, and need names that it does not use.
	Settings []core.Setting
	Commands []core.CommandDef
	// Modes come before the cell game's, so the first is the default.
	Modes []core.Mode
	// New makes the rules for one world. They hold all of the variant's state.
	New func(core.Config) Rules
}

// Rules are a variant's hooks into one world. They are called from one goroutine,
// in an order that does not depend on the number of threads.
//
// Rules may also be an EatRule, a LeaveRule or a SaveRule, or any of core.Identifier, core.Receiver,
// core.Commander, core.Tuner and replay.Anonymizer. Unless they are a core.Tuner, a change to one
// of the variant's settings needs a new world.
type Rules interface {
	// Step runs in each step, after cells have moved and eaten, and before scores are taken.
	Step(*World)
	// Hash adds all of the rules' state, apart from their settings, to the world's hash.
	Hash(*core.Hash)
}

// EatRule is Rules that decide who may eat whom.
type EatRule interface {
	// CanEat is asked whenever the stock rules would let eater eat food, and the meal
	// happens if it returns true. A player's own cells merge without asking.
	CanEat(eater, food Cell) bool
}

// LeaveRule is Rules that keep something for each player.
type LeaveRule interface {
	// Leave says that a person, bot or minion is leaving. Their id may then go to someone else.
	Leave(core.PlayerID)
}

// SaveRule is Rules whose worlds can be saved. A world with other rules starts afresh when the server does.
type SaveRule interface {
	// Fields lists all of the rules' state, apart from their settings. When it loads, the rules
	// have just come from Variant.New, and the codec's version is the Variant.Version that saved.
	Fields(*core.Codec)
}

// variantVersions is how many versions a variant can have for each of the cell game's.
const variantVersions = 1000

// Definition returns the game, without a browser client: give it the cell game's.
// It panics if the variant is malformed.
func (v Variant) Definition() core.Definition {
	def := Definition()
	if err := v.validate(def); err != nil {
		panic(fmt.Sprintf("cells: the variant %q %v", v.Name, err))
	}
	def.Name, def.Extends, def.Version = v.Name, def.Name, def.Version*variantVersions+v.Version
	def.Settings, def.Commands = slices.Concat(def.Settings, v.Settings), slices.Concat(def.Commands, v.Commands)
	def.Modes = slices.Concat(v.Modes, def.Modes)
	def.New = func(config core.Config) core.Game { return withHooks(v.newGame(config)) }
	def.Load = func(config core.Config, data []byte) (core.Game, error) {
		g := v.newGame(config)
		if _, err := load(g, data); err != nil {
			return nil, err
		}
		return withHooks(g), nil
	}
	return def
}

func (v Variant) validate(stock core.Definition) error {
	if v.Name == "" || v.Name == stock.Name || v.New == nil || v.Version < 0 || v.Version >= variantVersions {
		return fmt.Errorf("needs a name of its own, a New function and a version from 0 to %d", variantVersions-1)
	}
	for _, own := range v.Settings {
		if slices.ContainsFunc(stock.AllSettings(), func(s core.Setting) bool { return s.Name == own.Name }) {
			return fmt.Errorf("has the setting %s, which the cell game has already", own.Name)
		}
	}
	for _, own := range v.Commands {
		if _, taken := stock.Command(own.Name); taken {
			return fmt.Errorf("has the command %s, which the cell game has already", own.Name)
		}
	}
	return nil
}

func (v Variant) newGame(config core.Config) *Game {
	g, rules := newGame(config), v.New(config)
	g.hooks = &World{game: g, variant: v, rules: rules, values: config.Values, random: core.NewRand(config.Seed, rulesStream)}
	g.eatRule, _ = rules.(EatRule)
	return g
}

// anonymizer is replay.Anonymizer, which core cannot import.
type anonymizer interface {
	Anonymize(pseudonym func(string) string)
}

// withHooks returns a game that has Identify, Receive and Anonymize only if its rules do, since
// the host looks for those methods. Anonymize counts only beside Identify.
func withHooks(g *Game) core.Game {
	rules := g.hooks.rules
	identifier, identifies := rules.(core.Identifier)
	receiver, receives := rules.(core.Receiver)
	anonymous, anonymizes := rules.(anonymizer)
	switch {
	case identifies && anonymizes && receives:
		return struct {
			*Game
			core.Identifier
			anonymizer
			core.Receiver
		}{g, identifier, anonymous, receiver}
	case identifies && anonymizes:
		return struct {
			*Game
			core.Identifier
			anonymizer
		}{g, identifier, anonymous}
	case identifies && receives:
		return struct {
			*Game
			core.Identifier
			core.Receiver
		}{g, identifier, receiver}
	case identifies:
		return struct {
			*Game
			core.Identifier
		}{g, identifier}
	case receives:
		return struct {
			*Game
			core.Receiver
		}{g, receiver}
	}
	return g
}

// tune reports whether the rules can go on with these values.
func (w *World) tune(values core.Values) bool {
	if tuner, ok := w.rules.(core.Tuner); ok {
		return tuner.Tune(values)
	}
	return !slices.ContainsFunc(w.variant.Settings, func(s core.Setting) bool { return values[s.Name] != w.values[s.Name] })
}

// commander returns the rules if the command is one of the variant's, and otherwise nil.
func (w *World) commander(name string) core.Commander {
	if !slices.ContainsFunc(w.variant.Commands, func(c core.CommandDef) bool { return c.Name == name }) {
		return nil
	}
	commander, _ := w.rules.(core.Commander)
	return commander
}
