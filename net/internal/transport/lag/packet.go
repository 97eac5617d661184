package lag

import (
	"bytes"
	"errors"
	"net"
	"os"
	"slices"
	"sort"
	"sync"
	"time"
)

// maxHeldBytes bounds each direction's datagrams in flight. More are lost, as in a router.
const (
	maxHeldBytes     = 8 << 20
	datagramOverhead = 128 // so that empty ones count too
)

// PacketConn delays, loses, repeats and reorders both directions of inner. One
// goroutine at a time may read. For a perfect network it returns inner.
func PacketConn(inner net.PacketConn, p Profile) net.PacketConn {
	if p == (Profile{Seed: p.Seed}) {
		return inner
	}
	return &packetConn{PacketConn: inner, start: time.Now(), in: NewLink(p, 0), out: NewLink(p, 1)}
}

type datagram struct {
	data []byte
	from net.Addr
	due  time.Time
}

type packetConn struct {
	net.PacketConn
	start time.Time

	mu                sync.Mutex
	in, out           *Link
	inBytes, outBytes int
	arriving          []datagram // by due time
	readDeadline      time.Time
}

func (c *packetConn) WriteTo(data []byte, to net.Addr) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.schedule(c.out, &c.outBytes, data, func(data []byte, due time.Time) {
		time.AfterFunc(time.Until(due), func() {
			_, _ = c.PacketConn.WriteTo(data, to) // one more way to be lost
			c.mu.Lock()
			defer c.mu.Unlock()
			c.outBytes -= len(data) + datagramOverhead
		})
	})
	return len(data), nil
}

// schedule calls hold for each copy of data that the link lets through.
func (c *packetConn) schedule(link *Link, heldBytes *int, data []byte, hold func(data []byte, due time.Time)) {
	arrivals, copies := link.Datagram(time.Since(c.start))
	for _, arrival := range arrivals[:copies] {
		if *heldBytes < maxHeldBytes {
			*heldBytes += len(data) + datagramOverhead
			hold(bytes.Clone(data), c.start.Add(arrival))
		}
	}
}

// ReadFrom reads the real socket until the first datagram that it holds is due.
func (c *packetConn) ReadFrom(into []byte) (int, net.Addr, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for {
		now := time.Now()
		if !c.readDeadline.IsZero() && !now.Before(c.readDeadline) {
			return 0, nil, os.ErrDeadlineExceeded
		}
		if len(c.arriving) > 0 && !now.Before(c.arriving[0].due) {
			first := c.arriving[0]
			c.arriving = c.arriving[1:]
			c.inBytes -= len(first.data) + datagramOverhead
			return copy(into, first.data), first.from, nil
		}
		if err := c.setWakeUp(); err != nil {
			return 0, nil, err
		}
		c.mu.Unlock()
		n, from, err := c.PacketConn.ReadFrom(into)
		c.mu.Lock()
		if errors.Is(err, os.ErrDeadlineExceeded) {
			continue
		} else if err != nil {
			return 0, nil, err
		}
		c.schedule(c.in, &c.inBytes, into[:n], func(data []byte, due time.Time) {
			at := sort.Search(len(c.arriving), func(i int) bool { return c.arriving[i].due.After(due) })
			c.arriving = slices.Insert(c.arriving, at, datagram{data, from, due})
		})
	}
}

func (c *packetConn) setWakeUp() error {
	wake := c.readDeadline
	if len(c.arriving) > 0 && (wake.IsZero() || c.arriving[0].due.Before(wake)) {
		wake = c.arriving[0].due
	}
	return c.PacketConn.SetReadDeadline(wake)
}

func (c *packetConn) SetReadDeadline(t time.Time) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.readDeadline = t
	return c.setWakeUp()
}

// SetDeadline sets only the read deadline, since a write never waits.
func (c *packetConn) SetDeadline(t time.Time) error { return c.SetReadDeadline(t) }
