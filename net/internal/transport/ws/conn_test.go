package ws

import (
	"bufio"
	"bytes"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	gobwas "github.com/gobwas/ws"
)

func echoServer(t *testing.T) *httptest.Server {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			http.Error(w, "wrong path", http.StatusForbidden)
		} else if c, err := Upgrade(w, r, Config{}); err == nil {
			echo(c)
		}
	}))
	t.Cleanup(server.Close)
	return server
}

func TestDialAndUpgrade(t *testing.T) {
	address := "ws://" + echoServer(t).Listener.Addr().String()
	c, err := Dial(t.Context(), address, Config{})
	must(t, err)
	defer c.Abort()
	must(t, c.Send(Message{Text: true, Data: []byte("hello")}))
	if m, err := c.Read(); err != nil || !m.Text || string(m.Data) != "hello" {
		t.Errorf("got %v, %v", m, err)
	}
	if _, err := Dial(t.Context(), address+"/other", Config{}); err == nil || !strings.Contains(err.Error(), "wrong path") {
		t.Errorf("a refusal gave %v, want the server's words", err)
	}
}

func TestFrameOnTheHeelsOfTheHandshake(t *testing.T) {
	conn, err := net.Dial("tcp", echoServer(t).Listener.Addr().String())
	must(t, err)
	defer func() { _ = conn.Close() }()
	_, err = conn.Write(append([]byte("GET / HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"), clientFrame(gobwas.OpText, true, "early")...))
	must(t, err)
	reader := bufio.NewReader(conn)
	for line := ""; line != "\r\n"; {
		line, err = reader.ReadString('\n')
		must(t, err)
	}
	if _, payload := readFrame(t, reader); string(payload) != "early" {
		t.Errorf("got %q", payload)
	}
}

func TestStalledPeerCatchesUpInOrder(t *testing.T) {
	onEveryPath(t, func(t *testing.T, near, far net.Conn) {
		c := NewServer(near, Config{MaxBacklogBytes: 1 << 30})
		defer c.Abort()
		var batch Batch
		var sent uint32
		for payload := make([]byte, 10_000); !c.Congested() || sent < 100; time.Sleep(100 * time.Microsecond) {
			batch.Reset()
			for range 2 {
				binary.BigEndian.PutUint32(payload, sent)
				batch.Add(Message{Data: payload})
				sent++
			}
			must(t, c.SendBatch(&batch))
		}
		for want := range sent {
			if _, payload := readFrame(t, far); binary.BigEndian.Uint32(payload) != want {
				t.Fatalf("message %d came in place of %d", binary.BigEndian.Uint32(payload), want)
			}
		}
		for c.Congested() {
			time.Sleep(time.Millisecond)
		}
	})
}

func TestPeerThatNeverReadsIsCutOff(t *testing.T) {
	onEveryPath(t, func(t *testing.T, near, _ net.Conn) {
		c, message := NewServer(near, Config{}), Message{Data: make([]byte, 1000)}
		for sent := 0; c.Send(message) == nil; sent++ {
			if sent > 10_000 {
				t.Fatal("10 MB were accepted")
			}
		}
		if err := c.Wait(); !errors.Is(err, ErrSlow) {
			t.Errorf("got %v", err)
		}
	})
}

func TestPingsThatNobodyReadsFillNoMemoryAndTheLastIsAnswered(t *testing.T) {
	const pings = 1000
	near, far := net.Pipe() // It holds nothing, so every pong waits.
	defer func() { _ = far.Close() }()
	must(t, far.SetDeadline(time.Now().Add(testTimeout)))
	c := NewServer(near, Config{})
	var sent []byte
	for i := range pings {
		sent = append(sent, clientFrame(gobwas.OpPing, true, strconv.Itoa(i))...)
	}
	go func() { _, _ = far.Write(append(sent, clientFrame(gobwas.OpBinary, true, "end")...)) }()
	_, err := c.Read()
	must(t, err)
	for pongs := 1; ; pongs++ {
		op, payload := readFrame(t, far)
		if op != gobwas.OpPong || pongs > 2*(maxWaitingPongs+1) {
			t.Fatalf("frame %d has the opcode %v and %q", pongs, op, payload)
		}
		if string(payload) == strconv.Itoa(pings-1) {
			break
		}
	}
	c.Abort()
	<-c.Done()
}

