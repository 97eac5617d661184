//go:build cgo

// Library is package train as the C shared library that the Python package loads. setup.py and "make python" build it.
//
// Only that package calls its functions, and it checks every size and handle first.
// A function that fails writes the cause to a buffer of textBytes, and returns 0.
package main

// #include <stdbool.h>
// #include <stdint.h>
import "C"

import (
	"context"
	"encoding/json"
	"runtime/cgo"
	"slices"
	"time"
	"unsafe"

	"github.com/morula-engine/morula/bench/train"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
)

const (
	textBytes   = 1024
	joinTimeout = 30 * time.Second
)

func main() {}

// request describes headless worlds or, with an address, a seat in a live room.
type request struct {
	train.Config
	Address string
	Seat    client.Options
}

// session has either env or live. Its arrays and its text are the caller's memory.
type session struct {
	env          *train.Env
	live         *train.Live
	senses       train.Senses
	agents, size int
	actions      []float32
	text         *C.char
	// Each of these arrays has a row for each of several steps.
	observations, rewards, terminated, truncated, infos unsafe.Pointer
	result                                              train.Result
}

func sessionOf(handle C.uintptr_t) *session { return cgo.Handle(handle).Value().(*session) }

func snapshotOf(handle C.uintptr_t) *train.Snapshot {
	return cgo.Handle(handle).Value().(*train.Snapshot)
}

func slice[T any](start unsafe.Pointer, length int) []T { return unsafe.Slice((*T)(start), length) }

func write(to *C.char, text string) {
	buffer := slice[byte](unsafe.Pointer(to), textBytes)
	buffer[copy(buffer[:textBytes-1], text)] = 0
}

func report(to *C.char, err error) C.uintptr_t {
	if err == nil {
		return 1
	}
	write(to, err.Error())
	return 0
}

func open(text string) (s *session, tickMs float64, err error) {
	var r request
	if err := json.Unmarshal([]byte(text), &r); err != nil {
		return nil, 0, err
	}
	s = &session{senses: r.Senses, agents: 1, size: r.Size()}
	if r.Address == "" {
		if s.env, err = train.New(r.Config); err != nil {
			return nil, 0, err
		}
		s.agents = s.env.Len()
		return s, s.env.TickMs(), nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), joinTimeout)
	defer cancel()
	if s.live, err = train.Join(ctx, r.Address, r.Seat, r.Senses); err != nil {
		return nil, 0, err
	}
	return s, s.live.TickMs(), nil
}

// rowOf returns one row of an array whose rows have this length.
func rowOf[T any](start unsafe.Pointer, row, length int) []T {
	return slice[T](start, (row+1)*length)[row*length:]
}

func (s *session) setObservations(r *train.Result, start unsafe.Pointer, row int) {
	if s.senses.Observation == train.Image {
		r.Pixels = rowOf[uint8](start, row, s.agents*s.size)
	} else {
		r.Observations = rowOf[float32](start, row, s.agents*s.size)
	}
}

// morulaOpen leaves in text, as JSON, an observation's shape and a tick's length.
//
//export morulaOpen
func morulaOpen(request, text *C.char) C.uintptr_t {
	s, tickMs, err := open(C.GoString(request))
	if err != nil {
		return report(text, err)
	}
	reply, _ := json.Marshal(map[string]any{"shape": s.senses.Shape(), "tickMs": tickMs}) // These are plain numbers.
	s.text = text
	write(text, string(reply))
	return C.uintptr_t(cgo.NewHandle(s))
}

// morulaBind names the arrays that the next steps read and write.
//
//export morulaBind
func morulaBind(handle C.uintptr_t, actions, observations, rewards, terminated, truncated, infos unsafe.Pointer) {
	s := sessionOf(handle)
	s.actions = slice[float32](actions, s.agents*s.senses.ActionSize())
	s.observations, s.rewards, s.terminated, s.truncated, s.infos = observations, rewards, terminated, truncated, infos
}

// morulaStep writes to one row of the arrays. It returns 2 if any agent's info has a cause.
//
//export morulaStep
func morulaStep(handle, index C.uintptr_t) C.uintptr_t {
	s, row := sessionOf(handle), int(index)
	r := &s.result
	s.setObservations(r, s.observations, row)
	r.Rewards, r.Infos = rowOf[float32](s.rewards, row, s.agents), rowOf[train.Info](s.infos, row, s.agents)
	r.Terminated, r.Truncated = rowOf[bool](s.terminated, row, s.agents), rowOf[bool](s.truncated, row, s.agents)
	if s.env != nil {
		s.env.Step(s.actions, r)
	} else if err := s.live.Step(s.actions, r); err != nil {
		return report(s.text, err)
	}
	if slices.ContainsFunc(r.Infos, func(info train.Info) bool { return info.Cause != 0 }) {
		return 2
	}
	return 1
}

