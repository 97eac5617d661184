package udp

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/pace"
	"github.com/morula-engine/morula/net/internal/replicate"
	"github.com/morula-engine/morula/net/internal/transport/lag"
	"github.com/morula-engine/morula/net/internal/wire"
)

// serverSocket and clientSocket hand what is written to a function.
type serverSocket struct {
	net.PacketConn
	send func(data []byte, to netip.AddrPort)
}

func (s serverSocket) WriteTo(data []byte, to net.Addr) (int, error) {
	s.send(bytes.Clone(data), to.(*net.UDPAddr).AddrPort())
	return len(data), nil
}

type clientSocket struct {
	net.Conn
	send func(data []byte)
}

func (s clientSocket) Write(data []byte) (int, error) {
	s.send(bytes.Clone(data))
	return len(data), nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func address(port uint16) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), port)
}

// session is one player and one world on a simulated network. It needs synctest's clock.
type session struct {
	t      *testing.T
	start  time.Time
	events []event // by time

	up, down, reliableUp, reliableDown *lag.Link
	upBlocked, downBlocked             bool
	from                               netip.AddrPort

	server *Server
	peer   *Conn
	client *Client

	game     core.Definition
	values   core.Values
	stage    *replicate.Replicator
	player   core.PlayerID
	inputs   *pace.Queue
	baseline wire.Baseline // of a viewer who loses nothing
	perfect  wire.State
	truth    map[int64]string // what that viewer saw, by time

	tally
	pressed, applied []uint16
	shownMs          int64
}

type tally struct{ states, shown, reliableStates, reliableBatches, datagrams, largestState, streamBytes, datagramBytes int }

type event struct {
	at time.Duration
	do func()
}

const (
	sendEvery   = 5 * SendEvery
	pressAction = core.FirstGameAction + 100 // no game knows it
)

func newSession(t *testing.T, network lag.Profile, game core.Definition, settings core.Values) *session {
	s := &session{
		t: t, start: time.Now(), from: address(1), game: game, values: must(game.Resolve("", settings)), truth: map[int64]string{},
		up: lag.NewLink(network, 0), down: lag.NewLink(network, 1), reliableUp: lag.NewLink(network, 2), reliableDown: lag.NewLink(network, 3),
	}
	s.server = &Server{conn: serverSocket{send: s.sendDown}, conns: map[token]*Conn{}}
	s.peer = s.server.Register()
	s.peer.Start(s.offer)
	s.client = must(NewClient(clientSocket{send: s.sendUp}, s.peer.Token()))
	s.newWorld()
	return s
}

func (s *session) now() time.Duration { return time.Since(s.start) }

func (s *session) at(when time.Duration, do func()) {
	s.events = append(s.events, event{when, do})
	slices.SortStableFunc(s.events, func(a, b event) int { return cmp.Compare(a.at, b.at) })
}

func (s *session) newWorld() {
	s.stage = replicate.New(s.game, s.values, uint64(s.now()), 1)
	s.t.Cleanup(s.stage.Close)
	s.player = s.stage.World.Join()
	s.stage.World.Input(s.player, core.Input{Action: core.ActionSpawn})
	s.inputs = pace.New(core.Spec{InputMs: 10, BatchMs: 10, InputMoves: true}, float64(s.now().Milliseconds()))
	s.peer.NewWorld()
	s.at(s.reliableDown.Stream(s.now()), s.client.NewWorld)
}

func (s *session) sendUp(data []byte) {
	from := s.from
	s.carry(s.up, s.upBlocked, data, func() { s.server.handle(data, from, time.Now()) })
}

func (s *session) sendDown(data []byte, to netip.AddrPort) {
	s.datagrams++
	s.carry(s.down, s.downBlocked || to != s.from, data, func() {
		if message := s.client.hear(data); message != nil {
			s.show(message)
		}
	})
}

func (s *session) carry(link *lag.Link, blocked bool, data []byte, arrive func()) {
	if len(data) > MaxDatagramBytes {
		s.t.Fatalf("a datagram has %d bytes", len(data))
	}
	if arrivals, copies := link.Datagram(s.now()); !blocked {
		for _, when := range arrivals[:copies] {
			s.at(when, arrive)
		}
	}
}

