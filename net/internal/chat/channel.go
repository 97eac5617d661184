package chat

import (
	"iter"
	"net/netip"
	"slices"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/net/control"
)

// docs/operating.md lists these limits too.
const (
	// MaxLineLength bounds a line, in characters.
	MaxLineLength = 200
	// SpeakerBurst is how many lines one person may send at once.
	SpeakerBurst     = 4
	speakerPerSecond = 1
	// Each line goes to everyone, so a room has a budget of its own.
	roomPerSecond, roomBurst = 20, 40
	// Once half of the room's burst is spent, each address has only this share.
	addressPerSecond, addressBurst = 2, 4
	// Notices of joins and leaves.
	presencePerSecond, presenceBurst = 2, 10
)

// NewSpeaker returns the rate limiter for one person's lines.
func NewSpeaker() *rate.Limiter { return rate.NewLimiter(speakerPerSecond, SpeakerBurst) }

// Channel is one room's chat: its recent lines with their authors, and its limits. One goroutine may use it.
type Channel[Author any] struct {
	history          []entry[Author]
	budget, presence *rate.Limiter
	shares           map[netip.Prefix]*rate.Limiter
}

type entry[Author any] struct {
	line   *control.Chat
	author Author
}

// NewChannel returns an empty channel.
func NewChannel[Author any]() *Channel[Author] {
	return &Channel[Author]{
		budget: rate.NewLimiter(roomPerSecond, roomBurst), presence: rate.NewLimiter(presencePerSecond, presenceBurst),
		shares: map[netip.Prefix]*rate.Limiter{},
	}
}

// AllowLine counts a line against the room's rate limit, and reports whether it may be sent. Once half
// of the room's burst is used, each network is limited to a share, so that one cannot silence the others.
func (c *Channel[Author]) AllowLine(from netip.Prefix) bool {
	const maxShares = 4096
	tokens := c.budget.Tokens()
	if tokens >= roomBurst || len(c.shares) >= maxShares {
		clear(c.shares)
	}
	if tokens <= roomBurst/2 {
		if c.shares[from] == nil {
			c.shares[from] = rate.NewLimiter(addressPerSecond, addressBurst)
		}
		if !c.shares[from].Allow() {
			return false
		}
	}
	return c.budget.Allow()
}

// AllowPresence reports whether a join or a leave may be announced. Announcements are rate limited.
func (c *Channel[Author]) AllowPresence() bool { return c.presence.Allow() }

// Add appends a line to the history, and keeps only the latest ones.
func (c *Channel[Author]) Add(line *control.Chat, author Author, keep int) {
	c.history = append(c.history, entry[Author]{line, author})
	c.history = c.history[max(len(c.history)-keep, 0):]
}

// History returns the lines that a newcomer is shown, oldest first.
func (c *Channel[Author]) History() (lines []*control.Chat) {
	for _, e := range c.history {
		lines = append(lines, e.line)
	}
	return lines
}

// All yields the lines of the history with their authors, oldest first.
func (c *Channel[Author]) All() iter.Seq2[*control.Chat, Author] {
	return func(yield func(*control.Chat, Author) bool) {
		for _, e := range c.history {
			if !yield(e.line, e.author) {
				return
			}
		}
	}
}

// Remove deletes the lines whose author matches, and returns the member id of each.
func (c *Channel[Author]) Remove(matches func(Author) bool) (members []uint32) {
	c.history = slices.DeleteFunc(c.history, func(e entry[Author]) bool {
		if !matches(e.author) {
			return false
		}
		members = append(members, e.line.GetMember())
		return true
	})
	return members
}
