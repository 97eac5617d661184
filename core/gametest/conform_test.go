package gametest

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/kit"
)

// bank has no bots and no entities, and uses identities, messages, saves and commands. It may have one flaw.
type bank struct {
	*kit.Seats[struct{}]
	scene *core.Scene
	flaw  string
	text  []byte
	total int
	codec core.Codec
	// newest is the guest who joined last.
	newest string
}

var steps int // Only a flawed bank uses it.

func bankSpec(core.Values) core.Spec {
	return core.Spec{StepMs: 20, SendMs: 20, InputMs: 20, BatchMs: 20, Seats: 4, Slots: 1, HalfWidth: 9, HalfHeight: 9, Quantum: 1}
}

func bankCase(flaw string) Case {
	newBank := func(c core.Config) (*bank, core.Game) {
		b := &bank{Seats: kit.NewSeats[struct{}](4, 0, c.Seed), scene: c.Scene, flaw: flaw}
		if flaw == "no Anonymize" {
			return b, b
		}
		return b, discreetBank{b}
	}
	client := fstest.MapFS{"game.js": {}}
	if flaw == "client" {
		client = fstest.MapFS{"client/game.js": {}}
	}
	return Case{
		Definition: core.Definition{
			Name: "bank", Spec: bankSpec, Commands: []core.CommandDef{{Name: "pay", TakesPlayer: true, Amount: "coins"}, {Name: "total"}},
			Client: client,
			New: func(c core.Config) core.Game {
				_, game := newBank(c)
				return game
			},
			Load: func(c core.Config, data []byte) (core.Game, error) {
				b, game := newBank(c)
				return game, b.codec.Load(data, 1, b.fields)
			},
		},
		Message: func(*core.Rand) core.Message { return core.Message{Type: "deposit", Data: []byte("5")} },
	}
}

func (b *bank) Spec() core.Spec {
	spec := bankSpec(nil)
	if b.flaw == "spec" {
		spec.Slots++
	}
	return spec
}

func (b *bank) Identify(id core.PlayerID, who core.Identity) {
	coins, _ := strconv.Atoi(string(who.Data))
	b.Get(id).Score, b.newest = float32(coins), who.Guest
	if b.total += coins; b.flaw == "name" {
		b.total += len(who.Name)
	}
}

func (b *bank) Leave(id core.PlayerID) {
	b.scene.Save(id, strconv.AppendInt(nil, int64(b.Get(id).Score), 10))
	b.Free(b.Get(id), b.scene)
}

func (b *bank) Receive(id core.PlayerID, m core.Message) {
	if string(m.Data) == "5" {
		b.Get(id).Score += 5
	}
}

func (b *bank) Command(c core.Command) (string, error) {
	if c.Value < 0 || c.Value > 500 {
		if b.flaw == "command" {
			b.total++
		}
		return "", fmt.Errorf("%v is too much", c.Value)
	}
	if c.Name == "pay" {
		b.Get(c.Player).Score += float32(c.Value)
	}
	return strconv.Itoa(b.total), nil
}

func (b *bank) Step(float64) {
	b.text = strconv.AppendInt(b.text[:0], int64(b.total), 10)
	switch b.flaw {
	case "global":
		steps++
		b.total = steps
	case "allocation":
		b.text = []byte(fmt.Sprint(b.total + 1000))
	case "message":
		b.text = append(b.text, '{')
	}
	b.scene.Broadcast("total", b.text)
}

func (b *bank) Input(core.PlayerID, core.Input)       {}
func (b *bank) Show()                                 {}
func (b *bank) View(_ core.PlayerID, view *core.View) { view.Box = asm.BoxAround(0, 0, 9, 9) }

func (b *bank) Hash() uint64 {
	h := core.Hash(b.total)
	b.AddToHash(&h)
	return uint64(h)
}

func (b *bank) fields(c *core.Codec) {
	c.Int(&b.total, 0, math.MaxInt32)
	c.String(&b.newest, 64)
	b.Fields(c, func(*kit.Seat[struct{}]) {})
}

func (b *bank) Save(dst []byte) []byte { return b.codec.Save(dst, 1, b.fields) }

type discreetBank struct{ *bank }

func (b discreetBank) Anonymize(pseudonym func(string) string) {
	if b.flaw != "kept guest" {
		b.newest = pseudonym(b.newest)
	}
	if b.flaw == "anonymized hash" {
		b.total++
	}
}

func TestBank(t *testing.T) { Conform(t, bankCase(os.Getenv("BANK_FLAW"))) }

func TestConformFindsEachFlaw(t *testing.T) {
	if testing.Short() {
		t.Skip("an emulator cannot start this program again")
	}
	for flaw, want := range map[string]string{
		"spec": "Definition.Spec gives", "name": "the replay's hash", "command": "the replay's hash",
		"global": "a second run", "allocation": "allocations in", "message": "is not JSON",
		"client": "game.js at its root", "no Anonymize": "needs the method Anonymize",
		"kept guest": "Anonymize left", "anonymized hash": "Anonymize changed the hash",
	} {
		if raceDetector && flaw == "allocation" {
			continue
		}
		test := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestBank$")
		test.Env = append(os.Environ(), "BANK_FLAW="+flaw)
		if out, err := test.CombinedOutput(); err == nil || !strings.Contains(string(out), want) {
			t.Errorf("the flaw %q gave %v, want %q:\n%s", flaw, err, want, out)
		}
	}
}
