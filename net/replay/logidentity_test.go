package replay

import (
	"fmt"
	"strings"
	"testing"

	"github.com/morula-engine/morula/core"
)

// club is a tally whose hash also covers all that a world may depend on in an identity or a message.
type club struct {
	tally
	seen map[string]int
}

func (g *club) addText(text string) {
	for _, b := range []byte(text) {
		g.hash.Add(uint64(b))
	}
}

func (g *club) Identify(_ core.PlayerID, who core.Identity) {
	for _, text := range []string{who.Name, who.Guest, who.Account} {
		g.seen[text]++
		g.addText(fmt.Sprint(g.seen[text], text == ""))
	}
	g.addText(fmt.Sprint(who.Team, who.Options, string(who.Data)))
}

func (g *club) Receive(id core.PlayerID, m core.Message) { g.addText(fmt.Sprint(id, m)) }

func TestALogReplaysIdentitiesAndMessagesButNamesNobody(t *testing.T) {
	def := core.Definition{Name: "tally", Version: 1, New: func(core.Config) core.Game { return &club{seen: map[string]int{}} }}
	record := func() (string, uint64) {
		var log strings.Builder
		w, world := NewWriter(&log, tallyHeader()), core.NewWorld(def, nil, 0, nil)
		world.Log = w.Log
		world.JoinAs(core.Identity{Name: "Annabel", Guest: "guest-one", Team: "r\"é<d", Options: map[string]string{"": "\n"}, Data: []byte{0, 255}})
		world.JoinAs(core.Identity{Name: "Robert", Guest: "guest-one", Account: "account-two"})
		if err := world.Message(world.Join(), core.Message{Type: "buy", Data: []byte("{ \"a\":\n\"<é\\u0041\u2028\" }")}); err != nil {
			t.Fatal(err)
		}
		if err := w.Close(world.Game().Hash()); err != nil {
			t.Fatal(err)
		}
		return log.String(), world.Game().Hash()
	}
	log, hash := record()
	if r, err := VerifyLog("log", strings.NewReader(log), def); err != nil || r.Hash != hash || r.Joins != 3 {
		t.Errorf("got %+v, %v, want the hash %d from\n%s", r, err, hash, log)
	}
	for _, secret := range []string{"Annabel", "Robert", "guest-one", "account-two"} {
		if strings.Contains(log, secret) {
			t.Errorf("the log has %q", secret)
		}
	}
	if other, _ := record(); other == log {
		t.Error("two logs have the same pseudonyms")
	}
}
