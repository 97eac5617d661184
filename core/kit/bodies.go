package kit

import (
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/pool"
)

// PathOf returns the path of body i in the next dtMs.
func PathOf[T any](b *pool.Bodies[T], i int, dtMs float32) Path {
	return Path{b.X[i], b.Y[i], float32(b.VX[i] * dtMs), float32(b.VY[i] * dtMs)}
}

// Launch adds a body that flies along an angle, at a speed in units a second. It reports whether there was room.
func Launch[T any](b *pool.Bodies[T], x, y, r float32, angle Angle, speed float32, data T) bool {
	i := b.Add(x, y, r, data)
	if i >= 0 {
		SetVelocity(b, i, angle, speed)
	}
	return i >= 0
}

// SetVelocity sets the velocity of body i from an angle and a speed in units a second.
func SetVelocity[T any](b *pool.Bodies[T], i int, angle Angle, speed float32) {
	x, y := angle.Vector()
	b.VX[i], b.VY[i] = x*speed/1000, y*speed/1000
}

// BodyEntity returns body i as the scene shows it.
func BodyEntity[T any](b *pool.Bodies[T], i int, kind uint8, owner core.PlayerID, extra uint32) core.Entity {
	return core.Entity{ID: b.ID[i], Kind: kind, Owner: owner, X: b.X[i], Y: b.Y[i], Size: b.R[i], Extra: extra}
}

// HashBodies adds each body's id, circle and velocity to a hash. The game adds the Data.
func HashBodies[T any](h *core.Hash, b *pool.Bodies[T]) {
	for i, id := range b.ID {
		h.Add(uint64(id))
		h.AddFloats(b.X[i], b.Y[i], b.R[i], b.VX[i], b.VY[i])
	}
}
