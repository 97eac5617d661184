package room

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
)

// Snapshot is all that it takes to bring a room back. Its JSON form is stored, so later releases
// must read it: add fields, and never rename one or change its meaning.
type Snapshot struct {
	Name      string       `json:"name"`
	Title     string       `json:"title"`
	Template  string       `json:"template"`
	Game      string       `json:"game"`
	Mode      string       `json:"mode"`
	Permanent bool         `json:"permanent,omitempty"`
	Owned     bool         `json:"owned,omitempty"`
	Private   bool         `json:"private,omitempty"`
	Maker     netip.Prefix `json:"maker,omitzero"`
	Taken     time.Time    `json:"taken"`
	// These are for a room that a player made. Mode is then its template's, and Host an Identity.Key, as each of Removed is.
	Custom      Custom    `json:"custom,omitzero"`
	Host        string    `json:"host,omitempty"`
	Removed     []string  `json:"removed,omitempty"`
	TeamsLocked bool      `json:"teamsLocked,omitempty"`
	EmptySince  time.Time `json:"emptySince,omitzero"`
	Unlisted    bool      `json:"unlisted,omitempty"`
	// Values are the room's settings, and Changes those of the game's that differ from the mode's.
	Values   core.Values `json:"values"`
	Changes  core.Values `json:"changes,omitempty"`
	Paused   bool        `json:"paused,omitempty"`
	Admitted uint32      `json:"admitted"`
	Seats    []SavedSeat `json:"seats"`
	Chat     []SavedLine `json:"chat,omitempty"`
	Lobby    SavedLobby  `json:"lobby,omitzero"`

	// Numbered is the highest Person.ID that the server had given out. If KeepNumbers is set, because
	// Shared.ReserveNumbers has been told of it, people keep their ids. Otherwise they get new ones.
	Numbered    uint64 `json:"numbered,omitempty"`
	KeepNumbers bool   `json:"-"`

	// World is core.World.Save. It is empty if the room has no world, or one that cannot be saved.
	World     []byte     `json:"-"`
	Started   time.Time  `json:"started,omitzero"`
	Seed      uint64     `json:"seed,omitempty"`
	Bots      []SavedBot `json:"bots,omitempty"`
	BotsNamed int        `json:"botsNamed,omitempty"`

	// inUse is set while someone outside the room may be reading it.
	inUse atomic.Bool
}

// SeatHash is the SHA-256 of the part of a resume token that stays the same. No token is stored.
type SeatHash [sha256.Size]byte

// SavedSeat is a member.
type SavedSeat struct {
	ID          uint32   `json:"id"`
	Number      uint64   `json:"number,omitempty"`
	Hash        SeatHash `json:"hash"`
	TokenSerial uint64   `json:"tokenSerial,omitempty"`
	// Awaited marks someone who was connected, and whose client can resume. Gone marks one whose client cannot.
	Awaited    bool       `json:"awaited,omitempty"`
	Gone       bool       `json:"gone,omitempty"`
	Address    netip.Addr `json:"address,omitzero"`
	Account    string     `json:"account,omitempty"`
	Guest      string     `json:"guest,omitempty"`
	GuestSince time.Time  `json:"guestSince,omitzero"`
	Name       string     `json:"name"`
	ChosenName string     `json:"chosenName"`
	Skin       string     `json:"skin,omitempty"`
	Chatted    bool       `json:"chatted,omitempty"`
	Ready      bool       `json:"ready,omitempty"`
	Played     bool       `json:"played,omitempty"`

	SecondSkin string `json:"secondSkin,omitempty"`
	Agent      bool   `json:"agent,omitempty"`
	Foreign    bool   `json:"foreign,omitempty"`
	Spectator  bool   `json:"spectator,omitempty"`
	Waiting    bool   `json:"waiting,omitempty"`
	// Side is the team that they are on, and Team the one that they asked for.
	Side       core.Team `json:"side,omitempty"`
	Party      string    `json:"party,omitempty"`
	PartySince time.Time `json:"partySince,omitzero"`

	Team       string            `json:"team,omitempty"`
	Options    map[string]string `json:"options,omitempty"`
	Data       []byte            `json:"data,omitempty"`
	DataUnread bool              `json:"dataUnread,omitempty"`

	Player   core.PlayerID `json:"player,omitempty"`
	PointerX float32       `json:"pointerX,omitempty"`
	PointerY float32       `json:"pointerY,omitempty"`
	Held     uint8         `json:"held,omitempty"`
	// Life is the id of the life or match under way, and Score what it would record if it ended now.
	Life        string      `json:"life,omitempty"`
	Score       float32     `json:"score,omitempty"`
	Alive       bool        `json:"alive,omitempty"`
	Unranked    bool        `json:"unranked,omitempty"`
	Benched     bool        `json:"benched,omitempty"`
	LifeChanges core.Values `json:"lifeChanges,omitempty"`
}

