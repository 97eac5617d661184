package wire

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/morula-engine/morula/core"
)

// MinimapScope says whom a minimap shows beside the viewer and their party.
type MinimapScope uint8

// The scopes of a minimap.
const (
	ScopeAll MinimapScope = iota
	ScopeTeam
	ScopeParty
)

// AppendMinimap appends one viewer's own minimap: they and their party, and then the best of the rest within the scope.
func (b *Boards) AppendMinimap(dst []byte, spec core.Spec, viewer core.PlayerID, party []core.PlayerID, scope MinimapScope) []byte {
	dst = append(slices.Grow(dst, 1+MaxDots*dotBytes), byte(OpMinimap))
	full := len(dst) + MaxDots*dotBytes
	if len(party) == 0 {
		party = []core.PlayerID{viewer}
	}
	for _, id := range party {
		if int(id) < len(b.ranks) && b.ranks[id] != 0 && len(dst) < full {
			dst = appendDot(dst, &b.ranked[b.ranks[id]-1], &spec)
		}
	}
	team := core.TeamOf(viewer, spec.Teams)
	if scope == ScopeParty || scope == ScopeTeam && team == 0 {
		return dst
	}
	for i := 0; i < len(b.ranked) && len(dst) < full; i++ {
		if s := &b.ranked[i]; (scope == ScopeAll || core.TeamOf(s.Player, spec.Teams) == team) && !slices.Contains(party, s.Player) {
			dst = appendDot(dst, s, &spec)
		}
	}
	return dst
}

// appendDot appends nothing for a player who is not alive.
func appendDot(dst []byte, s *core.Standing, spec *core.Spec) []byte {
	if !s.Alive {
		return dst
	}
	le := binary.LittleEndian
	dst = append(le.AppendUint16(dst, uint16(s.Player)), dotStep(s.X/spec.HalfWidth), dotStep(s.Y/spec.HalfHeight))
	return le.AppendUint16(dst, uint16(math.Float32bits(s.Score)>>16))
}
