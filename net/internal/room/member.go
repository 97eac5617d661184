package room

import (
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/pace"
	"github.com/morula-engine/morula/net/internal/wire"
	"github.com/morula-engine/morula/net/store"
)

// Identity is what the server knows of a client, whatever the client says. Any of it may be missing.
type Identity struct {
	Address netip.Addr
	// Limited says that the limits per address apply.
	Limited bool
	// Account is whom the operator's site gave the client's pass to.
	Account string
	// Guest is the id in the client's guest token, and GuestSince the time at which that was first issued.
	Guest      string
	GuestSince time.Time
}

// Key names the person across visits: by their account, or else as a guest. It is empty if they have neither.
func (who Identity) Key() string {
	switch {
	case who.Account != "":
		return "account:" + who.Account
	case who.Guest != "":
		return "guest:" + who.Guest
	}
	return ""
}

// BoardID names the person on the leaderboards: by their account, so that it is the same in any browser, or else as a guest.
func (who Identity) BoardID() string {
	if who.Account != "" {
		return store.AccountID(who.Account)
	}
	return who.Guest
}

// member is a person in a room. They outlast a dropped connection for a while.
type member struct {
	room *Room
	// id names the member in this room's messages, and number in commands, whatever the room.
	id          uint32
	number      uint64
	identity    Identity
	token       string
	seatHash    SeatHash
	tokenSerial uint64
	// cannotResume marks a client whose protocol has no token, and awaited a restored member who is expected back.
	cannotResume, awaited bool
	// releaseLimits frees the member's places in the server's limits, and releasePresence their entry in Shared.presence.
	releaseLimits, releasePresence func()
	heldUntil                      time.Duration

	// profile is what the member chose, and name is that name made unique in the room. The room holds mu to change name.
	profile *control.Profile
	name    string
	// nextProfile waits for a spawn, or for renameRate.
	nextProfile atomic.Pointer[control.Profile]
	// moderator is the name under which the member has logged in, or nil.
	moderator                       atomic.Pointer[string]
	chatRate, spawnRate, renameRate *rate.Limiter
	chatted                         bool

	// agent marks a program, and foreign a client of another protocol, which can neither watch nor change its seat in a running world.
	agent, foreign bool
	// A spectator has no seat. One who is waiting gets one as soon as they can.
	spectator, waiting bool
	// team is 0 in a room that has none, and until the world chooses one.
	team core.Team
	// party is nil for someone who is in none, and releaseParty takes them out of Shared.parties.
	party        *party
	partySince   time.Time
	releaseParty func()
	// camera is set for a spectator while there is a world, and for a player while they roam.
	camera *camera

	// ready is the member's choice in a lobby, and played is set for those of the last match.
	ready, played bool
	ranking

	// askedTeam, options and data are for a game that asks who joined. With dataUnread set, the store could not be
	// read or another seat has the data, and a save would overwrite what the player has earned.
	askedTeam               string
	options                 map[string]string
	data                    []byte
	dataUnread, toldNotKept bool

	// player is 0 for a spectator, and while there is no world.
	player        core.PlayerID
	acquaintances acquaintances
	lastInput     core.Input
	// pausedSpawn is a spawn that was pressed during a pause, if its Action is set.
	pausedSpawn core.Input
	ack         wire.Ack

	// mu guards what follows. Only the room changes session and inputs, so it reads those two freely.
	mu sync.Mutex
	// session is nil while the member is away.
	session *Session
	inputs  *pace.Queue
	refused bool
	// priorToken is what the member last resumed with, until that connection shows that it got its welcome.
	priorToken string
}

func (m *member) away() bool { return m.session == nil }

func (m *member) isModerator() bool { return m.moderator.Load() != nil }

// shown returns the member as a lobby or a party lists them.
func (m *member) shown() *control.Member {
	return &control.Member{
		Id: m.id, Player: uint32(m.player), Name: m.name, Skin: m.profile.GetSkin(), Ready: m.ready, Away: m.away(), Moderator: m.isModerator(),
		Team: uint32(m.team), Spectator: m.spectator, Waiting: m.waiting, Agent: m.agent,
	}
}

// attach gives the member another session or queue, and forgets the old numbering of inputs.
func (m *member) attach(session *Session, inputs *pace.Queue) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if inputs != nil {
		inputs.Reconnect()
	}
	m.session, m.inputs, m.refused, m.ack = session, inputs, false, wire.Ack{}
}

// takeInputs appends the inputs that wait, and acknowledges them.
func (m *member) takeInputs(inputs []core.Input) []core.Input {
	m.mu.Lock()
	defer m.mu.Unlock()
	for in, ok := m.inputs.Take(); ok; in, ok = m.inputs.Take() {
		inputs = append(inputs, in)
	}
	m.ack = wire.Ack{Sequence: uint32(m.inputs.Acked()), Refused: m.ack.Refused || m.refused}
	m.refused = false
	return inputs
}

func (m *member) send(body *control.ServerMessage) { m.sendMessage(&Message{Body: body}) }

func (m *member) sendMessage(message *Message) {
	if m.session != nil {
		m.session.link.SendControl(message)
	}
}

func (m *member) sendRefusal(problem *control.Problem) {
	m.send(&control.ServerMessage{Body: &control.ServerMessage_Refusal{Refusal: problem}})
}
