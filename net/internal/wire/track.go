package wire

import "github.com/morula-engine/morula/pool"

// track is a moving entity in one frame. It fills half a cache line, and the assembly knows its layout.
type track struct {
	body
	id pool.ID
	// stepX and stepY are its last move, which viewers expect it to repeat. After a leap they wrap.
	stepX, stepY int16
	// The frames since it came, and since it last moved or changed, up to MaxAge.
	age, rest uint8
}

// startTracks describes entities as if all were new.
func (s *movingSet) startTracks(from, to int) {
	tracks, scale := s.tracks[from:to], s.scale
	n := len(tracks)
	x, y, size := s.x[from:][:n], s.y[from:][:n], s.r[from:][:n]
	ids, kinds, owners := s.scene.ID[from:][:n], s.scene.Kind[from:][:n], s.scene.Owner[from:][:n]
	for i := range tracks {
		t := &tracks[i]
		t.x, t.y, t.size, t.extra = scale.round(x[i]), scale.round(y[i]), scale.round(size[i]), 0
		t.look, t.id = lookOf(kinds[i], owners[i]), ids[i]
		t.stepX, t.stepY, t.age, t.rest = 0, 0, 0, 0
	}
	if len(s.scene.Extra) > 0 {
		for i, extra := range s.scene.Extra[from:to] {
			tracks[i].extra = extra
		}
	}
}

// linkTracks codes the changes of the entities from an index on. Each of lasts is where one may be in the last frame.
func (s *movingSet) linkTracks(from int, lasts []uint32) {
	tracks, before := s.tracks[from:][:len(lasts)], s.before
	codes := s.codes[:len(before)]
	for i, last := range lasts {
		if int(last) >= len(before) {
			continue
		}
		t, was := &tracks[i], &before[last]
		if was.id != t.id || was.look != t.look {
			continue
		}
		t.age = was.age + uint8(bit(was.age < MaxAge))
		stepX, stepY := t.x-was.x, t.y-was.y
		t.stepX, t.stepY = int16(stepX), int16(stepY)
		accelX, accelY := zigzag(stepX-int32(was.stepX)), zigzag(stepY-int32(was.stepY))
		var c code
		switch accel := accelX | accelY; {
		case accel>>maxAccelBits != 0 || t.extra != was.extra || stepX != int32(t.stepX) || stepY != int32(t.stepY):
			c = codeAbsolute
		case t.size != was.size:
			c = resizedCode(zigzag(t.size-was.size), accelX, accelY)
		default:
			c = forms.code(accelX, accelY)
			t.rest = (was.rest + uint8(bit(was.rest < MaxAge))) * uint8(bit(uint32(stepX|stepY)|accel == 0))
		}
		codes[last] = c | code(from+i)
	}
}
