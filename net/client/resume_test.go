package client_test

import (
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	gobwas "github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/testgame"
)

// cable forwards TCP connections to a server, except while it is cut.
type cable struct {
	mu    sync.Mutex
	isCut bool
	conns []net.Conn
}

// throughCable returns the site as it is reached through a cable.
func (s *site) throughCable() (*site, *cable) {
	c, listener := new(cable), must(net.Listen("tcp", anyPort))
	s.t.Cleanup(func() { check(listener.Close()); c.setCut(true) })
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			c.forward(near, strings.TrimPrefix(s.address, "http://"))
		}
	}()
	return &site{s.t, s.ctx, "http://" + listener.Addr().String(), s.stop}, c
}

func (c *cable) forward(near net.Conn, to string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.isCut {
		_ = near.Close()
		return
	}
	far := must(net.Dial("tcp", to))
	c.conns = append(c.conns, near, far)
	go func() { _, _ = io.Copy(near, far); _ = near.Close() }()
	go func() { _, _ = io.Copy(far, near); _ = far.Close() }()
}

func (c *cable) setCut(isCut bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, conn := range c.conns {
		_ = conn.Close()
	}
	c.isCut, c.conns = isCut, nil
}

func is(kind client.UpdateKind) func(client.Update) bool {
	return func(u client.Update) bool { return u.Kind == kind }
}

func forever(client.Update) bool { return true }

func TestADropLosesPressesButNeitherTheSeatNorALine(t *testing.T) {
	onBothTransports(t, func(t *testing.T, udp bool) {
		game, fired := watch(testgame.Open())
		s, cable := start(t, game, core.Values{"SOCKET_RECONNECT": 600_000.0}, "").throughCable()
		c := s.dial(client.Options{UDP: udp})
		s.meet(c, c, 5)
		self, member := c.World().Self, c.Member()

		cable.setCut(true)
		s.until(c, "the drop", is(client.UpdateDisconnected))
		check(c.Send(core.Input{Action: fire, Arg: 1}))
		check(c.Say("still here"))
		if err := c.Say("/login secret"); !errors.Is(err, client.ErrDisconnected) {
			t.Errorf("a login gave %v", err)
		}
		cable.setCut(false)
		s.until(c, "the resume", is(client.UpdateResumed))
		s.until(c, "the world", is(client.UpdateWorld))
		s.until(c, "the line", func(u client.Update) bool { return u.Chat.Text == "still here" })
		s.until(c, "datagrams", func(client.Update) bool { return c.UsesUDP() == udp })
		if s.meet(c, c, 6); c.World().Self != self || c.Member() != member || fired.Load() != 0 {
			t.Errorf("player %d came back as %d, and %d old presses arrived", self, c.World().Self, fired.Load())
		}
	})
}

func TestCloseAndLeaveEndAnOutage(t *testing.T) {
	for name, end := range map[string]func(*client.Client){"Leave": (*client.Client).Leave, "Close": func(c *client.Client) { check(c.Close()) }} {
		s, cable := start(t, testgame.Open(), nil, "").throughCable()
		c := s.dial(client.Options{})
		cable.setCut(true)
		s.until(c, "the drop", is(client.UpdateDisconnected))
		go end(c)
		if err := c.Receive(s.ctx, forever); !errors.Is(err, net.ErrClosed) || c.Send(core.Input{}) == nil {
			t.Errorf("%s gave %v, or Send still succeeds", name, err)
		}
	}
}

func TestASeatThatWasTakenIsNotFoughtOver(t *testing.T) {
	direct := start(t, testgame.Open(), core.Values{"SOCKET_RECONNECT": 600_000.0}, "")
	s, cable := direct.throughCable()
	first := s.dial(client.Options{})
	second := s.dial(client.Options{Resume: first.Token()})
	if err := first.Receive(s.ctx, forever); reasonOf(err) != "replaced" {
		t.Errorf("while connected: %v", err)
	}
	cable.setCut(true)
	direct.dial(client.Options{Resume: second.Token()})
	cable.setCut(false)
	if err := second.Receive(s.ctx, forever); reasonOf(err) != "bad_token" {
		t.Errorf("while away: %v", err)
	}
}

// scripted serves WebSockets that answer the nth hello, from 1, with some messages, and then close.
func scripted(t *testing.T, answer func(n int64, hello *control.Hello) []*control.ServerMessage) (address string) {
	var count atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, _, _, err := gobwas.UpgradeHTTP(r, w)
		check(err)
		defer func() { _ = conn.Close() }()
		var request control.ClientMessage
		check(control.Binary.Unmarshal(must(wsutil.ReadClientBinary(conn)), &request))
		for _, message := range answer(count.Add(1), request.GetHello()) {
			check(wsutil.WriteServerBinary(conn, must(control.Binary.Marshal(message))))
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func socketOf(address string) string { return strings.Replace(address, "http", "ws", 1) + "/ws" }

func welcome(token string) *control.ServerMessage {
	return &control.ServerMessage{Body: &control.ServerMessage_Welcome{Welcome: &control.Welcome{Token: token}}}
}

func restarting(url string) *control.ServerMessage {
	goodbye := &control.Problem{Reason: control.Reason_REASON_SHUTDOWN, Resumable: true, Url: url}
	return &control.ServerMessage{Body: &control.ServerMessage_Goodbye{Goodbye: goodbye}}
}

func TestAJoinOutlastsARestartAndAResumeFollowsAMove(t *testing.T) {
	target := scripted(t, func(_ int64, hello *control.Hello) []*control.ServerMessage {
		return []*control.ServerMessage{welcome(hello.GetResume() + " moved")}
	})
	source := scripted(t, func(n int64, hello *control.Hello) []*control.ServerMessage {
		switch {
		case n == 2 && hello.GetRoom() == "field":
			return []*control.ServerMessage{welcome("seat"), restarting("")}
		case n > 3:
			return []*control.ServerMessage{restarting(socketOf(target))}
		}
		return []*control.ServerMessage{restarting("")}
	})
	s := &site{t: t, ctx: t.Context(), address: source}
	c := s.dial(client.Options{Room: "field"})
	if s.until(c, "the resume", is(client.UpdateResumed)); c.Token() != "seat moved" {
		t.Errorf("the token is %q", c.Token())
	}
}

func TestTheGatewayIsAskedForTheSeatOfADeadServer(t *testing.T) {
	dead := scripted(t, func(n int64, _ *control.Hello) []*control.ServerMessage {
		return map[int64][]*control.ServerMessage{1: {welcome("seat")}}[n]
	})
	live := scripted(t, func(_ int64, hello *control.Hello) []*control.ServerMessage {
		return []*control.ServerMessage{welcome(hello.GetResume() + " found")}
	})
	gateway := scripted(t, func(_ int64, hello *control.Hello) []*control.ServerMessage {
		placement := &control.Placement{Url: socketOf(map[string]string{"": dead, "seat": live}[hello.GetResume()])}
		return []*control.ServerMessage{{Body: &control.ServerMessage_Placement{Placement: placement}}}
	})
	s := &site{t: t, ctx: t.Context(), address: gateway}
	c := s.dial(client.Options{})
	if s.until(c, "the resume", is(client.UpdateResumed)); c.Token() != "seat found" {
		t.Errorf("the token is %q", c.Token())
	}
}
