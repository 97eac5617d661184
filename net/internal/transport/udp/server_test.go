package udp

import (
	"bytes"
	"encoding/binary"
	"net"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/transport/lag"
	"github.com/morula-engine/morula/net/internal/wire"
)

// desk is a server with one player, and all that it has sent and passed on.
type desk struct {
	*Server
	peer    *Conn
	now     time.Time
	sent    map[netip.AddrPort][][]byte
	offered int
}

func newDesk() *desk {
	d := &desk{now: time.Now(), sent: map[netip.AddrPort][][]byte{}}
	d.Server = &Server{conns: map[token]*Conn{}, conn: serverSocket{send: func(data []byte, to netip.AddrPort) {
		d.sent[to] = append(d.sent[to], data)
	}}}
	d.peer = d.Register()
	d.peer.Start(func(*wire.Batch, time.Time) { d.offered++ })
	return d
}

func reportOf(secret token, sequence uint32, proof uint64) []byte {
	batch := wire.Batch{First: sequence, Inputs: []core.Input{{X: 1, Action: core.ActionSpawn}}}
	return (&report{token: secret, sequence: sequence, proof: proof, batch: batch.Append(nil)}).append(nil)
}

// prove answers the challenge at an address, in two reports from sequence on.
func (d *desk) prove(at netip.AddrPort, sequence uint32) (proof uint64) {
	d.handle(reportOf(d.peer.token, sequence, 0), at, d.now)
	proof = binary.LittleEndian.Uint64(d.sent[at][len(d.sent[at])-1][replyHeaderBytes:])
	d.handle(reportOf(d.peer.token, sequence+1, proof), at, d.now)
	return proof
}

// stateGoesTo returns where a state is sent, or the zero address for the control connection.
func (d *desk) stateGoesTo() (to netip.AddrPort) {
	clear(d.sent)
	d.peer.Send(nil, d.now, func(*wire.Baseline) []byte { return []byte("a state") })
	for address := range d.sent {
		to = address
	}
	return to
}

func TestBadDatagramChangesNothingAndGetsNoAnswer(t *testing.T) {
	d := newDesk()
	d.stateGoesTo()
	proof := d.prove(address(1), 1)
	good, left, waiting := reportOf(d.peer.token, 3, proof), d.Register(), d.Register()
	left.Start(d.peer.offer)
	left.Close()
	bad := map[string][]byte{
		"empty": {}, "zeros": make([]byte, len(good)), "cut in its header": good[:reportHeaderBytes-1], "cut in its inputs": good[:len(good)-1],
		"too long": slices.Concat(good, make([]byte, MaxDatagramBytes)), "of another version": slices.Concat([]byte{version + 1}, good[1:]),
		"repeated": reportOf(d.peer.token, 2, proof), "late": reportOf(d.peer.token, 1, proof),
		"of one who left": reportOf(left.token, 3, 0), "of one with no seat yet": reportOf(waiting.token, 3, 0),
	}
	for bit := range 8 * len(token{}) {
		wrong := d.peer.token
		wrong[bit/8] ^= 1 << (bit % 8)
		bad["with the token "+string(wrong[:])] = reportOf(wrong, 3, proof)
	}
	for name, data := range bad {
		clear(d.sent)
		if d.handle(data, address(2), d.now) || len(d.sent) > 0 || d.offered != 2 || d.peer.sequence != 2 || d.peer.address != address(1) {
			t.Fatalf("a datagram %q was acted on", name)
		}
	}
	if d.stateGoesTo() != address(1) || !d.handle(good, address(1), d.now) {
		t.Error("the player was disturbed")
	}
}

