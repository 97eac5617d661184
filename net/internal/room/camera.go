package room

import (
	"slices"
	"time"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/pace"
	"github.com/morula-engine/morula/net/internal/replicate"
	"github.com/morula-engine/morula/net/internal/spectate"
	"github.com/morula-engine/morula/net/internal/wire"
)

// roamSpeed is how many of its view's half widths a roaming camera covers in a second.
const roamSpeed = 1.2

// camera shows the world to a spectator, or to a player who roams between lives. It never changes the world.
type camera struct {
	spectate.Camera
	view core.View
	// shown is whom it follows, and stayUntil when it may go to a new leader.
	shown     core.PlayerID
	stayUntil time.Duration

	roaming      bool
	leanX, leanY float32
	// free is the view of a roaming camera. It is empty until the first send.
	free asm.Box
}

// watchWorld gives a spectator a camera, if there is a world.
func (r *Room) watchWorld(m *member) {
	if r.run != nil {
		r.addCamera(m)
		m.attach(m.session, pace.New(r.run.Spec, toMs(r.shared.now())))
	}
}

func (r *Room) addCamera(m *member) {
	m.camera = &camera{view: core.View{Own: make([]byte, 0, core.MaxOwnBytes)}}
	r.run.watchers = append(r.run.watchers, m)
}

func (r *Room) dropCamera(m *member) {
	if m.camera != nil {
		m.camera, r.run.watchers = nil, slices.DeleteFunc(r.run.watchers, func(other *member) bool { return other == m })
	}
}

// resetCamera is for a new connection, which knows neither that it roams nor whom it follows.
func (r *Room) resetCamera(m *member) {
	if !m.spectator {
		r.dropCamera(m)
	} else if m.camera != nil {
		m.camera.roaming, m.camera.shown = false, 0
	}
}

// steerCamera reports whether an input was for the camera, and not for the world.
func (r *Room) steerCamera(m *member, in core.Input) bool {
	if m.camera == nil {
		r.addCamera(m)
	}
	switch c := m.camera; {
	case in.Action == core.ActionRoam:
		c.roaming, c.free, c.leanX, c.leanY = true, asm.Box{}, 0, 0
	case in.Action == core.ActionSpectate && m.spectator:
		c.roaming, c.Follow, c.stayUntil = false, core.PlayerID(in.Arg), 0
	case !m.spectator && (in.Action == core.ActionSpectate || in.Action == core.ActionSpawn):
		r.dropCamera(m)
		return false
	case in.X == in.X && in.Y == in.Y:
		c.leanX, c.leanY = core.Clamp(in.X, -1, 1), core.Clamp(in.Y, -1, 1)
	}
	return true
}

// aimCameras comes before each send.
func (r *Room) aimCameras(now time.Duration) {
	w := r.run
	if len(w.watchers) == 0 {
		return
	}
	game, standings := w.World.Game(), w.readStandings()
	for _, row := range standings {
		if m := w.member(row.Player); m != nil && row.Alive { // A player who is alive sees only what the game shows them.
			r.dropCamera(m)
		}
	}
	for _, m := range w.watchers {
		c := m.camera
		if m.spectator {
			followed := c.Choose(standings, c.shown, now < c.stayUntil)
			if followed.Player != c.shown && !m.away() {
				c.shown, c.stayUntil = followed.Player, now+spectate.LeaderStayMs*time.Millisecond
				m.introduce(c.shown)
				m.send(&control.ServerMessage{Body: &control.ServerMessage_Watching{Watching: &control.Watching{Player: uint32(c.shown)}}})
			}
			c.Fill(&c.view, game, followed, standings)
		} else {
			c.view.Own = c.view.Own[:0]
			game.View(m.player, &c.view)
		}
		if c.roaming {
			c.roam(&w.Spec)
		}
	}
}

func (c *camera) roam(spec *core.Spec) {
	if c.free == (asm.Box{}) {
		c.free = c.view.Box
	}
	box := c.free
	halfWidth, halfHeight := (box.MaxX-box.MinX)/2, (box.MaxY-box.MinY)/2
	stride := halfWidth * roamSpeed * float32(spec.SendMs/1000)
	x := core.Clamp(box.MinX+halfWidth+c.leanX*stride, -spec.HalfWidth, spec.HalfWidth)
	y := core.Clamp(box.MinY+halfHeight+c.leanY*stride, -spec.HalfHeight, spec.HalfHeight)
	c.free = asm.BoxAround(x, y, halfWidth, halfHeight)
	c.view.Box = c.free
}

// personalize sets what is special about a member's view and minimap. It runs on any of the room's threads.
func (r *Room) personalize(m *member, u *replicate.Update) {
	if u.Camera = nil; m.camera != nil {
		u.Camera = &m.camera.view
	}
	if !u.MinimapDue {
		return
	}
	if u.Party, u.Scope = nil, r.rules.minimap; m.party != nil {
		u.Party = m.party.players
	}
	if m.spectator && r.Private {
		u.Scope = wire.ScopeAll
	}
}
