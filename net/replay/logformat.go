// Package replay writes and verifies input logs, and reads GIF replays.
//
// An input log holds all that decided a world, so that it can be simulated
// again to the same hash. docs/input-logs.md describes the format.
package replay

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"strconv"
	"time"

	"github.com/morula-engine/morula/core"
)

const (
	logFormat  = "morula-input-log"
	logVersion = 2
	// endClosed marks a log that goes to its world's end, and endContinued one that has a next part.
	endClosed    = "closed"
	endContinued = "continued"
)

// Header says which world an input log is of.
type Header struct {
	// Game and Simulation are the definition's Name and Version.
	Game       string
	Simulation int
	Room, Mode string
	// Values are the resolved settings.
	Values  core.Values
	Seed    uint64
	Started time.Time
	// Save is the world at the log's start, from World.Save. It is nil if the world is fresh from its seed.
	Save []byte
}

// headerLine is a log's first line.
type headerLine struct {
	Format     string `json:"format"`
	Version    int    `json:"version"`
	Game       string `json:"game"`
	Simulation int    `json:"simulation"`
	Room       string `json:"room"`
	Mode       string `json:"mode"`
	// Seed is quoted, since many JSON tools would round it.
	Seed    uint64      `json:"seed,string"`
	Started string      `json:"started"`
	Values  core.Values `json:"values"`
	Save    []byte      `json:"save,omitempty"`
}

// logLine is any later line. One of Join, Leave, Regroup, Input, Step, Command, Values, Message, Hash and End says which kind.
type logLine struct {
	Join   core.PlayerID `json:"join"`
	Leave  core.PlayerID `json:"leave"`
	Input  core.PlayerID `json:"input"`
	X      float32       `json:"x"`
	Y      float32       `json:"y"`
	Held   uint8         `json:"held"`
	Action core.Action   `json:"action"`
	Arg    uint16        `json:"arg"`
	Step   float64       `json:"step"`

	Command string        `json:"command"`
	Player  core.PlayerID `json:"player"`
	Value   float64       `json:"value"`
	Values  core.Values   `json:"values"`

	// Regroup is a player who is now in Party.
	Regroup core.PlayerID `json:"regroup"`
	Party   core.Party    `json:"party"`

	// Team and Identity may come with Join.
	Team     core.Team     `json:"team"`
	Identity *identityLine `json:"identity"`
	// Message is a message's type, Player its sender, and Data its JSON text, quoted so that it keeps its exact bytes.
	Message string `json:"message"`
	Data    string `json:"data"`

	Hash string `json:"hash"`
	End  string `json:"end"`
	// Sum, on a hash or end line, is the CRC-32 of all earlier lines without their line ends.
	Sum uint32 `json:"sum"`
}

// identityLine is a core.Identity whose name, guest and account are pseudonyms.
type identityLine struct {
	Name    string            `json:"name,omitempty"`
	Guest   string            `json:"guest,omitempty"`
	Account string            `json:"account,omitempty"`
	Team    string            `json:"team,omitempty"`
	Options map[string]string `json:"options,omitempty"`
	// Data is in base64.
	Data string `json:"data,omitempty"`
}

func (l *identityLine) identity() *core.Identity {
	if l == nil {
		return nil
	}
	data, _ := base64.StdEncoding.DecodeString(l.Data) // The next checksum reports any damage.
	return &core.Identity{Name: l.Name, Guest: l.Guest, Account: l.Account, Team: l.Team, Options: l.Options, Data: data}
}

// pseudonyms is one log's secret key. It is never written, so nobody can test a guess against a pseudonym.
type pseudonyms string

// of gives equal texts the same pseudonym, and leaves an empty one empty.
func (key pseudonyms) of(text string) string {
	if text == "" {
		return ""
	}
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil)[:12])
}