// morulaResetWorlds takes pairs of a world and its seed.
//
//export morulaResetWorlds
func morulaResetWorlds(handle C.uintptr_t, pairs unsafe.Pointer, count C.uintptr_t) {
	var seeds []train.Seed
	for _, pair := range slice[[2]uint64](pairs, int(count)) {
		stream := core.NewRand(pair[1], 0) // As Env.Reset does for its first world.
		seeds = append(seeds, train.Seed{World: int(pair[0]), Seed: stream.Uint64()})
	}
	sessionOf(handle).env.ResetWorlds(seeds)
}

//export morulaRespawn
func morulaRespawn(handle C.uintptr_t, chosen unsafe.Pointer) {
	s := sessionOf(handle)
	s.env.Respawn(slice[bool](chosen, s.agents))
}

//export morulaObserve
func morulaObserve(handle C.uintptr_t, chosen, observations unsafe.Pointer) {
	s := sessionOf(handle)
	r := train.Result{
		Rewards: make([]float32, s.agents), Infos: make([]train.Info, s.agents),
		Terminated: make([]bool, s.agents), Truncated: make([]bool, s.agents),
	}
	s.setObservations(&r, observations, 0)
	s.env.Observe(slice[bool](chosen, s.agents), &r)
}

//export morulaInfos
func morulaInfos(handle C.uintptr_t, to unsafe.Pointer) {
	s := sessionOf(handle)
	infos := slice[train.Info](to, s.agents)
	for agent := range infos {
		infos[agent] = s.env.Info(agent)
	}
}

//export morulaRoundIsOver
func morulaRoundIsOver(handle, world C.uintptr_t) C.bool {
	return C.bool(sessionOf(handle).env.RoundIsOver(int(world)))
}

//export morulaRender
func morulaRender(handle, agent, side C.uintptr_t, to unsafe.Pointer) {
	s, pixels := sessionOf(handle), slice[uint8](to, int(3*side*side))
	if s.live != nil {
		s.live.Render(int(side), pixels)
	} else {
		s.env.Render(int(agent), int(side), pixels)
	}
}

// morulaMasses writes as many as fit, and returns how many there are.
//
//export morulaMasses
func morulaMasses(handle, world C.uintptr_t, to unsafe.Pointer, capacity C.uintptr_t) C.uintptr_t {
	masses := sessionOf(handle).env.Masses(int(world), nil)
	copy(slice[float32](to, int(capacity)), masses)
	return C.uintptr_t(len(masses))
}

// morulaRecord only stops the recording if there is no path.
//
//export morulaRecord
func morulaRecord(handle, world C.uintptr_t, path *C.char) C.uintptr_t {
	s := sessionOf(handle)
	if path == nil {
		return report(s.text, s.env.StopRecording(int(world)))
	}
	return report(s.text, s.env.Record(int(world), C.GoString(path)))
}

//export morulaSave
func morulaSave(handle, world, into C.uintptr_t) C.uintptr_t {
	env := sessionOf(handle).env
	if into == 0 {
		return C.uintptr_t(cgo.NewHandle(env.Save(int(world), nil)))
	}
	env.Save(int(world), snapshotOf(into))
	return into
}

//export morulaRestore
func morulaRestore(handle, world, from C.uintptr_t) {
	sessionOf(handle).env.Restore(int(world), snapshotOf(from))
}

// morulaSnapshotBytes writes as many as fit, and returns how many there are.
//
//export morulaSnapshotBytes
func morulaSnapshotBytes(snapshot C.uintptr_t, to unsafe.Pointer, capacity C.uintptr_t) C.uintptr_t {
	data := snapshotOf(snapshot).Bytes()
	copy(slice[byte](to, int(capacity)), data)
	return C.uintptr_t(len(data))
}

//export morulaLoad
func morulaLoad(handle C.uintptr_t, data unsafe.Pointer, length C.uintptr_t) C.uintptr_t {
	s := sessionOf(handle)
	snapshot, err := s.env.Load(slice[byte](data, int(length)))
	if err != nil {
		return report(s.text, err)
	}
	return C.uintptr_t(cgo.NewHandle(snapshot))
}

// morulaFree ends a session or a snapshot. It fails if a recording could not be written.
//
//export morulaFree
func morulaFree(handle C.uintptr_t) C.uintptr_t {
	defer cgo.Handle(handle).Delete()
	if s, isSession := cgo.Handle(handle).Value().(*session); isSession && s.env != nil {
		return report(s.text, s.env.Close())
	} else if isSession {
		s.live.Close()
	}
	return 1
}
