package core

import (
	"bytes"
	"fmt"
	"maps"
	"strings"
	"unicode/utf8"
)

// The limits of an Identity.
const (
	// MaxDataBytes bounds the data that a game keeps for one player.
	MaxDataBytes = 4 << 10
	// MaxOptions bounds the number of options.
	MaxOptions = 16
	// MaxOptionBytes bounds the team, and each option's key and value.
	MaxOptionBytes = 256
)

// Identity says who has joined.
//
// An input log replaces Name, Guest and Account with pseudonyms, which are equal
// when the originals are equal and empty when they are empty. So a game may
// compare these three, and may show them, but its world must not depend on their
// text: it must not hash, measure or sort them, or compare them with a constant.
// Team, Options and Data are logged as they are.
type Identity struct {
	// Name is the player's name at the time of joining.
	Name string
	// Guest identifies the player's browser, and Account the account that their
	// pass vouches for. Either may be empty.
	Guest, Account string
	// Team and Options are what the player asked for. Treat them as untrusted input.
	Team    string
	Options map[string]string
	// Data is what the game last gave to Scene.Save for this player, or empty.
	Data []byte
}

// Identifier is a Game that wants to know who joins.
type Identifier interface {
	// Identify comes right after each Join that seated someone. The game may keep
	// the identity, but must not write to its Options or Data.
	Identify(PlayerID, Identity)
}

// Validate says which limit an identity breaks, if any.
func (who Identity) Validate() error {
	switch {
	case len(who.Data) > MaxDataBytes:
		return fmt.Errorf("the saved data has %d bytes: the limit is %d", len(who.Data), MaxDataBytes)
	case !validOption(who.Team):
		return fmt.Errorf("the team must be UTF-8 text of at most %d bytes", MaxOptionBytes)
	}
	return validateOptions(who.Options)
}

func validOption(text string) bool { return len(text) <= MaxOptionBytes && utf8.ValidString(text) }

func validateOptions(options map[string]string) error {
	if len(options) > MaxOptions {
		return fmt.Errorf("there are %d options: the limit is %d", len(options), MaxOptions)
	}
	for key, value := range options {
		if !validOption(key) || !validOption(value) {
			return fmt.Errorf("each key and value of the options must be UTF-8 text of at most %d bytes", MaxOptionBytes)
		}
	}
	return nil
}

// sanitized returns a copy without the parts that break a limit. It is exactly what a log gives back.
func (who Identity) sanitized() *Identity {
	clean := &Identity{Name: strings.ToValidUTF8(who.Name, ""), Guest: who.Guest, Account: who.Account}
	if validOption(who.Team) {
		clean.Team = who.Team
	}
	if len(who.Options) > 0 && validateOptions(who.Options) == nil {
		clean.Options = maps.Clone(who.Options)
	}
	if len(who.Data) > 0 && len(who.Data) <= MaxDataBytes {
		clean.Data = bytes.Clone(who.Data)
	}
	return clean
}

// WantsIdentity reports whether the game is an Identifier. If not, a host need not load a player's data.
func (w *World) WantsIdentity() bool {
	_, ok := w.game.(Identifier)
	return ok
}

// JoinAs is Join for a known person. A game that is an Identifier learns who they
// are. Any part of the identity that Validate would refuse is left out.
func (w *World) JoinAs(who Identity) PlayerID { return w.JoinTeam(who, 0) }

// JoinTeam is JoinAs for one of the world's teams. With any other team, the game chooses.
func (w *World) JoinTeam(who Identity, team Team) PlayerID {
	var id PlayerID
	if game, ok := w.game.(TeamJoiner); ok && team != 0 && int(team) <= w.game.Spec().Teams {
		id = game.JoinTeam(team)
	} else {
		id, team = w.game.Join(), 0
	}
	if id == 0 {
		return 0
	}
	for len(w.seated) <= int(id) {
		w.seated = append(w.seated, false)
	}
	w.seated[id] = true
	change := Change{Kind: ChangeJoin, Player: id, Team: team}
	if game, ok := w.game.(Identifier); ok {
		change.Identity = who.sanitized()
		game.Identify(id, *change.Identity)
	}
	w.log(change)
	return id
}
