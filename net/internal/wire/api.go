package wire

import (
	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
)

// Frame is a room's world as of its last send, made ready for any number of viewers.
type Frame struct{}

// NewFrame returns the frame of a new world. A nil executor means one thread.
func NewFrame(spec core.Spec, executor core.Executor) *Frame { return &Frame{} }

// Capture reads a scene, after Game.Show and before Scene.Clear.
func (f *Frame) Capture(scene *core.Scene, timeMs int64) {}

// Baseline is what one viewer knows. The zero value knows nothing.
type Baseline struct{}

// Reset makes the next state start from nothing.
func (b *Baseline) Reset() {}

// Ack tells a client what became of its inputs.
type Ack struct {
	Sequence uint32
	Refused  bool
}

// Encoder is one worker's scratch space.
type Encoder struct{}

// NewEncoder returns an encoder for worlds like spec.
func NewEncoder(spec core.Spec) *Encoder { return &Encoder{} }

// Encode returns a state message and advances base.
func (e *Encoder) Encode(f *Frame, base *Baseline, view *core.View, ack Ack) []byte {
	return []byte{byte(OpState)}
}

// State is what a client knows.
type State struct {
	Frame         uint32
	TimeMs        int64
	Ack           Ack
	Fresh         bool
	View          asm.Box
	Own           []byte
	Moving, Fixed []Entity
	Gone          []Departure
	Effects       []core.Event
}

// Entity is a known entity.
type Entity struct {
	Slot       uint16
	Kind       uint8
	Owner      core.PlayerID
	X, Y, Size float32
	Extra      uint32
}

// Departure is an entity that went.
type Departure struct {
	Slot, Eater uint16
	Eaten       bool
}

// Decode applies a state message.
func (s *State) Decode(msg []byte) error { return nil }
