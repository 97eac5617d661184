package bench

import (
	"cmp"
	"context"
	"errors"
	"net"
	"slices"
	"sync"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
)

const (
	// loadCatchUpMs is the most input that a player sends after a stall, as in the browser.
	loadCatchUpMs = 300
	// loadChoreMs is the time between looks at the lobby, and at whether to respawn.
	loadChoreMs = 500
)

// loadPlayer plays any game without looking, and respawns.
type loadPlayer struct {
	run    *loadRun
	client *client.Client

	// The receiving goroutine tells the sending one what it needs here.
	mu          sync.Mutex
	spec        core.Spec // zero while there is no world to play in
	lobby       client.Lobby
	dead        bool
	lookedMs    float64 // when dead was last worked out
	lastStateMs float64 // 0 before a world's first state
	outageMs    float64 // the time of the last state before a lost connection, until the next one

	// These belong to the sending goroutine.
	driver
	inputs                    []core.Input
	inputMs, batchMs, choreMs float64 // when each is next due
}

func newLoadPlayer(run *loadRun, c *client.Client, number int) *loadPlayer {
	p := &loadPlayer{run: run, client: c, driver: newDriver(run.Script, number)}
	p.noteRoom()
	return p
}

func (p *loadPlayer) receive() {
	err := p.client.Receive(context.Background(), func(update client.Update) bool {
		p.run.meter.addBytes(update.Bytes)
		switch update.Kind {
		case client.UpdateState:
			p.noteState()
		case client.UpdateDisconnected:
			p.noteOutage()
		case client.UpdateResumed:
			p.run.meter.resumes.Add(1)
		case client.UpdateWorld, client.UpdateLobby:
			p.noteRoom()
		}
		return true
	})
	if !errors.Is(err, net.ErrClosed) {
		p.run.dropped.add(err)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.spec, p.lobby, p.lastStateMs = core.Spec{}, client.Lobby{}, 0
	p.outageMs = 0 // The player counts as dropped instead.
}

func (p *loadPlayer) noteOutage() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.outageMs = cmp.Or(p.outageMs, p.lastStateMs)
}

func (p *loadPlayer) noteRoom() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.spec, p.lobby, p.lastStateMs = core.Spec{}, p.client.Lobby(), 0
	if world := p.client.World(); world != nil && (p.lobby.Phase == client.PhaseOpen || p.lobby.Phase == client.PhaseInGame) {
		p.spec = world.Spec
	} else {
		p.outageMs = 0 // No state is due in a lobby.
	}
}

func (p *loadPlayer) noteState() {
	nowMs, world := p.run.clockMs(), p.client.World()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.run.meter.addUpdate()
	if lastMs := cmp.Or(p.outageMs, p.lastStateMs); lastMs > 0 {
		p.run.meter.addGap(nowMs-lastMs, world.Spec.SendMs)
	}
	if p.lastStateMs == 0 || nowMs-p.lookedMs >= loadChoreMs {
		p.dead, p.lookedMs = !hasBody(world), nowMs
	}
	p.lastStateMs, p.outageMs = nowMs, 0
}

// hasBody relies on a player's own body being a game's first kind of entity.
// In a game where it is not, the player asks to spawn more often than it needs to.
func hasBody(world *client.World) bool {
	for e := range world.Moving() {
		if e.Owner == world.Self && e.Kind == 0 {
			return true
		}
	}
	return false
}

// noteSilence counts the wait for an update that never came, so that a server that stops looks late.
func (p *loadPlayer) noteSilence(nowMs float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	lastMs := cmp.Or(p.outageMs, p.lastStateMs)
	if gapMs := nowMs - lastMs; lastMs > 0 && p.spec.SendMs > 0 && isLate(gapMs, p.spec.SendMs) {
		p.run.meter.addGap(gapMs, p.spec.SendMs)
	}
}

// pulse sends whatever is due. A failure to send shows in receive.
func (p *loadPlayer) pulse(nowMs float64, allJoined bool) {
	if nowMs < p.batchMs {
		return
	}
	p.mu.Lock()
	spec, lobby, dead := p.spec, p.lobby, p.dead
	p.dead = false
	p.mu.Unlock()

	if allJoined && nowMs >= p.choreMs {
		p.choreMs = nowMs + loadChoreMs
		p.readyUp(lobby)
	}
	if spec.InputMs <= 0 || p.run.Spectate {
		p.inputMs = 0
		return
	}
	if p.inputMs == 0 {
		// Real players are not in step with each other.
		p.inputMs, p.batchMs = nowMs, nowMs-float64(p.random.Between(0, float32(spec.BatchMs)))
	}
	p.inputs, p.inputMs = p.inputs[:0], max(p.inputMs, nowMs-loadCatchUpMs)
	for ; p.inputMs <= nowMs; p.inputMs += spec.InputMs {
		p.inputs = append(p.inputs, p.next(spec))
	}
	if dead && lobby.Phase == client.PhaseOpen && len(p.inputs) > 0 {
		p.inputs[0].Action, p.inputs[0].Arg = core.ActionSpawn, 0
	}
	_ = p.client.Send(p.inputs...)
	for p.batchMs <= nowMs {
		p.batchMs += max(spec.BatchMs, spec.InputMs)
	}
}

func (p *loadPlayer) readyUp(lobby client.Lobby) {
	me := slices.IndexFunc(lobby.Members, func(m client.Member) bool { return m.ID == p.client.Member() })
	switch {
	case me < 0 || lobby.Phase == client.PhaseInGame:
	case !lobby.Members[me].Ready:
		_ = p.client.SetReady(true)
	case lobby.HostStarts && lobby.Host == p.client.Member() && lobby.Phase != client.PhaseWaitingForPlayers:
		_ = p.client.StartMatch()
	}
}
