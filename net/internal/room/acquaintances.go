package room

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/wire"
)

// maxWholeRoster is the most players of whom everyone is told. Past it the bytes would grow with the
// square of the players, so a viewer is told only of those whom a state or a board is about to name.
// A few people among many bots are still told of each other, so that friends can find each other.
const maxWholeRoster = 256

// encodedPlayer is a control.Roster of one player in binary, and the player in JSON. Messages
// are joined from these, since a crowd's viewers meet someone new at every tick.
type encodedPlayer struct{ binary, json []byte }

func (r *roster) encode(id core.PlayerID) {
	for len(r.encoded) <= int(id) {
		r.encoded = append(r.encoded, encodedPlayer{})
	}
	player, e := r.players[id].Player, &r.encoded[id]
	// Its texts have been cleaned, so it encodes.
	e.binary, _ = proto.Marshal(&control.Roster{Players: []*control.Player{player}})
	e.json, _ = control.JSON.Marshal(player)
}

// acquaintances are the players whom a viewer has been told of. It is a replicate.Names.
type acquaintances struct {
	// roster is nil for a viewer who is told of everyone.
	roster *roster
	// met has a bit for each player id.
	met []uint64
}

func (a *acquaintances) has(id uint32) bool {
	return int(id/64) < len(a.met) && a.met[id/64]>>(id%64)&1 != 0
}

func (a *acquaintances) add(id uint32) {
	if int(id/64) >= len(a.met) {
		words := 2 * (max(len(a.roster.encoded), int(id))/64 + 1)
		a.met = append(a.met, make([]uint64, words-len(a.met))...)
	}
	a.met[id/64] |= 1 << (id % 64)
}

func (a *acquaintances) addPeople(players []*control.Player) {
	for _, player := range players {
		if !player.GetBot() {
			a.add(player.GetId())
		}
	}
}

// rosterField is the number of ServerMessage.roster.
const rosterField = 3

func (a *acquaintances) AppendUnmet(dst []byte, players []core.PlayerID, asJSON bool) []byte {
	encoded, unmet, size := a.roster.encoded, players[:0], 0
	for _, id := range players {
		if !a.has(uint32(id)) && int(id) < len(encoded) && encoded[id].binary != nil {
			a.add(uint32(id))
			unmet, size = append(unmet, id), size+len(encoded[id].binary)
		}
	}
	switch {
	case len(unmet) == 0:
		return dst
	case asJSON:
		dst = append(dst, `{"roster":{"left":[],"players":[`...)
		for _, id := range unmet {
			dst = append(append(dst, encoded[id].json...), ',')
		}
		return append(dst[:len(dst)-1], "]}}"...)
	}
	dst = protowire.AppendVarint(protowire.AppendTag(append(dst, byte(wire.OpControl)), rosterField, protowire.BytesType), uint64(size))
	for _, id := range unmet {
		dst = append(dst, encoded[id].binary...)
	}
	return dst
}

// firstFor returns the players of whom a viewer is told with the world. A client of another protocol is told of all.
func (r *roster) firstFor(viewer *member) []*control.Player {
	a := &viewer.acquaintances
	if *a = (acquaintances{}); r.encoded == nil || viewer.foreign {
		return r.all()
	}
	a.roster = r
	people := []*member{viewer}
	if all := viewer.room.members; len(all) <= maxWholeRoster {
		people = all
	}
	var players []*control.Player
	for _, m := range people {
		if m.player != 0 {
			a.add(uint32(m.player))
			players = append(players, r.players[m.player].Player)
		}
	}
	return players
}

// introduce tells a viewer of a player whom a control message is about to name, unless they have met.
func (m *member) introduce(id core.PlayerID) {
	if a := &m.acquaintances; a.roster != nil && !a.has(uint32(id)) {
		if e, present := a.roster.players[id]; present {
			a.add(uint32(id))
			m.sendMessage(rosterMessage(&control.Roster{Players: []*control.Player{e.Player}}))
		}
	}
}

// sendRosterChanges tells each viewer of the changes to the players whom they know.
func (r *Room) sendRosterChanges() {
	roster := &r.run.roster
	changes := roster.takeChanges()
	if changes == nil {
		return
	}
	whole := rosterMessage(changes)
	for _, m := range r.members {
		if a := &m.acquaintances; a.roster != nil {
			if len(r.members) <= maxWholeRoster {
				a.addPeople(changes.GetPlayers())
			}
			if known := a.filter(changes); known != nil {
				m.sendMessage(rosterMessage(known))
			}
			continue
		}
		m.sendMessage(whole)
		if roster.encoded != nil && !m.foreign { // The roster has become large.
			m.acquaintances.roster = roster
			for id := range roster.players {
				m.acquaintances.add(uint32(id))
			}
		}
	}
}

// filter returns the changes to known players, or nil if there are none, and forgets those who left.
func (a *acquaintances) filter(changes *control.Roster) *control.Roster {
	isKnown := func(player *control.Player) bool { return a.has(player.GetId()) }
	if !slices.ContainsFunc(changes.GetPlayers(), isKnown) && !slices.ContainsFunc(changes.GetLeft(), a.has) {
		return nil
	}
	known := new(control.Roster)
	for _, player := range changes.GetPlayers() {
		if isKnown(player) {
			known.Players = append(known.Players, player)
		}
	}
	for _, id := range changes.GetLeft() {
		if a.has(id) {
			a.met[id/64] &^= 1 << (id % 64)
			known.Left = append(known.Left, id)
		}
	}
	return known
}

func rosterMessage(changes *control.Roster) *Message {
	return &Message{Body: &control.ServerMessage{Body: &control.ServerMessage_Roster{Roster: changes}}}
}
