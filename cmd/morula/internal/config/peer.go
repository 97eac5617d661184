package config

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"net"
	"slices"
	"strconv"
	"strings"

	"github.com/morula-engine/morula/core"
)

// peer translates a server's flat settings into one room of the cell game.
//
// Its modes and rules may name modes and settings that the cell game lacks.
// Those are reported as having no effect, and work as soon as it has them.
type peer struct {
	name                               string
	nameKey, modeKey, hostKey, portKey string
	// modes holds our mode for each value of modeKey, in lower case.
	modes map[string]string
	// fixed holds what the server has no setting for.
	fixed core.Values
	rules []rule
	// unused lists, for each reason, the keys that have no effect.
	unused map[string][]string
}

// rule makes one of our settings from a number or a switch.
type rule struct {
	key string
	// usual is the server's default, with 0 or 1 for a switch.
	usual   float64
	setting string
	// convert is nil where the value carries over. It can read every rule's number.
	convert func(value float64, all map[string]float64) float64
}

func times(factor float64) func(float64, map[string]float64) float64 {
	return func(value float64, _ map[string]float64) float64 { return value * factor }
}

// ejectDelay returns the EJECT_DELAY whose feed rate is nearest to one volley each periodMs.
func ejectDelay(periodMs float64) float64 {
	const beatMs = 50 // From here up, a delay gives a period that is one beat shorter.
	if periodMs < beatMs {
		return periodMs
	}
	return beatMs * (math.Round(periodMs/beatMs) + 1)
}

func (p peer) knows(key string) bool {
	keys := []string{p.nameKey, p.modeKey, p.hostKey, p.portKey}
	for _, r := range p.rules {
		keys = append(keys, r.key)
	}
	return p.whyUnused(key) != "" || slices.ContainsFunc(keys, func(k string) bool { return k != "" && fold(k) == fold(key) })
}

func (p peer) whyUnused(key string) string {
	for reason, keys := range p.unused {
		if slices.ContainsFunc(keys, func(k string) bool { return fold(k) == fold(key) }) {
			return reason
		}
	}
	return ""
}

func (c *Config) readPeer(path string, keys map[string]any, p peer, cells core.Definition) error {
	if err := c.translate(path, keys, p, cells); err != nil {
		return fmt.Errorf("%s, read as %s's settings: %w", path, p.name, err)
	}
	return nil
}

func (c *Config) translate(path string, keys map[string]any, p peer, cells core.Definition) error {
	given, err := fieldsOf(keys)
	if err != nil {
		return err
	}
	room := Room{Name: roomName(textOf(given.take(p.nameKey))), Mode: baseMode}
	if theirs := textOf(given.take(p.modeKey)); theirs != "" {
		ours, ok := p.modes[fold(theirs)]
		if !ok {
			return fmt.Errorf("%s is %q: it must be one of %q", p.modeKey, theirs, slices.Sorted(maps.Keys(p.modes)))
		}
		if _, err := cells.Mode(ours); err != nil {
			c.noEffect(path, p.modeKey, "there is no "+ours+" mode, so the room is free for all")
		} else {
			room.Mode = ours
		}
	}
	if host, port := textOf(given.take(p.hostKey)), given.take(p.portKey); port != nil || host != "" {
		const usualPort = 8080.0
		if c.Listen, err = address(host, p.portKey, port, usualPort); err != nil {
			return err
		}
	}
	if room.Settings, err = c.applyRules(path, given, p, cells); err != nil {
		return err
	}
	for _, key := range given.left() {
		c.noEffect(path, key, cmp.Or(p.whyUnused(key), p.name+" does not have it either"))
	}
	c.Rooms = []Room{room}
	return nil
}

func (c *Config) applyRules(path string, given fields, p peer, cells core.Definition) (_ core.Values, err error) {
	numbers, written := map[string]float64{}, map[string]bool{}
	for _, r := range p.rules {
		if _, done := numbers[r.key]; done {
			continue
		}
		value := given.take(r.key)
		written[r.key] = value != nil
		if numbers[r.key], err = numberOf(r.key, value, r.usual); err != nil {
			return nil, err
		}
	}
	values := maps.Clone(p.fixed)
	cells.Check = nil // Each value is tried alone here, so that an error can name its source.
	for _, r := range p.rules {
		if _, exists := settingName(cells, r.setting); !exists {
			if written[r.key] {
				c.noEffect(path, r.key, "the cell game has no "+strings.ReplaceAll(fold(r.setting), "_", " "))
			}
			continue
		}
		value := numbers[r.key]
		if r.convert != nil {
			value = r.convert(value, numbers)
		}
		if _, err := cells.Resolve(baseMode, core.Values{r.setting: value}); err != nil {
			return nil, fmt.Errorf("%s is %v, so %w", r.key, numbers[r.key], err)
		}
		values[r.setting] = value
	}
	return values, nil
}

func textOf(value any) string {
	switch value.(type) {
	case nil:
		return ""
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	}
	return strings.TrimSpace(fmt.Sprint(value))
}

func numberOf(key string, value any, usual float64) (float64, error) {
	text := fold(textOf(value))
	if value == nil {
		return usual, nil
	}
	if text == "true" || text == "false" {
		return float64(count(text == "true")), nil
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(number) {
		return 0, fmt.Errorf("%s is %.80q: it must be a number, true or false", key, textOf(value))
	}
	return number, nil
}

func address(host, portKey string, value any, usual float64) (string, error) {
	port, err := numberOf(portKey, value, usual)
	if err != nil || port < 0 || port > math.MaxUint16 || port != math.Trunc(port) {
		return "", fmt.Errorf("%s is %.80q: it must be a port from 0 to 65535", portKey, textOf(value))
	}
	return net.JoinHostPort(host, fmt.Sprint(port)), nil
}