// change returns the line's change, of kind 0 if it has none.
func (l *logLine) change() core.Change {
	switch {
	case l.Join != 0:
		return core.Change{Kind: core.ChangeJoin, Player: l.Join, Team: l.Team, Identity: l.Identity.identity()}
	case l.Regroup != 0:
		return core.Change{Kind: core.ChangeParty, Player: l.Regroup, Party: l.Party}
	case l.Leave != 0:
		return core.Change{Kind: core.ChangeLeave, Player: l.Leave}
	case l.Input != 0:
		return core.Change{Kind: core.ChangeInput, Player: l.Input, Input: core.Input{X: l.X, Y: l.Y, Held: l.Held, Action: l.Action, Arg: l.Arg}}
	case l.Step > 0:
		return core.Change{Kind: core.ChangeStep, DtMs: l.Step}
	case l.Command != "":
		return core.Change{Kind: core.ChangeCommand, Command: &core.Command{Name: l.Command, Player: l.Player, Value: l.Value}}
	case l.Values != nil:
		return core.Change{Kind: core.ChangeSettings, Values: l.Values}
	case l.Message != "":
		return core.Change{Kind: core.ChangeMessage, Player: l.Player, Message: &core.Message{Type: l.Message, Data: []byte(l.Data)}}
	}
	return core.Change{}
}

func appendChange(text []byte, c core.Change, hide pseudonyms) []byte {
	switch c.Kind {
	case core.ChangeJoin:
		text = appendWhole(text, `{"join":`, uint64(c.Player))
		text = appendWhole(text, `,"team":`, uint64(c.Team))
		if who := c.Identity; who != nil {
			text = appendJSON(text, `,"identity":`, identityLine{
				hide.of(who.Name), hide.of(who.Guest), hide.of(who.Account), who.Team, who.Options, base64.StdEncoding.EncodeToString(who.Data),
			})
		}
	case core.ChangeParty:
		text = appendWhole(text, `{"regroup":`, uint64(c.Player))
		text = appendWhole(text, `,"party":`, uint64(c.Party))
	case core.ChangeLeave:
		text = appendWhole(text, `{"leave":`, uint64(c.Player))
	case core.ChangeInput:
		text = appendWhole(text, `{"input":`, uint64(c.Player))
		text = appendFloat32(text, `,"x":`, c.Input.X)
		text = appendFloat32(text, `,"y":`, c.Input.Y)
		text = appendWhole(text, `,"held":`, uint64(c.Input.Held))
		text = appendWhole(text, `,"action":`, uint64(c.Input.Action))
		text = appendWhole(text, `,"arg":`, uint64(c.Input.Arg))
	case core.ChangeStep:
		text = strconv.AppendFloat(append(text, `{"step":`...), c.DtMs, 'g', -1, 64)
	case core.ChangeCommand:
		text = appendJSON(text, `{"command":`, c.Command.Name)
		text = appendWhole(text, `,"player":`, uint64(c.Command.Player))
		text = appendJSON(text, `,"value":`, c.Command.Value)
	case core.ChangeSettings:
		text = appendJSON(text, `{"values":`, c.Values)
	case core.ChangeMessage:
		text = appendJSON(text, `{"message":`, c.Message.Type)
		text = appendWhole(text, `,"player":`, uint64(c.Player))
		text = appendJSON(text, `,"data":`, string(c.Message.Data))
	}
	return append(text, '}')
}

func appendJSON(text []byte, key string, value any) []byte {
	encoded, _ := json.Marshal(value) // A world logs only texts, switches and finite numbers.
	return append(append(text, key...), encoded...)
}

// appendWhole and appendFloat32 leave out a zero.
func appendWhole(text []byte, key string, value uint64) []byte {
	if value == 0 {
		return text
	}
	return strconv.AppendUint(append(text, key...), value, 10)
}

func appendFloat32(text []byte, key string, value float32) []byte {
	if math.Float32bits(value) == 0 {
		return text
	}
	// The shortest form can round the wrong way when it is read as a float64 first. Nine digits cannot.
	return strconv.AppendFloat(append(text, key...), float64(value), 'g', 9, 32)
}

func appendCheckpoint(text []byte, hash uint64, sum uint32) []byte {
	text = strconv.AppendUint(append(text, `{"hash":"`...), hash, 16)
	return append(appendWhole(append(text, '"'), `,"sum":`, uint64(sum)), '}')
}

func appendEnd(text []byte, reason string, sum uint32) []byte {
	return fmt.Appendf(text, `{"end":%q,"sum":%d}`, reason, sum)
}

func addToSum(sum uint32, line []byte) uint32 { return crc32.Update(sum, crc32.IEEETable, line) }
