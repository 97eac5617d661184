package room

import (
	"maps"
	"slices"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
)

// roster says who a world's players are. Changes are gathered and sent once a
// send, so that a crowd that joins at once costs each viewer one message.
type roster struct {
	players map[core.PlayerID]entry
	changed []core.PlayerID
	seed    uint64
	bots    int
	// hasMinions says that some bot has had an owner.
	hasMinions bool
	// encoded has each player as part of a message, by id. It is nil until the roster has been large.
	encoded []encodedPlayer
}

type entry struct {
	*control.Player
	number uint64
	owner  core.PlayerID // Set for a bot that belongs to a person.
}

func (r *roster) set(id core.PlayerID, e entry) {
	r.players[id], r.changed = e, append(r.changed, id)
	r.hasMinions = r.hasMinions || e.owner != 0
	if r.encoded != nil {
		r.encode(id)
	} else if len(r.players) > maxWholeRoster {
		for id := range r.players {
			r.encode(id)
		}
	}
}

func (r *roster) setPerson(m *member) {
	player := &control.Player{Id: uint32(m.player), Name: m.name, Skin: m.profile.GetSkin(), SecondSkin: m.profile.GetSecondSkin(), Moderator: m.isModerator(), Agent: m.agent}
	r.set(m.player, entry{Player: player, number: m.number})
	if !r.hasMinions {
		return
	}
	for id, e := range r.players {
		if e.owner == m.player && e.GetBot() && (e.GetName() != player.GetName() || e.GetSkin() != player.GetSkin()) {
			e.Player = &control.Player{Id: uint32(id), Name: player.GetName(), Skin: player.GetSkin(), Bot: true}
			r.set(id, e)
		}
	}
}

// addBot names a bot, and gives every other one a skin. A bot that has an owner looks like them.
func (r *roster) addBot(id, owner core.PlayerID, number uint64, names, skins []string) {
	like := r.players[owner]
	player := &control.Player{Id: uint32(id), Name: like.GetName(), Skin: like.GetSkin(), Bot: true}
	if owner == 0 {
		r.bots++
		player.Name = botName(names, r.seed, r.bots)
		if r.bots%2 == 0 && len(skins) > 0 {
			player.Skin = skins[(r.seed+uint64(r.bots/2))%uint64(len(skins))]
		}
	}
	r.set(id, entry{Player: player, number: number, owner: owner})
}

func (r *roster) remove(id core.PlayerID) {
	delete(r.players, id)
	r.changed = append(r.changed, id)
	if int(id) < len(r.encoded) {
		r.encoded[id] = encodedPlayer{}
	}
}

func (r *roster) all() []*control.Player {
	players := make([]*control.Player, 0, len(r.players))
	for _, id := range slices.Sorted(maps.Keys(r.players)) {
		players = append(players, r.players[id].Player)
	}
	return players
}

// takeChanges returns nil if there are none.
func (r *roster) takeChanges() *control.Roster {
	if len(r.changed) == 0 {
		return nil
	}
	changes := new(control.Roster)
	slices.Sort(r.changed)
	for _, id := range slices.Compact(r.changed) {
		if e, present := r.players[id]; present {
			changes.Players = append(changes.Players, e.Player)
		} else {
			changes.Left = append(changes.Left, uint32(id))
		}
	}
	r.changed = r.changed[:0]
	return changes
}
