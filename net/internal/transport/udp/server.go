package udp

import (
	"crypto/rand"
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/net/internal/transport/lag"
	"github.com/morula-engine/morula/net/internal/wire"
)

const (
	// socketBufferBytes is asked of the kernel, since one socket serves every player.
	socketBufferBytes = 4 << 20
	// A player's datagrams beyond this rate are dropped.
	reportsPerSecond, reportsBurst = 250, 250
)

// Server is the one socket of all who play over UDP.
type Server struct {
	conn net.PacketConn

	mu    sync.Mutex
	conns map[token]*Conn

	// These belong to Serve.
	batch  wire.Batch
	reply  []byte
	sender directSender
}

// Listen opens the socket, behind a simulated network unless the profile is zero.
func Listen(address *net.UDPAddr, network lag.Profile) (*Server, error) {
	conn, err := net.ListenUDP("udp", address)
	if err != nil {
		return nil, err
	}
	return NewServer(conn, network), nil
}

// NewServer is Listen for a socket that is open already.
func NewServer(conn net.PacketConn, network lag.Profile) *Server {
	if socket, ok := conn.(*net.UDPConn); ok { // The defaults still work, for fewer players.
		_, _ = socket.SetReadBuffer(socketBufferBytes), socket.SetWriteBuffer(socketBufferBytes)
	}
	return &Server{conn: lag.PacketConn(conn, network), conns: map[token]*Conn{}}
}

// Port returns the socket's port.
func (s *Server) Port() int { return s.conn.LocalAddr().(*net.UDPAddr).Port }

// Close ends Serve.
func (s *Server) Close() error { return s.conn.Close() }

// Serve reads datagrams until Close, and tells count the size of each that is a
// player's. No other error ends it, since some systems report an oversized
// datagram, or an unreachable client, as a failed read.
func (s *Server) Serve(count func(bytes float64)) {
	buffer := make([]byte, MaxDatagramBytes+1)
	for {
		n, from, err := s.read(buffer)
		if err == nil && s.handle(buffer[:n], from, time.Now()) {
			count(float64(n))
		} else if errors.Is(err, net.ErrClosed) {
			return
		}
	}
}

func (s *Server) handle(data []byte, from netip.AddrPort, now time.Time) (taken bool) {
	r, ok := parseReport(data)
	if !ok {
		return false
	}
	s.mu.Lock()
	p := s.conns[r.token]
	s.mu.Unlock()
	if p == nil || len(r.batch) > 0 && s.batch.Decode(r.batch) != nil {
		return false
	}
	offer, challenge := p.hear(&r, from, now)
	if challenge != 0 {
		// It is smaller than what asked for it, so a forged address gains an attacker nothing.
		s.reply = appendChallenge(s.reply[:0], p.token.tag(), challenge)
		s.write(&s.sender, s.reply, from)
	}
	if offer != nil && len(r.batch) > 0 {
		offer(&s.batch, now)
	}
	return offer != nil
}

// read and write avoid net.Addr where they can, because it allocates.
func (s *Server) read(into []byte) (int, netip.AddrPort, error) {
	if plain, ok := s.conn.(*net.UDPConn); ok {
		return plain.ReadFromUDPAddrPort(into)
	}
	n, from, err := s.conn.ReadFrom(into)
	address, _ := from.(*net.UDPAddr)
	return n, address.AddrPort(), err
}

// write treats a failure as one more way for a datagram to be lost.
func (s *Server) write(sender *directSender, data []byte, to netip.AddrPort) {
	if plain, ok := s.conn.(*net.UDPConn); !ok {
		_, _ = s.conn.WriteTo(data, net.UDPAddrFromAddrPort(to))
	} else if !sender.send(plain, data, to) {
		_, _ = plain.WriteToUDPAddrPort(data, to)
	}
}

// Register makes a token for a new player. Close the peer with its control connection.
func (s *Server) Register() *Conn {
	p := &Conn{server: s, reports: rate.NewLimiter(reportsPerSecond, reportsBurst)}
	_, _ = rand.Read(p.token[:]) // it never fails
	s.mu.Lock()
	defer s.mu.Unlock()
	s.conns[p.token] = p
	return p
}
