package ws

import (
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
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

// dozingServer returns a connection that has been polled, with what its handler gets and how it ends.
func dozingServer(t *testing.T, config Config) (c *Conn, far net.Conn, got <-chan delivery, ended <-chan error) {
	t.Helper()
	if !canDoze {
		t.Skip("this system's sockets are not polled")
	}
	near, far := socketPair(t)
	c = NewServer(near, config)
	t.Cleanup(c.Abort)
	deliveries, end := make(chan delivery, 10_000), make(chan error, 1)
	go func() {
		end <- c.Receive(func(m Message) bool {
			deliveries <- delivery{string(m.Data), c.in.polling}
			return string(m.Data) != "stop"
		})
	}()
	for ; !c.dozing.Load(); time.Sleep(time.Millisecond) {
		c.Poll(isBinary)
	}
	return c, far, deliveries, end
}

func pollFor[T any](c *Conn, ready <-chan T) T {
	for {
		c.Poll(isBinary)
		select {
		case value := <-ready:
			return value
		case <-time.After(time.Millisecond):
		}
	}
}

func write(t *testing.T, conn net.Conn, frames ...[]byte) {
	t.Helper()
	_, err := conn.Write(slices.Concat(frames...))
	must(t, err)
}

func TestSmallMessagesWaitForThePoll(t *testing.T) {
	c, far, got, _ := dozingServer(t, Config{})
	// The first may meet a receiver that has yet to fall asleep.
	for polled := false; !polled; polled = pollFor(c, got).polled {
		write(t, far, clientFrame(gobwas.OpBinary, true, "input"))
		time.Sleep(10 * time.Millisecond)
	}
}

func TestReceiverWakesWithNoMorePolls(t *testing.T) {
	input := clientFrame(gobwas.OpBinary, true, "input")
	t.Run("for what waited before Listen", func(t *testing.T) {
		c, far, got, _ := dozingServer(t, Config{})
		write(t, far, input)
		c.Listen()
		<-got
	})
	t.Run("for a flood", func(t *testing.T) {
		_, far, got, _ := dozingServer(t, Config{})
		write(t, far, slices.Repeat(input, dozeBytes))
		<-got
	})
	t.Run("for the end of the socket", func(t *testing.T) {
		_, far, _, ended := dozingServer(t, Config{})
		must(t, far.Close())
		if err := <-ended; !errors.Is(err, io.EOF) {
			t.Errorf("got %v", err)
		}
	})
	t.Run("for the answer to a close", func(t *testing.T) {
		c, far, _, ended := dozingServer(t, Config{CloseTimeout: time.Hour})
		c.Close(CodeNormal, "")
		c.Poll(isBinary)
		write(t, far, closeFrame(CodeNormal, ""))
		<-ended
	})
}

func TestPollerEndsReceiveAsTheReceiverWould(t *testing.T) {
	for sent, want := range map[string]string{
		string(clientFrame(gobwas.OpBinary, true, "stop")): "<nil>",
		string(closeFrame(4000, "bye")):                    `closed by the peer with code 4000: "bye"`,
		"\x82\xfe\xff\xff\x00\x00\x00\x00":                 "closed with code 1009: message is over 4096 bytes",
	} {
		c, far, _, ended := dozingServer(t, Config{CloseTimeout: 50 * time.Millisecond})
		write(t, far, []byte(sent))
		if got := fmt.Sprint(pollFor(c, ended)); got != want {
			t.Errorf("%q gave %s, want %s", sent, got, want)
		}
	}
}

func TestPolledMessagesKeepTheirOrderAndOnlyQuickOnesRunOnThePoller(t *testing.T) {
	for seed := range 30 {
		c, far, got, _ := dozingServer(t, Config{})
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
			c.Poll(isBinary)
		}
		for i, draw := range texts {
			if next := pollFor(c, got); next.data != strconv.Itoa(i) || draw == 9 && next.polled {
				t.Fatalf("seed %d: message %d is %+v", seed, i, next)
			}
		}
	}
}
