package lag

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"net"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
)

const ms = time.Millisecond

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestParse(t *testing.T) {
	for text, want := range map[string]Profile{
		"150ms":              {Delay: 150 * ms},
		"150ms, jitter=20ms": {Delay: 150 * ms, Jitter: 20 * ms},
		"delay=0,stall=1s,every=5s,loss=0.2,duplicate=0.1,reorder=1,seed=7": {
			Stall: time.Second, StallEvery: 5 * time.Second, Loss: 0.2, Duplicate: 0.1, Reorder: 1, Seed: 7,
		},
	} {
		if got, err := Parse(text); got != want || err != nil {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"": "with its unit", "150": "with its unit", "-1ms": "from 0 to 10s", "jitter=11s": "from 0 to 10s",
		"loss=20": "from 0 to 1", "loss=NaN": "from 0 to 1", "seed=-1": "whole number", "speed=1": "one of the keys",
		"1ms,delay=2ms": "twice", "every=1s": "needs stall",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q in it", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("150ms")
	f.Add("delay=1s,jitter=20ms,stall=1ns,every=1ns,loss=0.2,duplicate=0.1,reorder=0.1,seed=1")
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := Parse(text); err == nil {
			if elapsed := NewLink(p, 0).Stream(time.Second) - time.Second; elapsed < 0 || elapsed > 2*maxDelay {
				t.Errorf("%+v takes %v", p, elapsed)
			}
		}
	})
}

func TestStreamKeepsOrderAndBoundsAndRepeats(t *testing.T) {
	p := Profile{Delay: 100 * ms, Jitter: 40 * ms, Stall: 500 * ms, StallEvery: 4500 * ms, Seed: 3}
	arrivals := func(stream uint64) (all []time.Duration) {
		link := NewLink(p, stream)
		for i := range 100_000 {
			all = append(all, link.Stream(time.Duration(i)*10*ms))
		}
		return all
	}
	all, stalled := arrivals(1), 0
	for i, arrival := range all {
		elapsed := arrival - time.Duration(i)*10*ms
		if elapsed < 50*ms || elapsed > 570*ms {
			t.Fatalf("message %d took %v", i, elapsed)
		}
		if elapsed > 70*ms {
			stalled++
		}
	}
	if stalled < 9_000 || stalled > 11_000 {
		t.Errorf("%d of %d were stalled, want a tenth", stalled, len(all))
	}
	if !slices.IsSorted(all) || !slices.Equal(all, arrivals(1)) || slices.Equal(all, arrivals(2)) {
		t.Error("want arrivals in order, the same for one stream and different for another")
	}
}

func TestDatagramChances(t *testing.T) {
	const sent = 50_000
	link := NewLink(Profile{Loss: 0.2, Duplicate: 0.1, Reorder: 0.25}, 0)
	var byCopies [3]float64
	var held float64
	for range sent {
		arrivals, copies := link.Datagram(0)
		byCopies[copies]++
		if arrivals[0] > 0 {
			held++
		}
	}
	for name, c := range map[string][2]float64{"lost": {byCopies[0], 0.2}, "repeated": {byCopies[2], 0.8 * 0.1}, "held": {held, 0.8 * 0.25}} {
		if math.Abs(c[0]/sent-c[1]) > 0.01 {
			t.Errorf("%v were %s, want %v", c[0]/sent, name, c[1])
		}
	}
}

func TestConnTakesTheRoundTripAndDeliversAfterClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		conn, start := Conn(near, Profile{Delay: 150 * ms}, 0), time.Now()
		go func() {
			_, _ = io.CopyN(conn, conn, 4)
			_ = conn.Close()
		}()
		_, _ = far.Write([]byte("ping"))
		if got, err := io.ReadAll(far); string(got) != "ping" || err != nil || time.Since(start) != 150*ms {
			t.Errorf("got %q, %v after %v", got, err, time.Since(start))
		}
	})
}

func TestConnHoldsLittleForAPeerThatNeverReads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, _ := net.Pipe()
		conn := Conn(near, Profile{Delay: 150 * ms}, 0)
		_ = conn.SetWriteDeadline(time.Now().Add(time.Minute))
		if n, err := conn.Write(make([]byte, 4<<20)); n > (maxChunks+2)*chunkBytes || !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("wrote %d bytes, %v", n, err)
		}
		_ = conn.Close()
		time.Sleep(time.Minute) // the bubble fails if a goroutine is left
	})
}

func TestPacketConnRepeatsInBothDirections(t *testing.T) {
	listen := func() net.PacketConn {
		conn, err := net.ListenPacket("udp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close() })
		return conn
	}
	plain, lagged := listen(), PacketConn(listen(), Profile{Delay: 10 * ms, Duplicate: 1, Reorder: 0.5})
	for _, ends := range [][2]net.PacketConn{{plain, lagged}, {lagged, plain}} {
		from, to := ends[0], ends[1]
		for i := range uint16(10) {
			_, _ = from.WriteTo(binary.BigEndian.AppendUint16(nil, i), to.LocalAddr())
		}
		_ = to.SetReadDeadline(time.Now().Add(30 * time.Second))
		var copies [10]int
		for range 20 {
			buffer := make([]byte, 2)
			if _, _, err := to.ReadFrom(buffer); err != nil {
				t.Fatal(err)
			}
			copies[binary.BigEndian.Uint16(buffer)]++
		}
		if slices.Max(copies[:]) != 2 {
			t.Errorf("got %v copies, want two of each", copies)
		}
	}
	_ = lagged.SetDeadline(time.Now().Add(ms))
	if _, _, err := lagged.ReadFrom(make([]byte, 2)); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("past its deadline a read gave %v", err)
	}
}
