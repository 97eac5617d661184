package hub

import (
	"context"
	"fmt"
	"maps"

	"github.com/morula-engine/morula/net/internal/room"
)

// Configs returns the named rooms as they are now, with a value for every setting. A copy's name gives its original.
func (h *Hub) Configs(name string) (configs []room.Config, _ error) {
	named := h.named(name)
	for _, t := range h.allTemplates() {
		if name == "" || t.Name == name || named != nil && named.Template == t.Template {
			configs = append(configs, room.Config{Name: t.Name, Game: t.Game, Mode: t.Mode, Values: maps.Clone(t.Rules().Values)})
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
func (h *Hub) Tune(ctx context.Context, name string, edit func([]room.Config) error) (tuned Tuned, _ error) {
	h.configuring.Lock()
	defer h.configuring.Unlock()
	configs, err := h.Configs(name)
	if err == nil {
		err = edit(configs)
	}
	if err != nil {
		return tuned, err
	}
	next := map[*template]*room.Rules{}
	for _, config := range configs {
		t := h.template(config.Name)
		rules, err := t.NewRules(config.Values)
		if err != nil {
			return Tuned{}, fmt.Errorf("room %s: %w", t.Name, err)
		}
		if !maps.Equal(rules.Values, t.Rules().Values) {
			next[t], tuned.Changed = rules, append(tuned.Changed, t.Name)
		}
	}
	for t, rules := range next {
		t.SetRules(rules)
	}
	err = h.applyRules(ctx, &tuned)
	return tuned, err
}

// applyRules brings every room in line with its template, and counts what that took.
func (h *Hub) applyRules(ctx context.Context, tuned *Tuned) error {
	h.shared.Edition.Add(1)
	type effect struct{ restarted, waiting bool }
	effects, err := visit(ctx, h, "", func(o room.Operator) []effect {
		restarted, waiting := o.ApplyRules()
		return []effect{{restarted, waiting}}
	})
	for _, e := range effects {
		if e.restarted {
			tuned.Restarted++
		} else if e.waiting {
			tuned.Waiting++
		}
	}
	return err
}
