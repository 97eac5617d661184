package kernel

// WithCapacity returns the list with room for at least n entries. Unlike slices.Grow, it leaves fresh pages untouched.
func WithCapacity[T any](list []T, n int) []T {
	if n <= cap(list) {
		return list
	}
	return append(make([]T, 0, n), list...)
}