func (s *session) sendReliably(first uint32, inputs []core.Input) {
	s.reliableBatches++
	batch := wire.Batch{First: first, StampMs: uint32(s.now().Milliseconds()), Inputs: slices.Clone(inputs)}
	s.at(s.reliableUp.Stream(s.now()), func() { s.offer(&batch, time.Now()) })
}

func (s *session) offer(batch *wire.Batch, _ time.Time) {
	s.inputs.Offer(float64(s.now().Milliseconds()), uint16(batch.First), uint16(batch.StampMs), batch.Inputs)
}

// show holds every state that the client accepts to what a perfect network would have shown at that time.
func (s *session) show(message []byte) {
	state, err := s.client.Apply(message)
	if err != nil {
		s.t.Fatalf("at %v: %v", s.now(), err)
	} else if state == nil {
		return
	}
	if state.TimeMs <= s.shownMs {
		s.t.Fatalf("the state of %d ms followed that of %d ms", state.TimeMs, s.shownMs)
	}
	if got, want := describe(state), s.truth[state.TimeMs]; got != want {
		s.t.Fatalf("at %d ms the client sees\n%.300s\nwant\n%.300s", state.TimeMs, got, want)
	}
	s.shown, s.shownMs = s.shown+1, state.TimeMs
}

func describe(state *wire.State) string {
	var sum float64
	for _, e := range slices.Concat(state.Moving, state.Fixed) {
		sum += float64(e.Slot+1) * float64(int(e.X)+3*int(e.Y)+7*int(e.Size)+11*int(e.Kind)+13*int(e.Owner))
	}
	return fmt.Sprint(state.View, hex.EncodeToString(state.Own), state.Ack.Sequence, len(state.Moving), len(state.Fixed), sum)
}

func (s *session) tick() {
	for in, ok := s.inputs.Take(); ok; in, ok = s.inputs.Take() {
		if s.stage.World.Input(s.player, in); in.Action == pressAction {
			s.applied = append(s.applied, in.Arg)
		}
	}
	s.stage.World.Step(float64(sendEvery.Milliseconds()))
	s.stage.Capture(s.now().Milliseconds())
	s.stage.Broadcast(1, func(_ int, u *replicate.Update) {
		u.Player, u.Ack = s.player, wire.Ack{Sequence: uint32(s.inputs.Acked())}
		state := u.State(&s.baseline)
		if err := s.perfect.Decode(state); err != nil {
			s.t.Fatal(err)
		}
		s.states, s.largestState, s.truth[s.perfect.TimeMs] = s.states+1, max(s.largestState, len(state)), describe(&s.perfect)
		reliable, datagramBytes := s.peer.Send(nil, time.Now(), u.State)
		if s.streamBytes, s.datagramBytes = s.streamBytes+len(state), s.datagramBytes+datagramBytes; len(reliable) > 0 {
			s.reliableStates++
			s.at(s.reliableDown.Stream(s.now()), func() { s.show(reliable) })
		}
	})
}

// play runs for a time, with a press in every seventh input, and returns what happened in it.
func (s *session) play(d time.Duration) tally { return s.run(d, true) }

func (s *session) run(d time.Duration, presses bool) tally {
	s.tally = tally{}
	for range d / time.Millisecond {
		time.Sleep(time.Millisecond)
		now := s.now()
		for len(s.events) > 0 && s.events[0].at <= now {
			next := s.events[0]
			s.events = s.events[1:]
			next.do()
		}
		if now%SendEvery == 0 {
			in := core.Input{X: float32(now.Milliseconds() % 900), Y: 500}
			if presses && now%(7*SendEvery) == 0 {
				in.Action, in.Arg = pressAction, uint16(len(s.pressed))
				s.pressed = append(s.pressed, in.Arg)
			}
			s.client.Queue([]core.Input{in})
			s.client.Flush(time.Now(), uint32(now.Milliseconds()), s.sendReliably)
		}
		if now%sendEvery == 0 {
			s.tick()
		}
	}
	return s.tally
}

// checkPresses lets the network empty, and then wants each press applied once.
// The input gate may put a press that it held back after a later one.
func (s *session) checkPresses() {
	s.t.Helper()
	s.run(2*silence, false)
	if !slices.Equal(slices.Sorted(slices.Values(s.applied)), s.pressed) {
		s.t.Errorf("of %d presses, the world got %v", len(s.pressed), s.applied)
	}
}
