package core

import "math"

// Party numbers a group of friends within one world. Zero is none.
type Party uint16

// Parties says who plays together, so that a game can spawn friends near each other.
// The world logs and saves it. A nil one has no parties.
type Parties struct{ byPlayer []Party }

// Of returns a player's party.
func (p *Parties) Of(id PlayerID) Party {
	if p == nil || int(id) >= len(p.byPlayer) {
		return 0
	}
	return p.byPlayer[id]
}

func (p *Parties) set(id PlayerID, party Party) {
	if party == p.Of(id) {
		return
	}
	for len(p.byPlayer) <= int(id) {
		p.byPlayer = append(p.byPlayer, 0)
	}
	p.byPlayer[id] = party
}

// SetParty puts a seated person in a party or, with 0, in none.
func (w *World) SetParty(id PlayerID, party Party) {
	if w.isSeated(id) && party != w.parties.Of(id) {
		w.parties.set(id, party)
		w.log(Change{Kind: ChangeParty, Player: id, Party: party})
	}
}

// partyFields lists the party of each person who is seated.
func (w *World) partyFields(c *Codec) {
	for id, seated := range w.seated {
		if seated {
			party := int(w.parties.Of(PlayerID(id)))
			if c.Int(&party, 0, math.MaxUint16); c.Loading() {
				w.parties.set(PlayerID(id), Party(party))
			}
		}
	}
}
