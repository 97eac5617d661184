//go:build cgo

// Library is package train as the C shared library that the Python package loads:
//
//	go build -buildmode=c-shared -o cmd/python/morula/libmorula.so ./cmd/python/library
//
// Its functions are private to that package, which checks every size and handle.
// Those that can fail write the cause to a buffer of errorBytes, and return 0.
package main

// #include <stdbool.h>
// #include <stdint.h>
import "C"

import (
	"context"
	"encoding/json"
	"runtime/cgo"
	"time"
	"unsafe"

	"github.com/morula-engine/morula/bench/train"
	"github.com/morula-engine/morula/net/client"
)

const (
	errorBytes  = 1024
	joinTimeout = 30 * time.Second
)

func main() {}

// request describes headless worlds or, with an address, a seat in a live room.
type request struct {
	train.Config
	Address string
	Seat    client.Options
}

// session has either env or live.
type session struct {
	env    *train.Env
	live   *train.Live
	agents int
	size   int
	result train.Result
}

func sessionOf(handle C.uintptr_t) *session { return cgo.Handle(handle).Value().(*session) }

func report(to *C.char, err error) C.uintptr_t {
	text := unsafe.Slice((*byte)(unsafe.Pointer(to)), errorBytes)
	text[copy(text[:errorBytes-1], err.Error())] = 0
	return 0
}

func open(text string) (s *session, err error) {
	var r request
	if err := json.Unmarshal([]byte(text), &r); err != nil {
		return nil, err
	}
	s = &session{agents: 1, size: r.Observation.Size()}
	if r.Address != "" {
		ctx, cancel := context.WithTimeout(context.Background(), joinTimeout)
		defer cancel()
		s.live, err = train.Join(ctx, r.Address, r.Seat, r.Senses)
	} else if s.env, err = train.New(r.Config); err == nil {
		s.agents = s.env.Len()
	}
	return s, err
}

// lend points the result at the caller's arrays, for the length of one call.
func (s *session) lend(observations, rewards *C.float, terminated, truncated *C.bool) *train.Result {
	s.result = train.Result{
		Observations: unsafe.Slice((*float32)(observations), s.agents*s.size), Rewards: unsafe.Slice((*float32)(rewards), s.agents),
		Terminated: unsafe.Slice((*bool)(terminated), s.agents), Truncated: unsafe.Slice((*bool)(truncated), s.agents),
	}
	return &s.result
}

//export morulaOpen
func morulaOpen(request, failure *C.char) C.uintptr_t {
	s, err := open(C.GoString(request))
	if err != nil {
		return report(failure, err)
	}
	return C.uintptr_t(cgo.NewHandle(s))
}

//export morulaObservationSize
func morulaObservationSize(handle C.uintptr_t) C.uintptr_t {
	return C.uintptr_t(sessionOf(handle).size)
}

//export morulaReset
func morulaReset(handle C.uintptr_t, seed C.uint64_t, observations, rewards *C.float, terminated, truncated *C.bool) {
	s := sessionOf(handle)
	s.env.Reset(uint64(seed), s.lend(observations, rewards, terminated, truncated))
}

//export morulaStep
func morulaStep(handle C.uintptr_t, actions, observations, rewards *C.float, terminated, truncated *C.bool, failure *C.char) C.uintptr_t {
	s := sessionOf(handle)
	in, out := unsafe.Slice((*float32)(actions), s.agents*train.ActionSize), s.lend(observations, rewards, terminated, truncated)
	if s.env != nil {
		s.env.Step(in, out)
	} else if err := s.live.Step(in, out); err != nil {
		return report(failure, err)
	}
	return 1
}

//export morulaSave
func morulaSave(handle, world, into C.uintptr_t) C.uintptr_t {
	env := sessionOf(handle).env
	if into == 0 {
		return C.uintptr_t(cgo.NewHandle(env.Save(int(world), nil)))
	}
	env.Save(int(world), cgo.Handle(into).Value().(*train.Snapshot))
	return into
}

//export morulaRestore
func morulaRestore(handle, world, from C.uintptr_t) {
	sessionOf(handle).env.Restore(int(world), cgo.Handle(from).Value().(*train.Snapshot))
}

// morulaFree ends a session or a snapshot.
//
//export morulaFree
func morulaFree(handle C.uintptr_t) {
	if s, isSession := cgo.Handle(handle).Value().(*session); isSession && s.env != nil {
		s.env.Close()
	} else if isSession {
		s.live.Close()
	}
	cgo.Handle(handle).Delete()
}