func TestStatesGoOnlyToAnAddressThatProvedItReceives(t *testing.T) {
	d := newDesk()
	check := func(when string, want netip.AddrPort) {
		t.Helper()
		if got := d.stateGoesTo(); got != want {
			t.Errorf("%s, a state goes to %v, want %v", when, got, want)
		}
	}
	check("at first", netip.AddrPort{})
	d.handle(reportOf(d.peer.token, 1, 0), address(1), d.now)
	if answer := d.sent[address(1)][0]; len(answer) >= reportHeaderBytes {
		t.Errorf("the challenge has %d bytes, which is more than asks for it", len(answer))
	}
	check("before the proof", netip.AddrPort{})
	proof := d.prove(address(1), 2)
	check("after it", address(1))
	d.handle(reportOf(d.peer.token, 4, proof), address(2), d.now)
	d.handle(reportOf(d.peer.token, 5, proof), address(2), d.now)
	check("with another address's proof", netip.AddrPort{})
	d.prove(address(2), 6)
	check("with its own", address(2))
	d.now = d.now.Add(silence)
	check("after silence", netip.AddrPort{})
	d.prove(address(2), 8)
	d.peer.Close()
	check("after the control connection's end", netip.AddrPort{})
}

func TestFloodIsCutToItsRate(t *testing.T) {
	d := newDesk()
	for i := range uint32(10_000) {
		d.handle(reportOf(d.peer.token, i+1, 0), address(1), d.now.Add(time.Duration(i)*100*time.Microsecond))
	}
	if most := reportsBurst + reportsPerSecond; d.offered > most || d.offered < most-2 || len(d.sent[address(1)]) != d.offered {
		t.Errorf("%d were taken and %d answered in a second, want %d", d.offered, len(d.sent[address(1)]), most)
	}
}

func TestSocketOutlivesEmptyAndOversizedDatagrams(t *testing.T) {
	for _, ip := range []net.IP{net.IPv4(127, 0, 0, 1), net.IPv6loopback} {
		t.Run(ip.String(), func(t *testing.T) {
			s, err := Listen(&net.UDPAddr{IP: ip}, lag.Profile{})
			if err != nil && ip.To4() == nil {
				t.Skip("this machine has no IPv6: ", err)
			}
			checkSocket(t, must(s, err))
		})
	}
}

func checkSocket(t *testing.T, s *Server) {
	served := make(chan struct{})
	go func() {
		defer close(served)
		s.Serve(func(float64) {})
	}()
	defer func() { _, _ = s.Close(), <-served }()
	peer := s.Register()
	peer.Start(func(*wire.Batch, time.Time) {})
	conn := must(net.DialUDP("udp", nil, s.conn.LocalAddr().(*net.UDPAddr)))
	defer func() { _ = conn.Close() }()
	for range 200 {
		must(conn.Write(nil))
	}
	must(conn.Write(make([]byte, 9000)))
	answer := make([]byte, MaxDatagramBytes)
	for sequence := range uint32(300) { // a full socket may lose one
		must(conn.Write(reportOf(peer.token, sequence+1, 0)))
		_ = conn.SetReadDeadline(time.Now().Add(100 * time.Millisecond))
		if n, err := conn.Read(answer); err == nil {
			if n != challengeBytes || !bytes.HasPrefix(answer, peer.token[:4]) {
				t.Errorf("the first answer is %x, want the player's challenge", answer[:n])
			}
			return
		}
	}
	t.Error("a valid datagram got no answer")
}

// FuzzServer sends each datagram as it is, and again with a player's token in it.
func FuzzServer(f *testing.F) {
	f.Add(reportOf(token{}, 1, 0))
	f.Add(reportOf(token{}, 1<<31, 1)[:reportHeaderBytes])
	f.Fuzz(func(t *testing.T, data []byte) {
		d := newDesk()
		if d.handle(data, address(1), d.now) || len(d.sent) > 0 || d.offered > 0 {
			t.Fatal("a stranger was heard")
		}
		data = bytes.Clone(data)
		copy(data[min(1, len(data)):], d.peer.token[:])
		d.handle(data, address(1), d.now)
		if answers := slices.Concat(d.sent[address(1)]...); len(answers) > len(data)/2 {
			t.Errorf("%d bytes were answered with %d", len(data), len(answers))
		}
		if d.stateGoesTo(); d.stateGoesTo().IsValid() {
			t.Error("one datagram proved an address")
		}
	})
}
