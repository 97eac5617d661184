package room

import (
	"time"

	"github.com/morula-engine/morula/net/control"
)

// noLobby is the part of a driver that rooms without matches share.
type noLobby struct{ room *Room }

func (noLobby) admit(*member) *control.Problem { return nil }
func (noLobby) prepare()                       {}
func (noLobby) restarted()                     {}
func (noLobby) welcomed(*member)               {}
func (noLobby) membersChanged()                {}
func (noLobby) lobby() *control.Lobby          { return nil }

func (noLobby) save() SavedLobby   { return SavedLobby{} }
func (noLobby) restore(SavedLobby) {}

func (noLobby) request(*member, *control.ClientMessage) *control.Problem {
	return notAllowed("this room has no matches")
}

func notAllowed(why string) *control.Problem {
	return control.Problemf(control.Reason_REASON_NOT_ALLOWED, "%s", why)
}

// openWorld drives a room that has a world for as long as anyone is in it.
type openWorld struct{ noLobby }

func (d openWorld) prepare() {
	if d.room.run == nil {
		d.room.startWorld()
	}
}

func (d openWorld) admit(m *member) *control.Problem {
	if !d.room.addPlayer(m) {
		return d.room.full()
	}
	return nil
}

func (d openWorld) update() {
	if r := d.room; len(r.members) == 0 {
		r.stopWorld()
	} else if r.run == nil {
		r.startWorld()
	}
}

// hostedWorld drives a private open world, whose people see each other's sides and their host.
type hostedWorld struct {
	openWorld
	changed bool
}

func (d *hostedWorld) welcomed(*member)      { d.changed = true }
func (d *hostedWorld) membersChanged()       { d.changed = true }
func (d *hostedWorld) lobby() *control.Lobby { return d.room.describeLobby() }

func (d *hostedWorld) update() {
	d.openWorld.update()
	if d.room.applyProfiles(); d.changed {
		d.changed = false
		d.room.broadcast(&control.ServerMessage{Body: &control.ServerMessage_Lobby{Lobby: d.lobby()}})
	}
}

// waitingRoom drives the room that has no game, and shows the list of the others.
type waitingRoom struct {
	noLobby
	sent   *Message
	sentAt time.Duration
}

func (d *waitingRoom) welcomed(m *member) { m.sendMessage(d.room.Directory()) }

func (d *waitingRoom) update() {
	r, now := d.room, d.room.shared.now()
	r.applyProfiles()
	if len(r.members) == 0 || now-d.sentAt < directoryEvery {
		return
	}
	if latest := r.Directory(); latest != d.sent {
		d.sent, d.sentAt = latest, now
		r.broadcastMessage(latest)
	}
}
