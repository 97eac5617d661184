package ws

import (
	"slices"
	"testing"
	"time"

	gobwas "github.com/gobwas/ws"
	"golang.org/x/sys/unix"
)

// No receiver runs here. The kernel is asked whether it would wake one, so nothing depends on who comes first.
func TestSmallMessagesWaitForThePoll(t *testing.T) {
	near, far := socketPair(t)
	c := NewServer(near, Config{})
	defer c.Abort()
	var got []string
	c.in.handle = func(m Message) bool { got = append(got, string(m.Data)); return true }
	must(t, c.direct.raw.Control(func(fd uintptr) { c.pin(fd, true) }))
	send := func(text string) {
		write(t, far, clientFrame(gobwas.OpBinary, true, text))
		for deadline, queued := time.Now().Add(wakeTimeout), 0; queued == 0; time.Sleep(time.Millisecond) {
			must(t, c.direct.raw.Control(func(fd uintptr) { queued, _ = unix.IoctlGetInt(int(fd), unix.SIOCINQ) }))
			if time.Now().After(deadline) {
				t.Fatal("the message never reached the socket")
			}
		}
	}
	wakes := func() bool {
		socket := []unix.PollFd{{Events: unix.POLLIN}}
		must(t, c.direct.raw.Control(func(fd uintptr) {
			socket[0].Fd = int32(fd)
			_, _ = unix.Poll(socket, 0) // A signal interrupts it only if the socket is not ready.
		}))
		return socket[0].Revents&unix.POLLIN != 0
	}

	c.Poll(isBinary, time.Now())
	if send("first"); wakes() {
		t.Error("a small message wakes the receiver of a polled socket")
	}
	if c.Poll(isBinary, time.Now()); !slices.Equal(got, []string{"first"}) {
		t.Errorf("the poll delivered %q", got)
	}
	send("second")
	if c.Listen(); !wakes() {
		t.Error("a waiting message does not wake the receiver after Listen")
	}
}
