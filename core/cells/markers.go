package cells

import "github.com/morula-engine/morula/core"

// MaxMarkers bounds the numbers of a world's markers.
const MaxMarkers = 1024

// Marker is a shape that the stock client draws under the cells. It touches nothing,
// and clients of the Ogar protocols are not shown it.
type Marker struct {
	Shape Shape
	// Color is 0xRRGGBB.
	Color uint32
	// Size is the radius, or half the side of a square.
	X, Y, Size float32
}

// Shape is how a marker is drawn.
type Shape uint8

// The shapes of a marker.
const (
	// ShapeZone is a tinted circle with an outline, and ShapeSquare a square in the same style.
	ShapeZone Shape = iota
	ShapeSquare
	// ShapeRing is only the outline of a circle.
	ShapeRing
	// ShapeDisc is a solid circle, and ShapeStar a solid star.
	ShapeDisc
	ShapeStar
)

// A marker's Extra has its colour, and its shape above that.
const shapeShift = 24

// SetMarker shows a marker until it is removed, or moves or changes the one with this
// number. It is ignored if the number is not from 0 to MaxMarkers-1, or the place or size is not a number.
func (w *World) SetMarker(number int, m Marker) {
	if number < 0 || number >= MaxMarkers || !(Cell{X: m.X, Y: m.Y, R: m.Size}).isNumber() {
		return
	}
	for len(w.markers) <= number {
		w.markers = append(w.markers, core.Entity{})
	}
	g, id := w.game, w.markers[number].ID
	if id == 0 {
		id = g.ids.Take() // It stays 0, and so hidden, while the world is full.
	}
	w.markers[number] = core.Entity{
		ID: id, Kind: KindMarker, Extra: m.Color&(1<<shapeShift-1) | uint32(m.Shape)<<shapeShift,
		X: core.Clamp(m.X, -g.HalfWidth, g.HalfWidth), Y: core.Clamp(m.Y, -g.HalfHeight, g.HalfHeight),
		Size: core.Clamp(m.Size, 1, 3*max(g.HalfWidth, g.HalfHeight)),
	}
}

// RemoveMarker takes away the marker with this number, if there is one.
func (w *World) RemoveMarker(number int) {
	if number >= 0 && number < len(w.markers) && w.markers[number].ID != 0 {
		w.game.ids.Release(w.markers[number].ID)
		w.markers[number] = core.Entity{}
	}
}

// showMarkers comes after the cells, which leave the column of Extra empty.
func (w *World) showMarkers(moving *core.Columns) {
	for _, m := range w.markers {
		if m.ID != 0 {
			shown := len(moving.Extra)
			moving.Extra = growTo(moving.Extra, len(moving.ID))
			clear(moving.Extra[shown:])
			moving.Append(m)
		}
	}
}
