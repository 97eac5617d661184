package wire

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/morula-engine/morula/core"
)

const (
	// MaxLeaders is the most rows on a leaderboard.
	MaxLeaders = 10
	// MaxDots is the most players on a minimap. The highest scores come first.
	MaxDots = 100

	leaderboardHeaderBytes = 5
	leaderBytes            = 6
	dotBytes               = 6
	dotSteps               = 127 // from the middle of the map to its edge
	latencyBytes           = 4
)

// Boards encodes a room's leaderboard and minimap, once for all its viewers.
// The zero value is ready. Between Updates it may be read from several goroutines.
type Boards struct {
	ranked           []core.Standing
	ranks            []uint16 // by player
	leaders, minimap []byte
}

// Update ranks the players who are alive or have a score.
func (b *Boards) Update(standings []core.Standing, spec core.Spec) {
	b.ranked = slices.Grow(b.ranked[:0], len(standings))
	for _, s := range standings {
		if s.Alive || s.Score != 0 {
			b.ranked = append(b.ranked, s)
		}
		for len(b.ranks) <= int(s.Player) {
			b.ranks = append(b.ranks, 0)
		}
	}
	slices.SortFunc(b.ranked, func(p, q core.Standing) int {
		return cmp.Or(cmp.Compare(q.Score, p.Score), cmp.Compare(p.Player, q.Player))
	})

	le := binary.LittleEndian
	clear(b.ranks)
	b.leaders = slices.Grow(b.leaders[:0], MaxLeaders*leaderBytes)
	b.minimap = append(slices.Grow(b.minimap[:0], 1+MaxDots*dotBytes), byte(OpMinimap))
	for i, s := range b.ranked {
		b.ranks[s.Player] = uint16(i + 1)
		score := math.Float32bits(s.Score)
		if i < MaxLeaders {
			b.leaders = le.AppendUint32(le.AppendUint16(b.leaders, uint16(s.Player)), score)
		}
		if len(b.minimap) < MaxDots*dotBytes {
			b.minimap = appendDot(b.minimap, &b.ranked[i], &spec)
		}
	}
}

func dotStep(share float32) byte {
	return byte(int8(math.Round(float64(min(max(share, -1), 1)) * dotSteps)))
}

// AppendLeaderboard appends the leaderboard with this viewer's rank.
func (b *Boards) AppendLeaderboard(dst []byte, viewer core.PlayerID) []byte {
	var rank uint16
	if int(viewer) < len(b.ranks) {
		rank = b.ranks[viewer]
	}
	dst = binary.LittleEndian.AppendUint16(append(dst, byte(OpLeaderboard)), rank)
	return append(binary.LittleEndian.AppendUint16(dst, uint16(len(b.ranked))), b.leaders...)
}

// AppendLeaders appends the players on the leaderboard.
func (b *Boards) AppendLeaders(players []core.PlayerID) []core.PlayerID {
	for _, s := range b.ranked[:min(len(b.ranked), MaxLeaders)] {
		players = append(players, s.Player)
	}
	return players
}

// AppendDotPlayers appends the players in a minimap's message.
func AppendDotPlayers(players []core.PlayerID, minimap []byte) []core.PlayerID {
	for at := 1; at < len(minimap); at += dotBytes {
		players = append(players, core.PlayerID(binary.LittleEndian.Uint16(minimap[at:])))
	}
	return players
}

// Minimap returns the minimap's message, which lasts until the next Update.
func (b *Boards) Minimap() []byte { return b.minimap }

// Leaderboard is the best players, and where the viewer stands.
type Leaderboard struct {
	// Rank counts from 1 among Players, and is 0 for a viewer who is not ranked.
	Rank, Players int
	Leaders       []Leader
}

// Leader is a row of a Leaderboard.
type Leader struct {
	Player core.PlayerID
	Score  float32
}

// Decode reads a leaderboard into l, reusing the memory of Leaders.
func (l *Leaderboard) Decode(msg []byte) error {
	rows, err := rowsOf(msg, OpLeaderboard, "leaderboard", leaderboardHeaderBytes, leaderBytes, MaxLeaders)
	if err != nil {
		return err
	}
	le := binary.LittleEndian
	l.Rank, l.Players, l.Leaders = int(le.Uint16(msg[1:])), int(le.Uint16(msg[3:])), l.Leaders[:0]
	for ; len(rows) > 0; rows = rows[leaderBytes:] {
		l.Leaders = append(l.Leaders, Leader{core.PlayerID(le.Uint16(rows)), math.Float32frombits(le.Uint32(rows[2:]))})
	}
	return nil
}

// Dot is a player on the minimap.
type Dot struct {
	Player core.PlayerID
	// X and Y run from -1 to 1 across the map. Score is within 1%.
	X, Y, Score float32
}

// DecodeMinimap appends a minimap's dots to dst.
func DecodeMinimap(dst []Dot, msg []byte) ([]Dot, error) {
	rows, err := rowsOf(msg, OpMinimap, "minimap", 1, dotBytes, MaxDots)
	for ; len(rows) > 0; rows = rows[dotBytes:] {
		dst = append(dst, Dot{
			Player: core.PlayerID(binary.LittleEndian.Uint16(rows)),
			X:      float32(int8(rows[2])) / dotSteps,
			Y:      float32(int8(rows[3])) / dotSteps,
			Score:  math.Float32frombits(uint32(binary.LittleEndian.Uint16(rows[4:])) << 16),
		})
	}
	return dst, err
}

// Latency is a player's round trip, as the server measured it.
type Latency struct {
	Player      core.PlayerID
	RoundTripMs uint16
}

// AppendLatencies appends a table of latencies, which replaces the one before.
func AppendLatencies(dst []byte, table []Latency) []byte {
	dst = append(dst, byte(OpLatencies))
	for _, l := range table {
		dst = binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(dst, uint16(l.Player)), l.RoundTripMs)
	}
	return dst
}

// DecodeLatencies appends a table's rows to dst.
func DecodeLatencies(dst []Latency, msg []byte) ([]Latency, error) {
	rows, err := rowsOf(msg, OpLatencies, "table of latencies", 1, latencyBytes, math.MaxUint16)
	for ; len(rows) > 0; rows = rows[latencyBytes:] {
		dst = append(dst, Latency{core.PlayerID(binary.LittleEndian.Uint16(rows)), binary.LittleEndian.Uint16(rows[2:])})
	}
	return dst, err
}
