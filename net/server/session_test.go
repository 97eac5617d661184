package server_test

import (
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	gobwas "github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/session"
	"github.com/morula-engine/morula/net/internal/wire"
)

// raw is a client that does only what it is told. It never answers a close.
type raw struct {
	*site
	conn net.Conn
}

const hello = `{"hello":{"version":1,"profile":{"name":"Raw"}}}`

func (s *site) dialRaw() raw {
	conn, _, _, err := gobwas.Dial(s.ctx, "ws"+strings.TrimPrefix(s.public, "http")+"/ws")
	s.check(err)
	s.t.Cleanup(func() { _ = conn.Close() })
	s.check(conn.SetDeadline(time.Now().Add(patience)))
	return raw{s, conn}
}

// Writes may fail, since the server may have closed by then.
func (r raw) text(message string)   { _ = wsutil.WriteClientText(r.conn, []byte(message)) }
func (r raw) binary(message []byte) { _ = wsutil.WriteClientBinary(r.conn, message) }

func (r raw) next() (gobwas.OpCode, []byte) {
	header, err := gobwas.ReadHeader(r.conn)
	r.check(err)
	payload := make([]byte, header.Length)
	_, err = io.ReadFull(r.conn, payload)
	r.check(err)
	return header.OpCode, payload
}

// closing reads up to the close frame, and returns its code and the message before it.
func (r raw) closing() (code gobwas.StatusCode, last string) {
	for {
		op, payload := r.next()
		if op == gobwas.OpClose {
			code, reason := gobwas.ParseCloseFrameData(payload)
			if reason == "" {
				r.t.Errorf("the close with code %d has no reason", code)
			}
			return code, last
		}
		last = string(payload)
	}
}

func (r raw) expectEnd() {
	if _, err := io.Copy(io.Discard, r.conn); errors.Is(err, os.ErrDeadlineExceeded) {
		r.t.Error("the server never closed the socket")
	}
}

func TestABrowserSpeaksJSONAndHasItsLatencyMeasured(t *testing.T) {
	s := start(t, dots(nil))
	r := s.dialRaw()
	r.text(hello)
	var first struct {
		Welcome struct {
			Token    string
			Settings map[string]any
			World    struct{ Player core.PlayerID }
		}
	}
	op, payload := r.next()
	s.check(json.Unmarshal(payload, &first))
	if w := first.Welcome; op != gobwas.OpText || w.Token == "" || w.Settings["SEATS"] != 4.0 || w.World.Player != 1 {
		t.Fatalf("the welcome is %s", payload)
	}
	const delayMs = 30
	r.binary(wire.AppendPing(nil, 77))
	for ponged, measured := false, false; !ponged || !measured; {
		switch _, payload := r.next(); wire.OpOf(payload) {
		case wire.OpPong:
			ponged = must(wire.DecodeStamp(payload)) == 77
		case wire.OpPing:
			time.Sleep(delayMs * time.Millisecond)
			r.binary(wire.AppendPong(nil, must(wire.DecodeStamp(payload))))
		case wire.OpLatencies:
			measured = must(wire.DecodeLatencies(nil, payload))[0].RoundTripMs >= delayMs
		}
	}
}

