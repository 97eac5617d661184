package server

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/hub"
)

// reload applies a fresh config: all of it or, if any part is bad, none.
func (s *Server) reload(ctx context.Context, read func() (Config, error)) (hub.Reloaded, error) {
	s.rooms.changing.Lock()
	defer s.rooms.changing.Unlock()
	fresh, err := read()
	if err != nil {
		return hub.Reloaded{}, err
	}
	moderators, err := guard.NewSecrets(fresh.Staff.Moderators)
	if err != nil {
		return hub.Reloaded{}, fmt.Errorf("moderators: %w", err)
	}
	pictures, err := loadSkins(fresh.SkinDir, s.log)
	if err != nil {
		return hub.Reloaded{}, err
	}
	// Rooms that the program opened are none of the config's business.
	var next roomList
	for _, r := range slices.Concat(fresh.Rooms, slices.DeleteFunc(s.Rooms(), func(r Room) bool { return !s.rooms.opened[r.Name] })) {
		if err := next.add(r, func() error { return nil }); err != nil {
			return hub.Reloaded{}, err
		}
	}
	brand, err := loadBranding(fresh.Site)
	if err != nil {
		return hub.Reloaded{}, err
	}
	shared, sharedErr := fresh.PlayerRooms.forRooms(next.all, brand)
	targets, err := webhookTargets(fresh.Webhooks)
	if err = errors.Join(sharedErr, err); err != nil {
		return hub.Reloaded{}, err
	}
	reloaded, err := s.hub.Reload(ctx, roomConfigs(fresh.Rooms), func(name string) bool { return s.rooms.opened[name] })
	if !reloaded.Applied {
		return reloaded, err
	}
	s.rooms.mu.Lock()
	s.rooms.all = next.all
	s.rooms.mu.Unlock()
	s.site.skins.Store(&pictures)
	s.site.branding.Store(brand)
	s.site.assets.forget()
	s.hub.SetSite(shared)
	s.webhooks.SetTargets(targets)
	s.hub.SetText(pictures.names(), fresh.Staff.ChatFilter)
	return reloaded, errors.Join(err, s.hub.LogOut(ctx, s.console.Moderators.Replace(moderators)))
}
