package codec

import (
	"encoding/binary"
	"math"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
)

// MaxTeams is the most teams in a room.
const MaxTeams = 4

// Own is the viewer's own state, decoded from the cell game's core.View.Own.
type Own struct {
	Alive, Spawning, Locked, SecondHalf bool
	// Score and Cells are those of Watched, who is 0 unless the viewer spectates.
	Score   uint32
	Cells   uint16
	Watched core.PlayerID
	// Aim is set while Locked.
	Aim Pointer
	// These describe the last life, if it has ended.
	PeakScore, LifeMs uint32
	Kills             uint16

	Phase                   cells.RoundPhase
	SecondsLeft, Contenders uint16
	Winner                  core.PlayerID
	// Border is the share of the map's width and height that is inside the walls.
	Border float32
	// TeamShares are of 255.
	TeamShares [MaxTeams]uint8
	Minions    uint8
}

// fields reads little-endian numbers, and zeros past the end.
type fields []byte

func (f *fields) next(size int) uint32 {
	var number [4]byte
	*f = (*f)[copy(number[:size], *f):]
	return binary.LittleEndian.Uint32(number[:])
}

func (f *fields) u8() uint8    { return uint8(f.next(1)) }
func (f *fields) u16() uint16  { return uint16(f.next(2)) }
func (f *fields) u32() uint32  { return f.next(4) }
func (f *fields) f32() float32 { return math.Float32frombits(f.u32()) }

func readOwn(f fields, teams int) Own {
	flags := f.u8()
	o := Own{
		Alive: flags&cells.OwnAlive != 0, Spawning: flags&cells.OwnSpawning != 0, Locked: flags&cells.OwnLocked != 0, SecondHalf: flags&cells.OwnSecondHalf != 0,
		Border: 1,
	}
	if flags&(cells.OwnAlive|cells.OwnSpectating) != 0 {
		o.Score, o.Cells = f.u32(), f.u16()
	}
	if flags&cells.OwnSpectating != 0 {
		o.Watched = core.PlayerID(f.u16())
	}
	if o.Locked {
		o.Aim = Pointer{f.f32(), f.f32()}
	}
	if flags&cells.OwnStatistics != 0 {
		o.PeakScore, o.LifeMs, o.Kills = f.u32(), f.u32(), f.u16()
		_, _ = f.u16(), f.u32() // No protocol here has the killer, or the count of meals.
	}
	if flags&cells.OwnMore != 0 {
		o.readMore(f, teams)
	}
	return o
}

func (o *Own) readMore(f fields, teams int) {
	flags := f.u8()
	if flags&cells.OwnMoreRound != 0 {
		o.Phase, o.SecondsLeft, o.Winner, o.Contenders = cells.RoundPhase(f.u8()), f.u16(), core.PlayerID(f.u16()), f.u16()
	}
	if flags&cells.OwnMoreBorder != 0 {
		o.Border = f.f32()
	}
	if flags&cells.OwnMoreTeams != 0 {
		for team := range teams {
			o.TeamShares[team] = f.u8()
		}
	}
	if flags&cells.OwnMoreMinions != 0 {
		o.Minions = f.u8()
	}
}
