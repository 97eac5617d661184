package wire

import "slices"

// sentEntity is a moving entity as a client has it.
type sentEntity struct {
	index, slot              uint32
	x, y, size, stepX, stepY int32
	extra                    uint32
}

// minSentCapacity keeps an ordinary view's list from ever growing.
const minSentCapacity = 256

func sentOf(index, slot uint32, t *track) sentEntity {
	return sentEntity{index, slot, t.x, t.y, t.size, int32(t.stepX), int32(t.stepY), t.extra}
}

// putLossyChanges is putChanges for a baseline that is some frames old. The frame's codes span just one,
// so it makes its own. An entity's step is then its whole move since the baseline, and while
// the baselines' age stays the same, so nearly does that step.
func (e *Encoder) putLossyChanges(s *movingSet, base *Baseline, age uint32) {
	e.reserve(len(base.sent)*maxCodeBits/8 + 1)
	e.absolute, e.left = e.absolute[:0], e.left[:0]
	kept := base.sent[:0]
	for _, was := range base.sent {
		i, t := s.find(was.slot, age)
		if t == nil || e.unsent[i] == 0 {
			e.left = append(e.left, leaver{was.index, was.slot})
			e.put(codeGone.bits(), codeGone.length())
			continue
		}
		e.unsent[i] = 0
		now := sentEntity{i, was.slot, t.x, t.y, t.size, t.x - was.x, t.y - was.y, t.extra}
		c := now.codeAfter(&was)
		if c == codeAbsolute {
			now, e.absolute = sentOf(i, was.slot, t), append(e.absolute, i)
		}
		kept = append(kept, now)
		e.put(c.bits(), c.length())
	}
	base.sent = kept
}

func (now *sentEntity) codeAfter(was *sentEntity) code {
	switch accelX, accelY := zigzag(now.stepX-was.stepX), zigzag(now.stepY-was.stepY); {
	case (accelX|accelY)>>maxAccelBits != 0 || now.extra != was.extra || now.stepX == absoluteStep:
		return codeAbsolute
	case now.size != was.size:
		return resizedCode(zigzag(now.size-was.size), accelX, accelY)
	default:
		return forms.code(accelX, accelY)
	}
}

// withSentCapacity returns a list with room for n. It grows by much, so that a steady view never does.
func withSentCapacity(sent []sentEntity, n int) []sentEntity {
	if n <= cap(sent) {
		return sent
	}
	return slices.Grow(sent, max(2*n, minSentCapacity)-len(sent))
}