func TestABadClientIsClosedWithAReasonAndNobodyElseNotices(t *testing.T) {
	s := start(t, dots(core.Values{"SEATS": 100}))
	ann := s.dial(client.Options{})
	inputs := (&wire.Batch{First: 1, Inputs: []core.Input{{}}}).Append(nil)
	flood := func(send func(raw)) func(raw) {
		return func(r raw) {
			r.text(hello)
			for range 5 * session.MessageBurst {
				send(r)
			}
		}
	}
	closes := map[string]int{}
	for i, c := range []struct {
		name, reason string
		code         gobwas.StatusCode
		act          func(raw)
	}{
		{"another version", "version", 1008, func(r raw) { r.text(`{"hello":{"version":99,"new":1}}`) }},
		{"no such room", "no_such_room", 1000, func(r raw) { r.text(`{"hello":{"version":1,"room":"x"}}`) }},
		{"no hello", "malformed", 1008, func(r raw) { r.text(`{"chat":"hi"}`) }},
		{"two hellos", "malformed", 1008, func(r raw) { r.text(hello); r.text(hello) }},
		{"broken JSON", "malformed", 1008, func(r raw) { r.text(hello); r.text(`{"chat":`) }},
		{"an unknown byte", "malformed", 1008, func(r raw) { r.text(hello); r.binary([]byte{0x63}) }},
		{"an empty message", "malformed", 1008, func(r raw) { r.text(hello); r.binary(nil) }},
		{"a flood of inputs", "flood", 1008, flood(func(r raw) { r.binary(inputs) })},
		{"a flood of chat", "flood", 1008, flood(func(r raw) { r.text(`{"chat":"spam"}`) })},
		{"a claim of 2^62 bytes", "too_big", 1009, func(r raw) {
			_ = gobwas.WriteHeader(r.conn, gobwas.Header{Fin: true, OpCode: gobwas.OpBinary, Masked: true, Length: 1 << 62})
		}},
	} {
		r := s.dialRaw()
		var acting sync.WaitGroup
		acting.Go(func() { c.act(r) })
		code, last := r.closing()
		if code != c.code || code != 1009 && !strings.Contains(last, "REASON_"+strings.ToUpper(c.reason)) {
			t.Errorf("%s: closed with %d after %q", c.name, code, last)
		}
		_ = r.conn.Close()
		acting.Wait()
		closes[c.reason]++
		s.waitForCloses(c.reason, closes[c.reason])
		s.spawnAt(float32(i), ann, ann)
	}
	s.waitFor("their seats to be freed", func() bool { return s.metric(`morula_players{room="field"}`) == 1 })
}

func TestEveryMessageCutAtEachLengthIsSurvived(t *testing.T) {
	s := start(t, dots(core.Values{"SEATS": 200}))
	ann := s.dial(client.Options{})
	binaryHello := must(control.Binary.Marshal(&control.ClientMessage{Body: &control.ClientMessage_Hello{Hello: &control.Hello{Version: control.Version}}}))
	connections := 0
	for _, whole := range [][]byte{
		binaryHello,
		must(control.Binary.Marshal(&control.ClientMessage{Body: &control.ClientMessage_Profile{Profile: &control.Profile{Name: "A"}}})),
		(&wire.Batch{First: 1, Inputs: []core.Input{{X: 1, Held: 1, Action: core.ActionSpawn, Arg: 1}}}).Append(nil),
		wire.AppendPing(nil, 1), wire.AppendPong(nil, 1),
	} {
		for length := range whole {
			for _, greet := range []bool{false, true} {
				r := s.dialRaw()
				if greet {
					r.binary(binaryHello)
				}
				r.binary(whole[:length])
				r.text(`{"leave":{}}`) // Some cuts are whole messages themselves.
				r.closing()
				_ = r.conn.Close()
				connections++
			}
		}
	}
	s.spawnAt(1, ann, ann)
	if panics := s.metric(`morula_room_panics_total{room="field"}`); panics != 0 {
		t.Errorf("%v panics in %d connections", panics, connections)
	}
}

func TestASlowReaderSkipsUpdatesAndThenSeesTheTruth(t *testing.T) {
	const bots = 2000
	s := start(t, dots(core.Values{"BOTS": bots}))
	slow := s.dial(client.Options{})
	s.waitFor("skipped updates", func() bool { return s.metric("morula_skipped_updates_total") > 10 })
	ann := s.dial(client.Options{})
	s.spawnAt(1, ann, ann)
	s.spawnAt(2, ann, slow)
	count := 0
	for range slow.World().Moving() {
		count++
	}
	if count != bots+1 {
		t.Errorf("it sees %d entities, want %d", count, bots+1)
	}
}

func TestAReaderThatStopsForGoodIsDroppedAtTheWatermark(t *testing.T) {
	s := start(t, dots(core.Values{"BOTS": 2000, "SOCKET_WATERMARK": 4096, "PLAYER_NAME_MAX_LENGTH": 64}))
	stalled := s.dialRaw()
	stalled.text(hello)
	s.waitFor("skipped updates", func() bool { return s.metric("morula_skipped_updates_total") > 10 })
	// Each visit adds to what the stalled client must be told.
	s.waitFor("it to be dropped", func() bool {
		visitor := s.dial(client.Options{Name: strings.Repeat("细", 64)})
		s.spawnAt(1, visitor, visitor)
		visitor.Leave()
		return s.metric(`morula_closed_connections_total{reason="too_slow"}`) == 1
	})
	stalled.expectEnd()
}
