package room

import (
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/chat"
)

// names holds a room's members by the chat.Skeleton of their names, so that nobody can pass for another.
type names map[string][]*member

// unique returns the name that the member chose, with a number after it if someone else has one that looks like it.
func (n names) unique(m *member, length int) string {
	chosen := m.profile.GetName()
	name := chosen
	// Counting up from 2 would make a flood of one name cost its square.
	for number := uint32(2); name != "" && n.takenByAnother(name, m); number = max(number+1, m.id) {
		suffix := fmt.Sprint(" ", number)
		if len(suffix) >= length {
			return ""
		}
		name = strings.TrimSpace(fmt.Sprintf("%.*s", length-len(suffix), chosen)) + suffix
	}
	return name
}

func (n names) takenByAnother(name string, m *member) bool {
	return slices.ContainsFunc(n[chat.Skeleton(name)], func(other *member) bool {
		if key := other.identity.Key(); key != "" {
			return key != m.identity.Key()
		}
		// A client with no guest token comes back to find its own held seat.
		return !other.away() || other.identity.Address != m.identity.Address
	})
}

func (n names) add(m *member) {
	if m.name != "" {
		key := chat.Skeleton(m.name)
		n[key] = append(n[key], m)
	}
}

func (n names) remove(m *member) { removeFrom(n, chat.Skeleton(m.name), m) }

func removeFrom(groups map[string][]*member, key string, m *member) {
	if groups[key] = slices.DeleteFunc(groups[key], func(other *member) bool { return other == m }); len(groups[key]) == 0 {
		delete(groups, key)
	}
}

// cleanProfile may be called from any goroutine.
func (r *Room) cleanProfile(asked *control.Profile) *control.Profile {
	profile := new(control.Profile)
	if name := r.Template.CleanText(asked.GetName(), r.Rules().NameLength); !chat.IsReserved(name) {
		profile.Name = name
	}
	skins := r.shared.text.Load().skins
	if slices.Contains(skins, asked.GetSkin()) {
		profile.Skin = asked.GetSkin()
	}
	if slices.Contains(skins, asked.GetSecondSkin()) {
		profile.SecondSkin = asked.GetSecondSkin()
	}
	return profile
}

// applyProfile shows others the profile that the member last asked for, unless they change it too often.
func (r *Room) applyProfile(m *member) {
	next := m.nextProfile.Load()
	if next == nil {
		return
	}
	if !proto.Equal(next, m.profile) {
		if !m.renameRate.Allow() {
			return
		}
		r.names.remove(m)
		m.profile = next
		name := r.names.unique(m, r.rules.NameLength)
		m.mu.Lock()
		m.name = name
		m.mu.Unlock()
		r.names.add(m)
		r.showMember(m)
	}
	m.nextProfile.CompareAndSwap(next, nil)
}

func (r *Room) applyProfiles() {
	for _, m := range r.members {
		r.applyProfile(m)
	}
}

// showMember sends the others how the member now appears.
func (r *Room) showMember(m *member) {
	if r.partyChanged(m); m.player != 0 {
		r.run.roster.setPerson(m)
	}
	r.driver.membersChanged()
}
