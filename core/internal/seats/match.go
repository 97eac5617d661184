package seats

import "github.com/morula-engine/morula/core"

// Fill seats bots until there are so many players, people included.
func (t *Table[T]) Fill(players int, scene *core.Scene) {
	for range t.All() {
		players--
	}
	for players > 0 && t.AddBot(scene) != nil {
		players--
	}
}

// Finale lets a match's last moment be seen before the host ends it. The zero value is a match in play.
type Finale struct {
	begun  bool
	leftMs float64
}

const finaleMs = 2000

// Begin says that the match is decided.
func (f *Finale) Begin() {
	if !f.begun {
		f.begun, f.leftMs = true, finaleMs
	}
}

// Begun reports whether the match is decided.
func (f *Finale) Begun() bool { return f.begun }

// Step emits EventMatchOver, once, when the finale is over.
func (f *Finale) Step(dtMs float64, scene *core.Scene) {
	if f.leftMs <= 0 {
		return
	}
	if f.leftMs -= dtMs; f.leftMs <= 0 {
		scene.Emit(core.Event{Kind: core.EventMatchOver})
	}
}
