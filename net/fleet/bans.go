package fleet

import (
	"context"
	"sync"
	"time"

	"github.com/morula-engine/morula/net/store"
)

// banMessage is an entry of the bans stream. A mute is nested, so that a server
// of the first release skips it, rather than take it for a ban.
type banMessage struct {
	store.Ban
	Muted *store.Ban `json:"muted,omitempty"`
}

func newBanMessage(ban store.Ban) banMessage {
	if ban.Mute {
		return banMessage{Muted: &ban}
	}
	return banMessage{Ban: ban}
}

func (m banMessage) ban() store.Ban {
	if m.Muted != nil {
		return *m.Muted
	}
	return m.Ban
}

// banSync tracks what the bans stream holds. A server sends whatever its store has and the
// stream lacks: its own new bans, and also old ones after NATS has lost them.
type banSync struct {
	mu sync.Mutex
	// inStream has the time of the stream's latest record of each key.
	inStream map[string]time.Time
	// revision is how far the store has been compared with the stream.
	revision uint64
	// sendFrom holds sending back while the stream is first read, or else every ban would seem to be missing.
	sendFrom time.Time
}

func (b *banSync) note(ban store.Ban) {
	if ban.Changed.After(b.inStream[ban.Key()]) {
		b.inStream[ban.Key()] = ban.Changed
	}
}

func (m *Member) sendBans(ctx context.Context) error {
	return repeat(ctx, pollEvery, func() error { return m.flushBans(ctx) })
}

func (m *Member) flushBans(ctx context.Context) error {
	b := &m.bans
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.inStream == nil || time.Now().Before(b.sendFrom) {
		return nil
	}
	changes, revision, _ := m.store.BanChanges(b.revision) // The server polls too, and logs the error.
	for _, ban := range changes {
		if !ban.Changed.After(b.inStream[ban.Key()]) {
			continue
		}
		if err := m.bus.publish(ctx, bansStream, newBanMessage(ban)); err != nil {
			return err
		}
		b.note(ban)
	}
	b.revision = revision
	return nil
}

// followBans copies the stream, from its start, into the store, where the server finds the changes.
func (m *Member) followBans(ctx context.Context) error {
	stream, err := m.bus.stream(ctx, bansStream)
	if err != nil {
		return err
	}
	b, state := &m.bans, stream.CachedInfo().State
	b.mu.Lock()
	b.inStream, b.revision, b.sendFrom = map[string]time.Time{}, 0, time.Time{}
	if state.Msgs > 0 {
		b.sendFrom = time.Now().Add(requestTimeout)
	}
	b.mu.Unlock()
	return follow(ctx, m.bus, stream, 0, func(messages []banMessage, last uint64) error {
		var bans []store.Ban
		b.mu.Lock()
		for _, message := range messages {
			if ban := message.ban(); ban.Target() != "" {
				bans = append(bans, ban)
				b.note(ban)
			}
		}
		if last >= state.LastSeq {
			b.sendFrom = time.Time{}
		}
		b.mu.Unlock()
		if err := m.store.SaveBans(bans...); err != nil {
			m.bus.log.Warn("the fleet's bans are in force, but not saved yet", "cause", err)
		}
		return nil
	})
}
