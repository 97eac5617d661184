package room

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/morula-engine/morula/net/internal/control"
)

// Configs returns the named rooms as they are now, with a value for every setting. A copy's name gives its original.
func (h *Hub) Configs(name string) ([]Config, error) {
	var configs []Config
	named := h.named(name)
	for _, p := range h.plans {
		if name == "" || p.Name == name || named != nil && named.plan == p {
			configs = append(configs, Config{Name: p.Name, Game: p.Game, Mode: p.Mode, Values: maps.Clone(p.rules().values)})
		}
	}
	if configs == nil {
		return nil, noSuchRoom(name)
	}
	return configs, nil
}

// Tuned says what came of a change of settings.
type Tuned struct {
	// Changed names the operator's rooms whose settings are not what they were.
	Changed []string
	// Restarted counts the worlds that could not take the change as they ran, and Waiting the matches that finish first.
	Restarted, Waiting int
}

// Tune gives the named rooms the Values that edit leaves in their Configs: all of them or, if any is bad, none.
func (h *Hub) Tune(ctx context.Context, name string, edit func([]Config) error) (tuned Tuned, _ error) {
	h.tuning.Lock()
	defer h.tuning.Unlock()
	configs, err := h.Configs(name)
	if err == nil {
		err = edit(configs)
	}
	if err != nil {
		return tuned, err
	}
	next := map[*plan]*rules{}
	for _, config := range configs {
		p := h.plans[slices.IndexFunc(h.plans, func(p *plan) bool { return p.Name == config.Name })]
		made, err := p.newRules(config.Values)
		if err != nil {
			return Tuned{}, fmt.Errorf("room %s: %w", p.Name, err)
		}
		if !maps.Equal(made.values, p.rules().values) {
			next[p], tuned.Changed = made, append(tuned.Changed, p.Name)
		}
	}
	for p, made := range next {
		p.latest.Store(made)
	}
	h.edition.Add(1)
	outcomes, err := visit(ctx, h, "", func(r *Room) []Tuned { return []Tuned{r.retune()} })
	for _, outcome := range outcomes {
		tuned.Restarted += outcome.Restarted
		tuned.Waiting += outcome.Waiting
	}
	return tuned, err
}

// retune brings the room in line with its plan.
func (r *Room) retune() Tuned {
	switch latest := r.plan.rules(); {
	case latest == r.rules:
	case r.play == nil:
		r.adoptRules()
	case r.sameGameSettings(latest) || r.play.World.Tune(latest.values):
		r.adoptRules()
		r.play.paceBoards(latest)
		r.readEvents()
	case r.lobby != nil:
		return Tuned{Waiting: 1}
	default:
		r.restart()
		return Tuned{Restarted: 1}
	}
	return Tuned{}
}

// sameGameSettings reports whether only settings that the room acts on are different.
func (r *Room) sameGameSettings(other *rules) bool {
	for _, setting := range r.plan.Game.Settings {
		if other.values[setting.Name] != r.rules.values[setting.Name] {
			return false
		}
	}
	return true
}

// adoptRules takes the plan's latest rules, and tells the members if they are new.
func (r *Room) adoptRules() {
	if latest := r.plan.rules(); latest != r.rules {
		r.rules = latest
		r.tellAll(&control.ServerMessage{Body: &control.ServerMessage_Settings{Settings: latest.shown}})
	}
}