// SavedLine is a line of the chat's history, with who wrote it.
type SavedLine struct {
	Member    uint32     `json:"member"`
	Player    uint32     `json:"player,omitempty"`
	Name      string     `json:"name"`
	Text      string     `json:"text"`
	Moderator bool       `json:"moderator,omitempty"`
	Address   netip.Addr `json:"address,omitzero"`
	Account   string     `json:"account,omitempty"`
	Guest     string     `json:"guest,omitempty"`
}

// SavedLobby is the state of a room with matches.
type SavedLobby struct {
	Phase       control.Phase     `json:"phase"`
	RemainingMs int64             `json:"remainingMs,omitempty"`
	CutShort    bool              `json:"cutShort,omitempty"`
	Results     []*control.Result `json:"results,omitempty"`
}

// SavedBot is how a bot appears.
type SavedBot struct {
	Player core.PlayerID `json:"player"`
	Owner  core.PlayerID `json:"owner,omitempty"`
	Name   string        `json:"name"`
	Skin   string        `json:"skin,omitempty"`
}

// Release lets the room reuse the memory of a snapshot that it gave to Options.Checkpoint.
func (s *Snapshot) Release() { s.inUse.Store(false) }

// Outcomes returns the scores of the lives that were under way. Each has the id with which a restored
// world would report it later, so that it counts once whether or not the world comes back.
func (s *Snapshot) Outcomes() (outcomes []Outcome) {
	for _, seat := range s.Seats {
		if seat.Score > 0 {
			outcomes = append(outcomes, s.outcomeOf(seat))
		}
	}
	return outcomes
}

func (s *Snapshot) outcomeOf(seat SavedSeat) Outcome {
	outcome := Outcome{
		Room: s.Name, Template: s.Template, Game: s.Game, Mode: cmp.Or(s.Custom.Mode, s.Mode), Changes: s.Changes, Started: s.Started, Private: s.Private, Unlisted: s.Unlisted,
		Results: []*control.Result{{Name: seat.Name, Score: seat.Score, Member: seat.ID, Agent: seat.Agent}}, Lives: []string{seat.Life},
		Guests: []string{Identity{Account: seat.Account, Guest: seat.Guest}.BoardID()},
		People: []Person{{Room: s.Name, Game: s.Game, Name: seat.Name, Address: seat.Address, Account: seat.Account, Guest: seat.Guest}},
	}
	if outcome.Changes == nil {
		outcome.Changes = seat.LifeChanges
	}
	if s.Private || seat.Agent || seat.Unranked || seat.Benched {
		outcome.Guests[0] = ""
	}
	return outcome
}

// checkpoint saves the room, for a rollback after a panic and for Options.Checkpoint.
// It fills a spare snapshot, and gives up its last one as the next spare, so it allocates nothing once they have grown.
func (r *Room) checkpoint() {
	if r.shared.Checkpoint == nil && (r.run == nil || !r.run.World.CanSave()) {
		return
	}
	last := r.latest
	s := r.shared.snapshots.like(last)
	r.fill(s)
	if r.latest = s; r.shared.Checkpoint != nil {
		s.inUse.Store(true)
		r.shared.Checkpoint(r.Name, s) // That releases the last one, if it was still waiting.
	}
	if last != nil && last != r.beforePanic && !last.inUse.Load() {
		r.shared.snapshots.put(last)
	}
}

