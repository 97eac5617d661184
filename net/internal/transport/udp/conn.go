package udp

import (
	"math/rand/v2"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/morula-engine/morula/net/internal/wire"
)

// Conn is the server's side of one player.
type Conn struct {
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
	acks      acks

	// The rest belongs to the room.
	baselines [maxAge + 1]*wire.Baseline // what the client knows after each state from the sure one on, by number
	spare     []*wire.Baseline
	number    uint32 // of the last state
	bases     bases
	started   bool // whether this world has had a state
	cutter    cutter
	sender    directSender
}

// Token returns the secret to tell the client.
func (p *Conn) Token() []byte { return p.token[:] }

// Start says where the player's inputs go. Until then its datagrams are ignored.
// The batch is good until offer returns.
func (p *Conn) Start(offer func(batch *wire.Batch, arrived time.Time)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.offer = offer
}

// Close voids the token and stops the datagrams.
func (p *Conn) Close() {
	p.server.mu.Lock()
	delete(p.server.conns, p.token)
	p.server.mu.Unlock()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.offer, p.provedAt = nil, time.Time{}
}

// hear takes in a report. It returns where its inputs go, unless it is to be
// dropped, and a challenge if one is due.
func (p *Conn) hear(r *report, from netip.AddrPort, now time.Time) (offer func(*wire.Batch, time.Time), challenge uint64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	// A late report has nothing that a newer one lacked, and may come from an old address.
	if p.offer == nil || !after(r.sequence, p.sequence) || !p.reports.AllowN(now, 1) {
		return nil, 0
	}
	p.sequence = r.sequence
	p.acks.add(r.state)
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
func (p *Conn) NewWorld() { p.started = false }

// Send encodes the next state, and sends it in datagrams if it can. Otherwise it
// appends to dst a message that the control connection must deliver.
func (p *Conn) Send(dst []byte, now time.Time, encode func(*wire.Baseline) []byte) (reliable []byte, datagramBytes int) {
	p.mu.Lock()
	if after(p.acks.newest, p.number) { // The client has made it up.
		p.acks = acks{newest: p.bases.sure}
	}
	address, reachable, heard := p.address, now.Sub(p.provedAt) < silence, p.acks
	p.mu.Unlock()
	if after(heard.newest, p.bases.sure) {
		p.advance(heard.newest)
	}
	p.number++
	if len(p.spare) == 0 {
		p.spare = append(p.spare, &wire.Baseline{Lossy: true})
	}
	baseline, age := p.spare[len(p.spare)-1], uint8(0)
	if p.spare = p.spare[:len(p.spare)-1]; p.started {
		base := p.bases.choose(p.number, heard)
		age = uint8(p.number - base)
		baseline.CopyFrom(p.baselines[base%(maxAge+1)])
	} else {
		baseline.Reset()
	}
	p.baselines[p.number%(maxAge+1)] = baseline
	state := encode(baseline)

	if !p.started || !reachable || p.number-p.bases.sure == maxAge || len(state) > maxStateBytes {
		if p.started && after(p.bases.newest, p.bases.sure) {
			// This state must be applied, and the client may have either base but not the other.
			baseline.Reset()
			age, state = 0, encode(baseline)
		}
		p.started, p.bases.newest, p.bases.judged = true, p.number, p.number
		p.advance(p.number)
		return appendNumbered(dst, p.number, age, state), 0
	}
	p.cutter.cut(p.token.tag(), p.number, age, state, func(datagram []byte) {
		p.server.write(&p.sender, datagram, address)
		datagramBytes += len(datagram)
	})
	return dst, datagramBytes
}

// advance moves the sure state forward, and frees the baselines before it. So only a round trip's worth take memory.
func (p *Conn) advance(base uint32) {
	for ; p.bases.sure != base; p.bases.sure++ {
		if held := &p.baselines[p.bases.sure%(maxAge+1)]; *held != nil {
			(*held).Reset() // A spare one must not keep a past world in memory.
			p.spare, *held = append(p.spare, *held), nil
		}
	}
}
