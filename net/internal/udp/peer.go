package udp

import (
	"math/rand/v2"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/net/internal/wire"
)

// Peer is the server's side of one player.
type Peer struct {
	server *Server
	token  token

	mu        sync.Mutex
	offer     func(*wire.Batch, time.Time)
	reports   *rate.Limiter
	sequence  uint32 // of the newest report
	address   netip.AddrPort
	challenge uint64    // what the client must repeat to show that it receives at address
	provedAt  time.Time // zero if the newest report lacked the proof
	askedAt   time.Time // of the last keep-alive
	acked     uint32

	// The rest belongs to the room.
	baselines    [maxAge + 1]wire.Baseline // what the client knows after each state, by number
	number, base uint32                    // of the last state, and of the newest that the client is sure to get
	started      bool                      // whether this world has had a state
	cutter       cutter
	sender       directSender
}

// Token returns the secret to tell the client.
func (p *Peer) Token() []byte { return p.token[:] }

// Start says where the player's inputs go. Until then its datagrams are ignored.
// The batch is good until offer returns.
func (p *Peer) Start(offer func(batch *wire.Batch, arrived time.Time)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.offer = offer
}

// Close voids the token and stops the datagrams.
func (p *Peer) Close() {
	p.server.mu.Lock()
	delete(p.server.peers, p.token)
	p.server.mu.Unlock()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.offer, p.provedAt = nil, time.Time{}
}

// hear takes in a report. It returns where its inputs go, unless it is to be
// dropped, and a challenge if one is due.
func (p *Peer) hear(r *report, from netip.AddrPort, now time.Time) (offer func(*wire.Batch, time.Time), challenge uint64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	// A late report has nothing that a newer one lacked, and may come from an old address.
	if p.offer == nil || !after(r.sequence, p.sequence) || !p.reports.AllowN(now, 1) {
		return nil, 0
	}
	p.sequence, p.acked = r.sequence, r.state
	if from != p.address {
		p.address, p.challenge = from, rand.Uint64()|1 // ChaCha8 with a secret seed
	}
	if r.proof != p.challenge {
		p.provedAt = time.Time{}
		return p.offer, p.challenge
	}
	if p.provedAt = now; now.Sub(p.askedAt) < keepAliveEvery {
		return p.offer, 0
	}
	p.askedAt = now
	return p.offer, p.challenge
}

// NewWorld makes the next state start from nothing, and take the control
// connection, where it follows the news of the world.
func (p *Peer) NewWorld() { p.started = false }

// Send encodes the next state, and sends it in datagrams if it can. Otherwise it
// appends to dst a message that the control connection must deliver.
func (p *Peer) Send(dst []byte, now time.Time, encode func(*wire.Baseline) []byte) (reliable []byte, datagramBytes int) {
	p.mu.Lock()
	address, reachable, acked := p.address, now.Sub(p.provedAt) < silence, p.acked
	p.mu.Unlock()
	if after(acked, p.base) && !after(acked, p.number) {
		p.base = acked
	}
	p.number++
	baseline, age := &p.baselines[p.number%(maxAge+1)], uint8(0)
	if p.started {
		age = uint8(p.number - p.base)
		baseline.CopyFrom(&p.baselines[p.base%(maxAge+1)])
	} else {
		baseline.Reset()
	}
	state := encode(baseline)

	if !p.started || !reachable || age == maxAge || len(state) > maxStateBytes {
		p.started, p.base = true, p.number
		return appendNumbered(dst, p.number, age, state), 0
	}
	p.cutter.cut(p.token.tag(), p.number, age, state, func(datagram []byte) {
		p.server.write(&p.sender, datagram, address)
		datagramBytes += len(datagram)
	})
	return dst, datagramBytes
}
