package pool

// Bodies holds circles that move at a velocity, as dense columns for the asm
// kernels. Data is whatever else the game keeps for each.
type Bodies[T any] struct {
	ID              []ID
	X, Y, R, VX, VY []float32
	Data            []T

	ids *IDs
}

// NewBodies returns room for capacity bodies, named from ids, which several may share.
func NewBodies[T any](ids *IDs, capacity int) *Bodies[T] {
	column := func() []float32 { return make([]float32, 0, capacity) }
	return &Bodies[T]{
		ID: make([]ID, 0, capacity), Data: make([]T, 0, capacity), ids: ids,
		X: column(), Y: column(), R: column(), VX: column(), VY: column(),
	}
}

// Len returns the number of bodies.
func (b *Bodies[T]) Len() int { return len(b.ID) }

// Add appends a body at rest and returns its index, or -1 if there is no room.
func (b *Bodies[T]) Add(x, y, r float32, data T) int {
	i := b.Len()
	if i == cap(b.ID) || b.ids.Free() == 0 {
		return -1
	}
	b.resize(i + 1)
	b.ID[i], b.X[i], b.Y[i], b.R[i], b.VX[i], b.VY[i], b.Data[i] = b.ids.Take(), x, y, r, 0, 0, data
	return i
}

// Remove releases body i and moves the last one into its place.
func (b *Bodies[T]) Remove(i int) {
	b.ids.Release(b.ID[i])
	last := b.Len() - 1
	b.ID[i], b.Data[i] = b.ID[last], b.Data[last]
	b.X[i], b.Y[i], b.R[i], b.VX[i], b.VY[i] = b.X[last], b.Y[last], b.R[last], b.VX[last], b.VY[last]
	b.resize(last)
}

// RemoveFunc removes each body whose data matches.
func (b *Bodies[T]) RemoveFunc(matches func(*T) bool) {
	for i := b.Len() - 1; i >= 0; i-- {
		if matches(&b.Data[i]) {
			b.Remove(i)
		}
	}
}

// Restore makes the columns n long, for the caller to fill from a save. It takes and releases no id.
func (b *Bodies[T]) Restore(n int) {
	b.resize(n)
	clear(b.Data)
}

func (b *Bodies[T]) resize(n int) {
	b.ID, b.Data = b.ID[:n], b.Data[:n]
	b.X, b.Y, b.R, b.VX, b.VY = b.X[:n], b.Y[:n], b.R[:n], b.VX[:n], b.VY[:n]
}
