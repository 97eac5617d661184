// Package lag simulates a bad network: delay, jitter, stalls, and lost, repeated or reordered
// datagrams. The same seed gives the same faults.
//
// A Link models one direction and does no I/O, for tests with a virtual clock.
// Conn, Listener and PacketConn put a Link on each direction of a real connection.
//
// A Link is the pure model of one direction, for tests with a virtual clock.
// Conn, Listener and PacketConn put one on each direction of a real connection.
package lag

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Profile describes a network. The zero value is a perfect one.
type Profile struct {
	// Delay is the minimum round-trip time. Each direction adds half.
	Delay time.Duration
	// Jitter is the most random delay that is added to a round trip, half in each direction.
	Jitter time.Duration
	// Stall is how long a direction delivers nothing, about once in each StallEvery.
	Stall, StallEvery time.Duration
	// Loss, Duplicate and Reorder are each datagram's chances, in each direction.
	Loss, Duplicate, Reorder float64
	Seed                     uint64
}

const (
	maxDelay          = 10 * time.Second
	maxStallEvery     = time.Hour
	defaultStallEvery = 10 * time.Second
)

// Parse reads a round trip, such as "150ms", or a list such as
// "delay=150ms,jitter=20ms,stall=1s,every=10s,loss=0.2,duplicate=0.1,reorder=0.1,seed=1".
func Parse(text string) (Profile, error) {
	var p Profile
	seen := map[string]bool{}
	for item := range strings.SplitSeq(text, ",") {
		key, value, named := strings.Cut(item, "=")
		if !named {
			key, value = "delay", item
		}
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		if seen[key] {
			return Profile{}, fmt.Errorf("lag %q: %s is given twice", text, key)
		}
		seen[key] = true
		if err := p.set(key, value); err != nil {
			return Profile{}, fmt.Errorf("lag %q: %s=%q: %w", text, key, value, err)
		}
	}
	if p.StallEvery > 0 && p.Stall == 0 {
		return Profile{}, fmt.Errorf("lag %q: every is the time between stalls, so it needs stall", text)
	}
	return p, nil
}

func (p *Profile) set(key, value string) (err error) {
	switch key {
	case "delay":
		p.Delay, err = parseDuration(value, maxDelay)
	case "jitter":
		p.Jitter, err = parseDuration(value, maxDelay)
	case "stall":
		p.Stall, err = parseDuration(value, maxDelay)
	case "every":
		p.StallEvery, err = parseDuration(value, maxStallEvery)
	case "loss":
		p.Loss, err = parseChance(value)
	case "duplicate":
		p.Duplicate, err = parseChance(value)
	case "reorder":
		p.Reorder, err = parseChance(value)
	case "seed":
		if p.Seed, err = strconv.ParseUint(value, 10, 64); err != nil {
			err = errors.New("want a whole number from 0")
		}
	default:
		err = errors.New("want one of the keys delay, jitter, stall, every, loss, duplicate, reorder and seed")
	}
	return err
}

func parseDuration(text string, limit time.Duration) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 || d > limit {
		return 0, fmt.Errorf("want a time with its unit, such as 150ms, from 0 to %v", limit)
	}
	return d, nil
}

func parseChance(text string) (float64, error) {
	chance, err := strconv.ParseFloat(text, 64)
	if err == nil && chance >= 0 && chance <= 1 {
		return chance, nil
	}
	return 0, errors.New("want a chance from 0 to 1, such as 0.2")
}
