package room

import (
	"slices"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
)

// party is the members of one room who brought the same code.
type party struct {
	code string
	// number is what the world knows it by, so that no log holds the code.
	number  core.Party
	members []*member
	// players has the members' ids in the world, for their minimaps.
	players []core.PlayerID
	// changed is set until the members have been sent the party.
	changed bool
}

// team returns that of the first of the others who has one. The party may be nil.
func (p *party) team(except *member) core.Team {
	if p != nil {
		for _, m := range p.members {
			if m != except && m.team != 0 {
				return m.team
			}
		}
	}
	return 0
}

func (p *party) send(message *Message) {
	for _, m := range p.members {
		m.sendMessage(message)
	}
}

func (r *Room) checkPartySize(code string) *control.Problem {
	if p := r.parties[code]; p != nil && len(p.members) >= r.rules.PartySize {
		return notAllowed("that party is full")
	}
	return nil
}

func (r *Room) handleParty(m *member, typed string) *control.Problem {
	code, problem := control.PartyCode(typed)
	switch {
	case problem != nil || code == m.partyCode():
		return problem
	case code != "" && r.rules.PartySize == 0:
		return notAllowed("parties are off in this room")
	case !m.renameRate.Allow(): // This also keeps codes from being guessed.
		return notAllowed("you are changing parties too fast")
	}
	if problem := r.checkPartySize(code); problem != nil {
		return problem
	}
	r.leaveParty(m)
	if r.joinParty(m, code, time.Now()); code == "" {
		m.send(&control.ServerMessage{Body: &control.ServerMessage_Party{Party: new(control.Party)}})
	} else if !m.spectator && !r.hosting.teamsLocked && r.Phase() != inGame {
		return r.move(m, m.party.team(m), false)
	}
	return nil
}

func (m *member) partyCode() string {
	if m.party == nil {
		return ""
	}
	return m.party.code
}

// joinParty does nothing with an empty code.
func (r *Room) joinParty(m *member, code string, since time.Time) {
	if code == "" {
		return
	}
	if r.parties[code] == nil {
		r.parties[code] = &party{code: code, number: r.freePartyNumber()}
	}
	m.party, m.partySince = r.parties[code], since
	m.party.members = append(m.party.members, m)
	m.releaseParty = r.atLatestOnEnd(r.shared.parties.add(code, partyJoin{m, m.name, since}))
	r.tellWorldOfParty(m)
}

func (r *Room) freePartyNumber() core.Party {
	taken := make([]bool, len(r.parties)+1)
	for _, p := range r.parties {
		if int(p.number) <= len(taken) {
			taken[p.number-1] = true
		}
	}
	return core.Party(1 + slices.Index(taken, false))
}

func (r *Room) leaveParty(m *member) {
	p := m.party
	if p == nil {
		return
	}
	r.partyChanged(m)
	m.releaseParty()
	if p.members = slices.DeleteFunc(p.members, func(other *member) bool { return other == m }); len(p.members) == 0 {
		delete(r.parties, p.code)
	}
	m.party = nil
	r.tellWorldOfParty(m)
}

func (r *Room) tellWorldOfParty(m *member) {
	var number core.Party
	if m.party != nil {
		number = m.party.number
	}
	if r.partyChanged(m); r.run != nil {
		r.run.World.SetParty(m.player, number)
	}
}

// partyChanged has a member's party sent again, if they have one.
func (r *Room) partyChanged(m *member) {
	if m.party != nil {
		m.party.changed, r.partiesChanged = true, true
	}
}

func (r *Room) sendParties() {
	if !r.partiesChanged {
		return
	}
	r.partiesChanged = false
	for _, p := range r.parties {
		if !p.changed {
			continue
		}
		shown := &control.Party{Code: p.code}
		p.changed, p.players = false, p.players[:0]
		for _, m := range p.members {
			shown.Members, p.players = append(shown.Members, m.shown()), append(p.players, m.player)
		}
		if latest, found := r.shared.parties.latest(p.code); found && latest.member.room != r {
			shown.Elsewhere, shown.Leader = true, latest.name
		}
		p.send(&Message{Body: &control.ServerMessage{Body: &control.ServerMessage_Party{Party: shown}}})
	}
}
