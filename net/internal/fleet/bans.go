package fleet

import (
	"context"

	"github.com/morula-engine/morula/net/internal/records"
)

func (m *Member) sendBans(ctx context.Context) error {
	if _, err := m.bus.stream(ctx, bansStream); err != nil {
		return err
	}
	return repeat(ctx, lookEvery, func() error { return m.flushBans(ctx) })
}

func (m *Member) flushBans(ctx context.Context) error {
	for _, ban := range m.store.UnsentBans() {
		if err := m.bus.publish(ctx, bansStream, ban); err != nil {
			return err
		}
		_, _ = m.store.AdoptBan(ban) // If the disk fails, it is sent again after a restart, which does no harm.
	}
	return nil
}

// followBans reads every ban from the start. There are few, and the store knows which are news.
func (m *Member) followBans(ctx context.Context) error {
	stream, err := m.bus.stream(ctx, bansStream)
	if err != nil {
		return err
	}
	return follow(ctx, m.bus, stream, 0, func(bans []records.Ban, _ uint64) error {
		for _, ban := range bans {
			if !ban.Prefix.IsValid() {
				continue
			}
			news, err := m.store.AdoptBan(ban)
			if err != nil {
				m.bus.log.Warn("a ban of the fleet is in force, but not saved", "range", ban.Prefix, "cause", err)
			}
			if news {
				m.config.OnBan(ban)
			}
		}
		return nil
	})
}
