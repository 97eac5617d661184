package cells

import (
	"math"

	"github.com/morula-engine/morula/asm"
)

// part is where a player's cells lie in the stage. Its turns have the same numbers, up to turnsTo.
type part struct{ from, to, turnsTo int }

// resolveOwn lets each player's cells push each other, and then merge. Pushes
// happen on a stage that holds just the cells that are old enough.
func (g *Game) resolveOwn(team []*player, s *scratch) {
	var parts [lanes]part
	staged, met, meetings := 0, 0, meetingsFor(g.playerCells)
	for i, p := range team {
		if p.Len() > 1 && !p.interrupted {
			g.sortForTurns(p, s)
			parts[i] = g.stage(p, s, staged)
			staged = parts[i].to
			// A step that must ration its pushes cannot afford every pair.
			if meetings >= asm.MaxMeetings && isDense(&s.stage, parts[i]) {
				met += jostle(s, parts[i])
				parts[i].turnsTo = parts[i].from
			}
		}
	}
	if staged > 0 {
		s.stage.Truncate(staged + asm.TurnSlack)
		team[0].contacts = met + asm.Separate(s.stage.X, s.stage.Y, s.stage.R, interleave(s, parts[:len(team)]), meetings)
	}
	for i, p := range team {
		if p.interrupted {
			continue
		}
		g.unstage(p, s, parts[i])
		x, y, r := g.run(&p.Block)
		p.biggest, p.smallest = r[0], r[len(r)-1]
		if len(r) > 1 {
			g.merge(p, s)
		}
		p.box = asm.Bounds(x, y, r)
	}
}

// meetingsFor is how many cells each of so many turns may push.
func meetingsFor(turns int) int { return max(minMeetings, pushBudget/max(turns, 1)) }

// stage copies the cells that push to the stage, from index at, and gives each a turn.
// The part is empty if no pair can push.
func (g *Game) stage(p *player, s *scratch, at int) part {
	x, y, radii := g.run(&p.Block)
	ages, n := g.cells.Age[p.Start():p.End()], len(radii)
	s.stage.Truncate(at)
	s.stage.Reserve(n + asm.TurnSlack)
	s.turns = growTo(s.turns[:at], at+n)
	toX, toY, reach, places, turns := s.stage.X[at:][:n], s.stage.Y[at:][:n], s.stage.R[at:][:n], s.stage.Tag[at:][:n], s.turns[at:][:n]
	count := 0
	for place, age := range ages {
		places[count] = int32(place)
		count += one(age > g.NoPushMs)
	}
	least, perRadius := g.mergeAge(p)
	hardTo := 0
	// A turn covers all that are no bigger, so it starts at the first cell of the same size.
	from, size := 0, uint32(0)
	for i, place := range places[:count] {
		r, age := radii[place], ages[place]
		bits, soft := math.Float32bits(r), uint32(mayMerge(age-float32(g.MergeAddedMs*r), r, least, perRadius))
		toX[i], toY[i], reach[i] = x[place], y[place], math.Float32frombits(bits|soft<<31)
		if soft == 0 {
			hardTo = i + 1
		}
		if bits != size {
			from = i
		}
		size = bits
		turns[i] = asm.Turn{Self: int32(at + i), From: int32(at + from), To: int32(at + count)}
	}
	if count < 2 || hardTo == 0 {
		return part{at, at, at}
	}
	// Soft cells pass through each other, so their turns end at the last hard cell, or are left out.
	needed := hardTo
	for needed < count && int(turns[needed].From) < at+hardTo {
		needed++
	}
	for i := range turns[:needed] {
		turns[i].To -= int32(count-hardTo) & (int32(math.Float32bits(reach[i])) >> 31)
	}
	if count > asm.MaxTurn {
		for i := range turns[:needed] {
			t := &turns[i]
			t.From = min(max(t.From, t.Self-asm.MaxTurn/2), t.To)
			t.To = min(t.To, t.From+asm.MaxTurn)
		}
	}
	return part{at, at + count, at + needed}
}

// interleave lists every part's first turn, then every second, and so on.
func interleave(s *scratch, parts []part) []asm.Turn {
	total := 0
	for _, p := range parts {
		total += p.turnsTo - p.from
	}
	s.mixed = resize(s.mixed, total)
	turns, mixed := s.turns, s.mixed
	var room [lanes]part
	left := append(room[:0], parts...)
	for done, n := 0, 0; n < total; {
		rounds, going := total, left[:0]
		for _, p := range left {
			if turnsLeft := p.turnsTo - p.from - done; turnsLeft > 0 {
				rounds, going = min(rounds, turnsLeft), append(going, p)
			}
		}
		left = going
		for lane, p := range left {
			at := n + lane
			for _, t := range turns[p.from+done:][:rounds] {
				mixed[at] = t
				at += len(left)
			}
		}
		done, n = done+rounds, n+rounds*len(left)
	}
	return mixed
}

func (g *Game) unstage(p *player, s *scratch, at part) {
	x, y, _ := g.run(&p.Block)
	places := s.stage.Tag[at.from:at.to]
	fromX, fromY, reach := s.stage.X[at.from:][:len(places)], s.stage.Y[at.from:][:len(places)], s.stage.R[at.from:][:len(places)]
	for i, place := range places {
		x[place], y[place] = fromX[i], fromY[i]
		if asm.Buried(reach[i]) {
			g.cells.Tag[p.Start()+int(place)] |= tagBuried
			p.buried = true
		}
	}
}
