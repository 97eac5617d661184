package guard

import (
	"net/netip"
	"testing"

	"github.com/morula-engine/morula/net/control"
)

func TestTheServerIsFullAtMaxPlayersButNotToAResume(t *testing.T) {
	gate, ann := NewGate(Limits{Sockets: 100, MaxPlayers: 1, Players: 2, JoinsPerMinute: 1}, func(string) {}), ParseAddress("192.0.2.1")
	release, _ := gate.TakePlayer(netip.IPv6Loopback(), false)
	if _, problem := gate.TakePlayer(ann, false); problem.GetReason() != control.Reason_REASON_FULL || len(gate.players.held) != 0 {
		t.Errorf("a second player got %v, and holds %v", problem, gate.players.held)
	}
	releaseResumed, problem := gate.TakePlayer(ann, true)
	if problem != nil {
		t.Fatalf("a resume: %v", problem)
	}
	release()
	release()
	releaseResumed()
	if _, problem := gate.TakePlayer(ann, false); problem != nil || gate.seated != 1 {
		t.Errorf("after all left: %v, with %d seated", problem, gate.seated)
	}
}

func TestPlayersAndTheirLogsLeaveSpareDescriptors(t *testing.T) {
	const descriptors, spare = 896, 56
	gate := NewGate(Limits{Sockets: descriptors, Players: -1, JoinsPerMinute: -1}, func(string) {})
	gate.limits.Sockets, gate.descriptors = descriptors, descriptors
	var release func()
	for range descriptors {
		if _, problem := gate.TakePlayer(netip.IPv6Loopback(), false); problem != nil {
			break
		}
		var ok bool
		if release, ok = gate.ReserveFile(); !ok {
			t.Fatalf("player %d was seated, and their room has no log", gate.seated)
		}
	}
	if gate.seated != (descriptors-spare)/2 {
		t.Errorf("%d players were seated", gate.seated)
	}
	for range descriptors {
		gate.ReserveFile()
	}
	if free := descriptors - gate.seated - gate.files; free != spare/2 {
		t.Errorf("logs left %d descriptors free", free)
	}
	release()
	if _, ok := gate.ReserveFile(); !ok {
		t.Error("a closed log's descriptor is still counted")
	}
}

func TestASocketWithoutItsSeatMakesWayForAFile(t *testing.T) {
	p := openPort(t, Limits{Sockets: 4, Players: -1, JoinsPerMinute: -1})
	p.gate.mu.Lock()
	p.gate.descriptors = 4
	p.gate.mu.Unlock()
	var sockets []*Socket
	for range 4 {
		p.dial()
		sockets = append(sockets, <-p.accepted)
		sockets[len(sockets)-1].Keep()
	}
	sockets[2].Release()
	if _, ok := p.gate.ReserveFile(); !ok || p.gate.Open() != 3 || !sockets[2].closed {
		t.Errorf("the file is reserved: %v, beside %d sockets", ok, p.gate.Open())
	}
}
