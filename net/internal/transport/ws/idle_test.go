package ws

import (
	"errors"
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

	gobwas "github.com/gobwas/ws"
)

func TestKeepAliveKeepsOnlyAPeerThatAnswersPings(t *testing.T) {
	for _, answers := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			near, far := net.Pipe()
			server := NewServer(near, Config{})
			server.KeepAlive(time.Minute)
			if answers {
				go func() { _ = NewClient(far, Config{}).Wait() }()
			} else {
				go func() { _, _ = io.Copy(io.Discard, far) }()
			}
			defer time.AfterFunc(time.Hour, server.Abort).Stop()
			if err := server.Wait(); errors.Is(err, ErrIdle) == answers {
				t.Errorf("answers is %v, and the end was: %v", answers, err)
			}
		})
	}
}

// A handler that sleeps stands for a process that is stopped.
func TestAStallOfThisEndIsNotThePeersFault(t *testing.T) {
	const perSecond, burst, stalled, total = 20, 10, 5 * time.Minute, 7 * time.Minute
	for name, c := range map[string]struct {
		// The peer sends at this rate, but holds its messages back at first.
		perSecond      int
		stall, silence time.Duration
		wantFlood      bool
	}{
		"an honest peer":            {perSecond: perSecond - 1, stall: stalled},
		"a flood during the stall":  {perSecond: 2 * perSecond, stall: stalled, wantFlood: true},
		"a peer's own long silence": {perSecond: perSecond - 1, silence: 30 * time.Second, wantFlood: true},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				near, far := net.Pipe()
				server, start := NewServer(near, Config{IdleTimeout: time.Minute}), time.Now()
				go func() {
					defer far.Close()
					time.Sleep(c.silence)
					for due := start; due.Sub(start) < total; due = due.Add(time.Second / time.Duration(c.perSecond)) {
						time.Sleep(time.Until(due))
						_, _ = far.Write(append(clientFrame(gobwas.OpBinary, true, "input"), clientFrame(gobwas.OpPong, true, "")...))
					}
				}()
				limiter, flood, stall := server.NewLimiter(perSecond, burst), false, c.stall
				err := server.Receive(func(Message) bool {
					flood = flood || !limiter.Allow(time.Now())
					time.Sleep(stall)
					stall = 0
					return true
				})
				if flood != c.wantFlood || !errors.Is(err, io.EOF) {
					t.Errorf("flood is %v, and the end was: %v", flood, err)
				}
			})
		})
	}
}

func TestInterruptEndsReceiveButNotTheConnection(t *testing.T) {
	onEveryPath(t, func(t *testing.T, near, far net.Conn) {
		c := NewServer(near, Config{})
		defer c.Abort()
		ended := echo(c)
		write(t, far, clientFrame(gobwas.OpBinary, true, "before"))
		readFrame(t, far)
		c.Interrupt()
		must(t, await(t, ended))
		echo(c)
		write(t, far, clientFrame(gobwas.OpBinary, true, "after"))
		if _, got := readFrame(t, far); string(got) != "after" {
			t.Errorf("got %q", got)
		}
	})
}
