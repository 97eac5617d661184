package protocol_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	gobwas "github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/testgame"
	"github.com/morula-engine/morula/net/protocol"
	"github.com/morula-engine/morula/net/server"
)

// plain is a protocol of text. A client sends "JOIN name" and then "GO x", and is told "AT x" of all that it sees.
type plain struct{ viewer protocol.Viewer }

func (*plain) Attach(*server.Server) error { return nil }

func (*plain) Accept(h protocol.Handshake) *protocol.Client {
	name, isOurs := strings.CutPrefix(string(h.Message), "JOIN ")
	if !isOurs {
		return nil
	}
	return &protocol.Client{Codec: new(plain), Text: true, Hello: &control.Hello{Profile: &control.Profile{Name: name}}}
}

func (*plain) IsInput([]byte) bool { return true }

func (*plain) Decode(message []byte, session protocol.Session) error {
	in := core.Input{Action: core.ActionSpawn}
	_, err := fmt.Sscanf(string(message), "GO %f", &in.X)
	if err == nil {
		session.Input(in)
	}
	return err
}

func (*plain) EncodeControl(out protocol.Sink, message *control.ServerMessage) *control.Problem {
	if welcome := message.GetWelcome(); welcome != nil {
		out.Send(fmt.Append(out.Start(), "IN ", welcome.GetRoom().GetName()))
	}
	return nil
}

func (p *plain) EncodeSnapshot(out protocol.Sink, snapshot *protocol.Snapshot) *control.Problem {
	changes := p.viewer.Changes(snapshot)
	for i := range changes.KeptCount() {
		x, _, _ := changes.Kept(i).Place()
		out.Send(fmt.Append(out.Start(), "AT ", float32(x)*snapshot.Spec().Quantum))
	}
	return nil
}

func (*plain) AppendGoodbye(dst []byte, goodbye *control.Problem) []byte {
	return fmt.Append(dst, "BYE ", goodbye.GetReason().Label())
}

func TestAProtocolOfOnesOwnPlays(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	s, err := server.New(server.Config{Rooms: []server.Room{{Name: "field", Game: testgame.Open()}}, Protocols: []server.Protocol{new(plain)}})
	check(err)
	web := httptest.NewServer(s.Handler())
	defer web.Close()
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- s.Serve(ctx, nil, nil) }()
	defer func() {
		stop()
		check(<-served)
	}()

	conn, _, _, err := gobwas.Dial(ctx, "ws"+strings.TrimPrefix(web.URL, "http"))
	check(err)
	defer conn.Close()
	check(conn.SetDeadline(time.Now().Add(time.Minute)))
	for _, step := range [][2]string{{"JOIN Ann", "IN field"}, {"GO 42", "AT 42"}, {"DANCE", "BYE malformed"}} {
		check(wsutil.WriteClientText(conn, []byte(step[0])))
		for heard := []byte(nil); string(heard) != step[1]; {
			heard, err = wsutil.ReadServerText(conn)
			check(err)
		}
	}
}