// checkpointIfEmpty follows a change to a room that may have no timer to save it.
func (r *Room) checkpointIfEmpty() {
	if len(r.members) == 0 {
		r.checkpoint()
	}
}

func (r *Room) fill(s *Snapshot) {
	t := r.Template
	s.Name, s.Title, s.Template, s.Game, s.Mode = r.Name, r.Title, t.Name, t.Game.Name, t.Mode
	s.Permanent, s.Owned, s.Private, s.Maker = r.Permanent, r.Owned, r.Private, r.Maker
	s.Taken, s.Values, s.Changes, s.Paused, s.Admitted = time.Now(), r.rules.Values, r.rules.changes, r.Paused(), r.admitted.Load()
	s.Custom, s.EmptySince, s.Unlisted = r.customized(), r.EmptySince(), t.Listing().Unlisted
	s.Host, s.Removed, s.TeamsLocked = r.hosting.maker, r.hosting.removed, r.hosting.teamsLocked
	s.Lobby, s.Numbered = r.driver.save(), r.shared.people.Load()
	s.Chat = s.Chat[:0]
	for line, by := range r.chat.All() {
		s.Chat = append(s.Chat, SavedLine{line.GetMember(), line.GetPlayer(), line.GetName(), line.GetText(), line.GetModerator(), by.Address, by.Account, by.Guest})
	}

	s.World, s.Bots, s.Started, s.Seed, s.BotsNamed = s.World[:0], s.Bots[:0], time.Time{}, 0, 0
	if w := r.run; w != nil {
		s.Started, s.Seed, s.BotsNamed = w.started, w.roster.seed, w.roster.bots
		if w.World.CanSave() {
			s.World = w.World.Save(s.World)
		}
		for id, e := range w.roster.players {
			if e.GetBot() {
				s.Bots = append(s.Bots, SavedBot{id, e.owner, e.GetName(), e.GetSkin()})
			}
		}
		standings := w.readStandings()
		r.noteLives(standings)
		for _, row := range standings {
			if m := w.member(row.Player); m != nil {
				m.lifeScore = w.World.LifeScore(row)
			}
		}
	}
	s.Seats = s.Seats[:0]
	for _, m := range r.members {
		s.Seats = append(s.Seats, m.save())
	}
}

func (m *member) save() SavedSeat {
	who := m.identity
	seat := SavedSeat{
		ID: m.id, Number: m.number, Hash: m.seatHash, TokenSerial: m.tokenSerial, Awaited: (!m.away() || m.awaited) && !m.cannotResume, Gone: m.cannotResume,
		Address: who.Address, Account: who.Account, Guest: who.Guest, GuestSince: who.GuestSince,
		Name: m.name, ChosenName: m.profile.GetName(), Skin: m.profile.GetSkin(), Chatted: m.chatted, Ready: m.ready, Played: m.played,
		SecondSkin: m.profile.GetSecondSkin(), Agent: m.agent, Foreign: m.foreign, Spectator: m.spectator, Waiting: m.waiting,
		Side: m.team, Party: m.partyCode(), PartySince: m.partySince,
		Team: m.askedTeam, Options: m.options, Data: m.data, DataUnread: m.dataUnread,
		Player: m.player, PointerX: m.lastInput.X, PointerY: m.lastInput.Y, Held: m.lastInput.Held,
		Life: m.life, Alive: m.alive, Unranked: m.unranked, Benched: m.benched, LifeChanges: m.lifeChanges,
	}
	if m.player != 0 {
		seat.Score = m.lifeScore
	}
	return seat
}

// MarshalText writes the hash in hexadecimal.
func (h SeatHash) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, h[:]), nil }

// UnmarshalText reads what MarshalText wrote.
func (h *SeatHash) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(h)) {
		return errors.New("a seat's hash has the wrong length")
	}
	_, err := hex.Decode(h[:], text)
	return err
}