func TestCloseFromTheHandlerFollowsEarlierMessages(t *testing.T) {
	onEveryPath(t, func(t *testing.T, near, far net.Conn) {
		server := NewServer(near, Config{CloseTimeout: testTimeout})
		client := NewClient(far, Config{MaxMessageBytes: 1 << 20})
		last, ended := bytes.Repeat([]byte("z"), 200_000), make(chan error)
		go func() {
			ended <- server.Receive(func(Message) bool {
				_ = server.Send(Message{Data: last})
				server.Close(4001, strings.Repeat("ü", 100))
				return true
			})
		}()
		must(t, client.Send(Message{}))
		if m, err := client.Read(); err != nil || !bytes.Equal(m.Data, last) {
			t.Errorf("got %d bytes, %v", len(m.Data), err)
		}
		want := CloseError{Code: 4001, Reason: strings.Repeat("ü", 61), Remote: true}
		if got, ok := errors.AsType[*CloseError](client.Wait()); !ok || *got != want {
			t.Errorf("the client got %v", got)
		}
		if got, ok := errors.AsType[*CloseError](<-ended); !ok || got.Remote {
			t.Errorf("the server got %v", got)
		}
	})
}

func TestPeerThatNeverAnswersTheCloseIsCutOff(t *testing.T) {
	onEveryPath(t, func(t *testing.T, near, far net.Conn) {
		c := NewServer(near, Config{CloseTimeout: 50 * time.Millisecond})
		c.Close(CodePolicy, "enough")
		if got, ok := errors.AsType[*CloseError](c.Wait()); !ok || got.Code != CodePolicy {
			t.Errorf("got %v", got)
		}
		if _, err := io.ReadAll(far); err != nil {
			t.Errorf("the socket was not closed: %v", err)
		}
	})
}

func TestEndOfFileThatCameWithTheLastBytes(t *testing.T) {
	near, far := socketPair(t)
	_, err := far.Write(clientFrame(gobwas.OpBinary, true, "a"))
	must(t, err)
	must(t, far.Close())
	if err := NewServer(near, Config{}).Wait(); !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}

func TestDeadlines(t *testing.T) {
	const idle, closing = 10 * time.Second, time.Second
	frame := clientFrame(gobwas.OpBinary, true, strings.Repeat("x", 100))
	for name, c := range map[string]struct {
		eachSecond func(second int) []byte
		want       time.Duration
	}{
		"silent":           {func(int) []byte { return nil }, idle},
		"trickling":        {func(i int) []byte { return frame[i : i+1] }, idle},
		"only pongs":       {func(int) []byte { return clientFrame(gobwas.OpPong, true, "") }, idle},
		"talks for a time": {func(int) []byte { return frame }, time.Minute + idle},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				near, far := net.Pipe()
				start := time.Now()
				go func() {
					for second := range 60 {
						time.Sleep(time.Second)
						_, _ = far.Write(c.eachSecond(second))
					}
				}()
				// The peer never reads, so the close frame is never taken and the close is forced.
				err := NewServer(near, Config{IdleTimeout: idle, CloseTimeout: closing}).Wait()
				if elapsed := time.Since(start) - closing; !errors.Is(err, ErrIdle) || elapsed != c.want {
					t.Errorf("got %v after %v", err, elapsed)
				}
				time.Sleep(time.Minute)
			})
		})
	}
}

func TestMessagesAllocateNothing(t *testing.T) {
	if !hasDirectCalls {
		t.Skip("the portable path borrows from a pool that may be emptied at any time")
	}
	t.Run("plain", func(t *testing.T) {
		near, far := socketPair(t)
		testRoundTripAllocatesNothing(t, near, far, 300)
	})
	t.Run("tls", func(t *testing.T) {
		if inputOf(new(tls.Conn)) == nil {
			t.Skip("inputOf has not been checked against this release of Go")
		} else if poolsLeak() {
			t.Skip("crypto/tls borrows from a pool, which the race detector empties at random")
		}
		near, far := socketPair(t)
		near, far = shakeHands(t, near, &carrier{Conn: far})
		testRoundTripAllocatesNothing(t, near, far, 100) // A record that takes two reads may allocate.
	})
}

func poolsLeak() bool {
	build, _ := debug.ReadBuildInfo()
	return slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

func testRoundTripAllocatesNothing(t *testing.T, near, far net.Conn, size int) {
	server, client := NewServer(near, Config{IdleTimeout: testTimeout}), NewClient(far, Config{})
	defer client.Abort()
	go func() {
		var batch Batch
		_ = server.Receive(func(m Message) bool {
			batch.Reset()
			batch.Add(m)
			batch.Add(m)
			return server.SendBatch(&batch) == nil
		})
	}()
	message := Message{Data: make([]byte, size)}
	allocations := testing.AllocsPerRun(200, func() {
		must(t, client.Send(message))
		for range 2 {
			_, err := client.Read()
			must(t, err)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations a round trip", allocations)
	}
}
