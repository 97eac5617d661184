package agarproto

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/ogar/internal/codec"
	"github.com/morula-engine/morula/net/protocol"
)

// colour is 0xRRGGBB.
type colour uint32

const (
	grey         colour = 0x9b9b9b
	virusColour  colour = 0x33ff33
	motherColour colour = 0xce6363

	// A hue of 1<<16 is a whole turn. Steps of the golden angle keep neighbouring ids far apart.
	goldenHue = 25033
	// rainbowStep is how far the hues turn at each snapshot.
	rainbowStep = 700
)

func (c colour) append(m []byte) []byte { return append(m, byte(c>>16), byte(c>>8), byte(c)) }

// teamColour is in the order of Cigar2's pie.
func teamColour(team int) colour {
	return [codec.MaxTeams]colour{0xff3333, 0x22cc44, 0x3355ff, 0xeecc22}[team]
}

// bright returns a colour that has one channel full and one nearly off, as those of agar.io do.
func bright(hue uint16) colour {
	const full, off = 255, 7
	sixths := 6 * colour(hue)
	rising := off + (sixths&0xffff)*(full-off)>>16
	falling := full + off - rising
	rgb := [6][3]colour{
		{full, rising, off}, {falling, full, off}, {off, full, rising}, {off, falling, full}, {rising, off, full}, {full, off, falling},
	}[sixths>>16]
	return rgb[0]<<16 | rgb[1]<<8 | rgb[2]
}

func (v *viewer) playerColour(id core.PlayerID) colour {
	switch {
	case id == 0:
		return grey
	case v.room.Teams > 0:
		return teamColour(v.room.Team(id))
	}
	return bright(uint16(id)*goldenHue + v.hue)
}

func (v *viewer) cellColour(cell *protocol.Entity) colour {
	switch cell.Kind() {
	case cells.KindPellet:
		return bright(cell.Slot() * goldenHue)
	case cells.KindVirus:
		return virusColour
	case cells.KindMother:
		return motherColour
	case cells.KindDead:
		return grey
	}
	return v.playerColour(cell.Owner())
}
