package cells_test

import (
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
	"github.com/morula-engine/morula/net/replay"
)

// lastJoin is rules that keep the name of the last person to join.
type lastJoin struct{ name string }

func (*lastJoin) Step(*cells.World)                             {}
func (*lastJoin) Hash(*core.Hash)                               {}
func (r *lastJoin) Fields(c *core.Codec)                        { c.String(&r.name, 100) }
func (r *lastJoin) Identify(_ core.PlayerID, who core.Identity) { r.name = who.Name }

type anonymizing struct{ *lastJoin }

func (r anonymizing) Anonymize(pseudonym func(string) string) { r.name = pseudonym(r.name) }

type receiving struct{ anonymizing }

func (receiving) Receive(core.PlayerID, core.Message) {}

func TestAVariantAnonymizesItsSavesOnlyIfItsRulesDo(t *testing.T) {
	kept := new(lastJoin)
	for _, c := range []struct {
		rules                cells.Rules
		anonymizes, receives bool
	}{{kept, false, false}, {anonymizing{kept}, true, false}, {receiving{anonymizing{kept}}, true, true}} {
		def := cells.Variant{Name: "test", New: func(core.Config) cells.Rules { return c.rules }}.Definition()
		values, err := def.Resolve("default")
		if err != nil {
			t.Fatal(err)
		}
		world := core.NewWorld(def, values, 1, nil)
		world.JoinAs(core.Identity{Name: "Ann"})
		restored, err := core.LoadWorld(def, values, world.Save(nil), nil)
		if err != nil {
			t.Fatal(err)
		}
		game, anonymizes := restored.Game().(replay.Anonymizer)
		if _, receives := restored.Game().(core.Receiver); anonymizes != c.anonymizes || receives != c.receives {
			t.Fatalf("the game of %T has Anonymize: %v, and Receive: %v", c.rules, anonymizes, receives)
		}
		if anonymizes {
			if game.Anonymize(func(name string) string { return "not " + name }); kept.name != "not Ann" {
				t.Errorf("%T kept the name %q", c.rules, kept.name)
			}
		}
	}
}
