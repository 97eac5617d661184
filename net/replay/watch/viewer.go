package watch

import (
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/replicate"
	"github.com/morula-engine/morula/net/internal/spectate"
	"github.com/morula-engine/morula/net/internal/transport/ws"
	"github.com/morula-engine/morula/net/internal/wire"
	"github.com/morula-engine/morula/net/replay"
)

const (
	// maxWork is how long one request may simulate. A longer seek takes several, so it can be given up.
	maxWork = 100 * time.Millisecond
	// maxStates bounds the states in one answer, which so are further apart at high speeds.
	maxStates = 4
	// captureSteps is how many steps a seek lets the scene grow.
	captureSteps = 8
)

// request is a tab's message. It sends the next once this one is answered.
type request struct {
	spectate.Camera
	// ToMs is the time to simulate up to. Without Seek the states on the way are sent, and it never goes back.
	ToMs float64 `json:"toMs"`
	Seek bool    `json:"seek"`
}

// stamp comes before each state.
type stamp struct {
	AtMs float64 `json:"atMs"`
	// Player is the one whose view the state has.
	Player core.PlayerID `json:"player"`
}

// answer ends the messages that a request causes.
type answer struct {
	AtMs       float64 `json:"atMs"`
	DurationMs float64 `json:"durationMs"`
	// Seeking says that the seek must be asked for again, and Checking that DurationMs is still growing.
	Seeking  bool `json:"seeking"`
	Checking bool `json:"checking"`
	// Stopped says that the log goes on after DurationMs, but cannot be watched there.
	Stopped bool `json:"stopped"`
}

// viewer is one tab's simulation, and what the tab knows of it.
type viewer struct {
	recording *Recording
	send      func(ws.Message)
	reader    *replay.Reader
	cursor    *cursor
	rep       *replicate.Replicator

	camera   spectate.Camera
	view     core.View
	baseline wire.Baseline
	// welcomed is false until the first state after a seek.
	welcomed    bool
	shown       core.PlayerID
	stayUntilMs float64
	values      core.Values
	// roster says whether each player is a bot.
	roster map[core.PlayerID]bool
}

func (v *viewer) close() {
	if v.rep != nil {
		v.rep.Close()
	}
}

func (v *viewer) handle(req request) (err error) {
	defer v.recording.catchPanic(&err)
	extent, final := v.recording.currentExtent()
	toMs, deadline := min(max(req.ToMs, 0), extent.DurationMs), time.Now().Add(maxWork)
	if req.Follow != v.camera.Follow {
		v.stayUntilMs = 0
	}
	v.camera = req.Camera
	if req.Seek || !v.welcomed {
		err = v.seek(toMs, deadline)
	} else {
		err = v.play(toMs, deadline)
	}
	if err == nil {
		v.sendJSON("answer", answer{v.cursor.atMs, extent.DurationMs, !v.welcomed, !final, extent.Err != nil})
	}
	return err
}

// seek goes to the first step that ends at or after toMs, if it can by the deadline.
func (v *viewer) seek(toMs float64, deadline time.Time) error {
	toMs = max(toMs, math.SmallestNonzeroFloat64) // A game may show nothing before its first step.
	from := v.recording.keyFrameBefore(toMs)
	if v.cursor == nil || v.cursor.atMs > toMs || v.cursor.atMs < from.atMs {
		if err := v.restart(from); err != nil {
			return err
		}
	}
	v.welcomed = false
	for steps := 1; v.cursor.atMs < toMs; steps++ {
		if err := v.step(); err != nil {
			return err
		}
		if steps%captureSteps == 0 && v.cursor.atMs < toMs {
			v.rep.Capture(int64(v.cursor.atMs))
			v.rep.Broadcast(0, nil)
			if time.Now().After(deadline) {
				return nil
			}
		}
	}
	v.sendState()
	return nil
}

func (v *viewer) restart(from keyFrame) (err error) {
	r := v.recording
	if v.reader == nil {
		if v.reader, err = r.newReader(); err != nil {
			return err
		}
	}
	if err := v.reader.Resume(r.file, from.position); err != nil {
		return err
	}
	if v.cursor, err = r.newCursor(v.reader, from); err != nil {
		return err
	}
	v.close()
	v.rep = replicate.For(v.cursor.world)
	return nil
}

// play sends the states up to toMs or, if the world is there already, the same moment as the camera now sees it.
func (v *viewer) play(toMs float64, deadline time.Time) error {
	c, spec := v.cursor, v.rep.Spec
	gapMs := max(spec.SendMs-spec.StepMs/2, (toMs-c.atMs)/maxStates)
	for {
		for dueMs := min(c.atMs+gapMs, toMs); c.atMs < dueMs; {
			if err := v.step(); err != nil {
				return err
			}
			if time.Now().After(deadline) {
				break
			}
		}
		v.sendState()
		if c.atMs >= toMs || time.Now().After(deadline) {
			return nil
		}
	}
}

