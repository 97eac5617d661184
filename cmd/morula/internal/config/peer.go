package config

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"net"
	"slices"

	"github.com/morula-engine/morula/core"
)

// peerBase is the mode under every such room: it has the rules that they share, and OgarX does not.
const peerBase = "vanilla"

// peer translates a server's flat settings into one room of the cell game.
type peer struct {
	name                               string
	nameKey, modeKey, hostKey, portKey string
	// modes holds our mode for each value of modeKey, in lower case.
	modes map[string]core.Mode
	// fixed holds what the server has no setting for.
	fixed core.Values
	rules []rule
	// words has, for a key that holds a word, the number of each.
	words map[string]map[string]float64
	// readAccess takes accessKeys, and any files beside path that say who may connect.
	accessKeys []string
	readAccess func(c *Config, path string, given fields) error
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

func atMost(most float64) func(float64, map[string]float64) float64 {
	return func(value float64, _ map[string]float64) float64 { return min(value, most) }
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
	keys := append([]string{p.nameKey, p.modeKey, p.hostKey, p.portKey}, p.accessKeys...)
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
	mode := core.Mode{Name: peerBase}
	if theirs := textOf(given.take(p.modeKey)); theirs != "" {
		var ok bool
		if mode, ok = p.modes[fold(theirs)]; !ok {
			return fmt.Errorf("%s is %q: it must be one of %q", p.modeKey, theirs, slices.Sorted(maps.Keys(p.modes)))
		}
	}
	if host, value := textOf(given.take(p.hostKey)), given.take(p.portKey); value != nil || host != "" {
		const usualPort = 8080
		port, err := portOf(p.portKey, value, usualPort)
		if err != nil {
			return err
		}
		c.Listen = net.JoinHostPort(host, fmt.Sprint(port))
	}
	if err := p.readAccess(c, path, given); err != nil {
		return err
	}
	room := Room{Name: roomName(textOf(given.take(p.nameKey))), Mode: mode.Name}
	if room.Settings, err = p.settings(given, mode, cells); err != nil {
		return err
	}
	for _, key := range given.left() {
		c.noEffect(path, key, cmp.Or(p.whyUnused(key), p.name+" does not have it either"))
	}
	c.Rooms = []Room{room}
	return nil
}

// settings gives every setting a value, so that nothing of our own mode of that name shows through.
func (p peer) settings(given fields, mode core.Mode, cells core.Definition) (core.Values, error) {
	numbers, err := p.numbers(given)
	if err != nil {
		return nil, err
	}
	values, alone := maps.Clone(p.fixed), cells
	alone.Check = nil // Each value is tried alone, so that an error can name its source.
	for _, r := range p.rules {
		value := numbers[r.key]
		if r.convert != nil {
			value = r.convert(value, numbers)
		}
		if _, err := alone.Resolve(peerBase, core.Values{r.setting: value}); err != nil {
			return nil, fmt.Errorf("%s is %v, so %w", r.key, numbers[r.key], err)
		}
		values[r.setting] = value
	}
	maps.Copy(values, mode.Values)
	return cells.Resolve(peerBase, values)
}

// numbers takes the value of each rule's key.
func (p peer) numbers(given fields) (_ map[string]float64, err error) {
	numbers := map[string]float64{}
	for _, r := range p.rules {
		if _, done := numbers[r.key]; done {
			continue
		}
		value := given.take(r.key)
		if words := p.words[r.key]; words != nil && value != nil {
			number, ok := words[fold(textOf(value))]
			if !ok {
				return nil, fmt.Errorf("%s is %.80q: it must be one of %q", r.key, textOf(value), slices.Sorted(maps.Keys(words)))
			}
			value = number
		}
		if numbers[r.key], err = numberOf(r.key, value, r.usual); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}
