package ws

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	gobwas "github.com/gobwas/ws"
	"pgregory.net/rapid"
)

func isBinary(m Message) bool { return !m.Text }

// delivery is a message, and whether a poller ran its handler.
type delivery struct {
	data   string
	polled bool
}

// polledServer returns a connection that has been polled, with what its handler gets and how it ends.
func polledServer(t *testing.T, config Config) (c *Conn, far net.Conn, got <-chan delivery, ended <-chan error) {
	t.Helper()
	return polledOver(t, socketPair, config)
}

func polledOver(t *testing.T, pair func(testing.TB) (near, far net.Conn), config Config) (c *Conn, far net.Conn, got <-chan delivery, ended <-chan error) {
	t.Helper()
	if !canPoll {
		t.Skip("this system's sockets are not polled")
	}
	near, far := pair(t)
	c = NewServer(near, config)
	t.Cleanup(c.Abort)
	deliveries, end := make(chan delivery, 10_000), make(chan error, 1)
	go func() {
		end <- c.Receive(func(m Message) bool {
			deliveries <- delivery{string(m.Data), c.in.polling}
			return string(m.Data) != "stop"
		})
	}()
	for deadline := time.Now().Add(wakeTimeout); !c.polled.Load(); time.Sleep(time.Millisecond) {
		if c.Poll(isBinary, time.Now()); time.Now().After(deadline) {
			t.Fatal("polls do not take over from the receiver")
		}
	}
	return c, far, deliveries, end
}

func pollFor[T any](t *testing.T, c *Conn, ready <-chan T) (value T) {
	t.Helper()
	for deadline := time.Now().Add(wakeTimeout); time.Now().Before(deadline); {
		c.Poll(isBinary, time.Now())
		select {
		case value = <-ready:
			return value
		case <-time.After(time.Millisecond):
		}
	}
	t.Fatalf("polls brought nothing in %v", wakeTimeout)
	return value
}

func write(t *testing.T, conn net.Conn, frames ...[]byte) {
	t.Helper()
	_, err := conn.Write(slices.Concat(frames...))
	must(t, err)
}

func TestReceiverWakesWithNoMorePolls(t *testing.T) {
	input := clientFrame(gobwas.OpBinary, true, "input")
	t.Run("for what waited before Listen", func(t *testing.T) {
		c, far, got, _ := polledServer(t, Config{})
		write(t, far, input)
		c.Listen()
		await(t, got)
	})
	t.Run("for a flood", func(t *testing.T) {
		_, far, got, _ := polledServer(t, Config{})
		write(t, far, slices.Repeat(input, pollWakeBytes))
		await(t, got)
	})
	t.Run("for the end of the socket", func(t *testing.T) {
		_, far, _, ended := polledServer(t, Config{})
		must(t, far.Close())
		if err := await(t, ended); !errors.Is(err, io.EOF) {
			t.Errorf("got %v", err)
		}
	})
	t.Run("for the answer to a close", func(t *testing.T) {
		c, far, _, ended := polledServer(t, Config{CloseTimeout: time.Hour})
		c.Close(CodeNormal, "")
		c.Poll(isBinary, time.Now())
		write(t, far, closeFrame(CodeNormal, ""))
		_ = await(t, ended)
	})
}

func TestPollerEndsReceiveAsTheReceiverWould(t *testing.T) {
	for sent, want := range map[string]string{
		string(clientFrame(gobwas.OpBinary, true, "stop")): "<nil>",
		string(closeFrame(4000, "bye")):                    `closed by the peer with code 4000: "bye"`,
		"\x82\xfe\xff\xff\x00\x00\x00\x00":                 "closed with code 1009: message is over 4096 bytes",
	} {
		c, far, _, ended := polledServer(t, Config{CloseTimeout: 50 * time.Millisecond})
		write(t, far, []byte(sent))
		if got := fmt.Sprint(pollFor(t, c, ended)); got != want {
			t.Errorf("%q gave %s, want %s", sent, got, want)
		}
	}
}

func TestPolledMessagesKeepTheirOrderAndOnlyQuickOnesRunOnThePoller(t *testing.T) {
	for seed := range 30 {
		c, far, got, _ := polledOver(t, []func(testing.TB) (net.Conn, net.Conn){socketPair, tlsPair}[seed%2], Config{})
		texts := rapid.SliceOfN(rapid.IntRange(0, 9), 1, 60).Example(seed)
		var stream []byte
		for i, draw := range texts {
			op := gobwas.OpBinary
			if draw == 9 {
				op = gobwas.OpText
			}
			stream = append(stream, clientFrame(op, true, strconv.Itoa(i))...)
		}
		for piece := range slices.Chunk(stream, 1+seed*seed/2) {
			write(t, far, piece)
			c.Poll(isBinary, time.Now())
		}
		for i, draw := range texts {
			if next := pollFor(t, c, got); next.data != strconv.Itoa(i) || draw == 9 && next.polled {
				t.Fatalf("seed %d: message %d is %+v", seed, i, next)
			}
		}
	}
}

// trickle holds back the last byte of each write until the next.
type trickle struct {
	net.Conn
	held []byte
}

func (w *trickle) Write(data []byte) (int, error) {
	all := slices.Concat(w.held, data)
	w.held = slices.Clone(all[len(all)-1:])
	_, err := w.Conn.Write(all[:len(all)-1])
	return len(data), err
}

func TestAPollOpensTLSRecordsHoweverTheyArrive(t *testing.T) {
	var beneath struct{ net.Conn }
	c, far, got, ended := polledOver(t, func(t testing.TB) (near, far net.Conn) {
		near, beneath.Conn = socketPair(t)
		server, client := tls.Server(&carrier{Conn: near}, certificate()), tls.Client(&beneath, &tls.Config{InsecureSkipVerify: true})
		go func() { _ = server.Handshake() }()
		must(t, client.Handshake())
		must(t, server.Handshake())
		return server, client
	}, Config{})
	send := func(text string) { write(t, far, clientFrame(gobwas.OpBinary, true, text)) }
	expect := func(text string) delivery {
		t.Helper()
		next := pollFor(t, c, got)
		if next.data != text {
			t.Fatalf("got %.20q, want %.20q", next.data, text)
		}
		return next
	}
	polled := false
	for try := 0; try < 100 && !polled; try++ { // The receiver may take the first few, as it drains the handshake.
		send("whole")
		polled = expect("whole").polled
	}
	if !polled {
		t.Error("no message was read by a poll")
	}
	long := strings.Repeat("x", 3000)
	send(long)
	expect(long)

	plain := beneath.Conn
	cut := &trickle{Conn: plain}
	beneath.Conn = cut
	for i := range 30 {
		send(strconv.Itoa(i))
		if c.Poll(isBinary, time.Now()); i > 0 {
			expect(strconv.Itoa(i - 1))
		}
	}
	write(t, plain, cut.held)
	expect("29")
	beneath.Conn = plain
	must(t, far.Close())
	if err := pollFor(t, c, ended); !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}

// A room prefetches and polls a connection from the moment that it has a seat, which is before its Receive begins.
func TestPrefetchMayOverlapTheStartAndEndOfReceive(t *testing.T) {
	near, far := socketPair(t)
	c := NewServer(near, Config{})
	defer c.Abort()
	write(t, far, clientFrame(gobwas.OpBinary, true, "stop"))
	ended := make(chan error, 1)
	go func() { ended <- c.Receive(func(Message) bool { return false }) }()
	for len(ended) == 0 {
		c.Prefetch()
		runtime.Gosched()
	}
	must(t, <-ended)
}