func (v *viewer) step() error {
	for {
		if line, err := v.cursor.next(); err != nil || line.Change.Kind == core.ChangeStep {
			return err
		}
	}
}

func (v *viewer) sendState() {
	world, boards := v.cursor.world, &v.rep.Boards
	boards.Standings = world.Game().Standings(boards.Standings[:0])
	boards.Update(boards.Standings, v.rep.Spec)
	player := v.camera.Choose(boards.Standings, v.shown, v.welcomed && v.cursor.atMs < v.stayUntilMs)
	if player.Player != v.shown || !v.welcomed {
		v.shown, v.stayUntilMs = player.Player, v.cursor.atMs+spectate.LeaderStayMs
	}
	if !v.welcomed {
		v.sendWelcome()
	}
	v.sendChanges(boards.Standings)
	for _, m := range world.Scene().Outbox.Messages {
		if m.To == 0 || m.To == v.shown {
			v.sendControl(&control.ServerMessage{Body: &control.ServerMessage_Game{Game: &control.GameMessage{Type: m.Type, Data: string(m.Data)}}})
		}
	}
	v.sendJSON("stamp", stamp{v.cursor.atMs, v.shown})
	v.rep.Capture(int64(v.cursor.atMs))
	v.rep.Broadcast(1, func(_ int, u *replicate.Update) {
		v.camera.Fill(&v.view, world.Game(), player, boards.Standings)
		v.send(ws.Message{Data: u.StateOf(&v.view, &v.baseline)})
		v.send(ws.Message{Data: u.AppendLeaderboard(nil, v.shown)})
		v.send(ws.Message{Data: u.Minimap()})
	})
}

// sendWelcome starts the tab's world afresh.
func (v *viewer) sendWelcome() {
	h, s := v.recording.header, v.rep.Spec
	v.welcomed, v.values, v.roster = true, v.cursor.values, nil
	v.baseline.Reset()
	v.sendControl(&control.ServerMessage{Body: &control.ServerMessage_Welcome{Welcome: &control.Welcome{
		Version: control.Version, Settings: v.settings(), World: &control.World{Spec: &control.Spec{
			StepMs: s.StepMs, SendMs: s.SendMs, InputMs: s.InputMs, BatchMs: s.BatchMs, InputMoves: s.InputMoves,
			Seats: uint32(s.Seats), Slots: uint32(s.Slots), HalfWidth: s.HalfWidth, HalfHeight: s.HalfHeight, Quantum: s.Quantum,
		}},
		Room: &control.RoomInfo{Name: h.Room, Game: h.Game, Mode: h.Mode, Client: "games/" + h.Game + "/game.js"},
	}}})
}

// sendChanges brings the tab's settings and roster up to date. Players have no names: the page makes them from their ids.
func (v *viewer) sendChanges(standings []core.Standing) {
	if !reflect.DeepEqual(v.values, v.cursor.values) {
		v.values = v.cursor.values
		v.sendControl(&control.ServerMessage{Body: &control.ServerMessage_Settings{Settings: v.settings()}})
	}
	changes, roster := new(control.Roster), make(map[core.PlayerID]bool, len(standings))
	for _, row := range standings {
		roster[row.Player] = row.Bot
		if bot, known := v.roster[row.Player]; !known || bot != row.Bot {
			changes.Players = append(changes.Players, &control.Player{Id: uint32(row.Player), Bot: row.Bot})
		}
	}
	for id := range v.roster {
		if _, stays := roster[id]; !stays {
			changes.Left = append(changes.Left, uint32(id))
		}
	}
	if !maps.Equal(roster, v.roster) {
		v.sendControl(&control.ServerMessage{Body: &control.ServerMessage_Roster{Roster: changes}})
	}
	v.roster = roster
}

func (v *viewer) settings() *structpb.Struct {
	settings, _ := structpb.NewStruct(v.values) // Resolved values are texts, switches and numbers.
	return settings
}

func (v *viewer) sendControl(m *control.ServerMessage) {
	if text, err := control.JSON.Marshal(m); err == nil { // It fails only on a game's text that is not UTF-8.
		v.send(ws.Message{Text: true, Data: text})
	}
}

func (v *viewer) sendJSON(key string, value any) {
	text, _ := json.Marshal(map[string]any{key: value}) // The numbers are finite.
	v.send(ws.Message{Text: true, Data: text})
}
