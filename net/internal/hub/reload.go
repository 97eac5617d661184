package hub

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/morula-engine/morula/net/internal/room"
)

// Reloaded says what came of a reload.
type Reloaded struct {
	Tuned
	// Applied is false if nothing was changed, because of an error.
	Applied bool
	// Opened and Closed name the operator's rooms. One that has another game or mode is in both.
	Opened, Closed []string
}

// Reload makes the operator's rooms those of the configs, beside any for which keep is true. If a config is bad, nothing changes.
func (h *Hub) Reload(ctx context.Context, configs []room.Config, keep func(name string) bool) (done Reloaded, _ error) {
	h.configuring.Lock()
	defer h.configuring.Unlock()
	running := h.allTemplates()
	kept := slices.DeleteFunc(slices.Clone(running), func(t *template) bool { return !keep(t.Name) })
	if len(configs) == 0 || len(configs)+len(kept) > MaxRooms {
		return done, fmt.Errorf("there are %d rooms: a server has from 1 to %d", len(configs)+len(kept), MaxRooms)
	}
	next, place := map[*template]*room.Rules{}, map[string]int{}
	listings := map[*template]room.Listing{}
	var added []room.Config
	for i, config := range configs {
		checked, err := h.shared.CheckConfig(config)
		if place[config.Name] != 0 || keep(config.Name) {
			err = errors.New("another room has the same name")
		}
		if err != nil {
			return done, fmt.Errorf("room %q: %w", config.Name, err)
		}
		place[config.Name] = i - len(configs) // Below the 0 of a room that is kept.
		if t := h.template(config.Name); t != nil && t.Game.Name == checked.Game.Name && t.Mode == checked.Mode {
			next[t], listings[t] = checked.Rules(), checked.Listing()
		} else {
			added = append(added, config)
		}
	}

	done.Applied = true
	var failures error
	for _, t := range running {
		if rules := next[t]; rules != nil {
			if maps.Equal(rules.Values, t.Rules().Values) {
				rules = t.Rules()
			} else {
				done.Changed = append(done.Changed, t.Name)
			}
			h.mu.Lock()
			t.configured = rules
			t.SetRules(rules)
			t.SetListing(listings[t])
			h.mu.Unlock()
		} else if !keep(t.Name) {
			done.Closed, failures = append(done.Closed, t.Name), errors.Join(failures, h.closeRoom(t.Name))
		}
	}
	for _, config := range added {
		done.Opened, failures = append(done.Opened, config.Name), errors.Join(failures, h.addTemplate(config))
	}
	h.mu.Lock()
	slices.SortStableFunc(h.templates, func(a, b *template) int { return place[a.Name] - place[b.Name] })
	h.mu.Unlock()
	failures = errors.Join(failures, h.applyRules(ctx, &done.Tuned))
	return done, failures
}

// SetText replaces the skins that a profile may have, and the phrases that no text may.
func (h *Hub) SetText(skins, filter []string) { h.shared.SetText(skins, filter) }

// SetSite replaces what the operator has chosen for all rooms.
func (h *Hub) SetSite(site room.Site) { h.shared.SetSite(site) }

// LogOut takes the badge from those who are logged in as any of these moderators.
func (h *Hub) LogOut(ctx context.Context, moderators []string) error {
	_, err := h.count(ctx, "", func(o room.Operator) bool {
		o.LogOut(moderators)
		return true
	})
	return err
}
