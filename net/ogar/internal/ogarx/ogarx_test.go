package ogarx_test

import (
	"encoding/hex"
	"strings"
	"testing"

	"github.com/morula-engine/morula/net/internal/ogartest"
	"github.com/morula-engine/morula/net/ogar/internal/ogarx"
)

const hello = "45a401 4100 0000 6600 0000 0000"

func unhex(text string) []byte {
	message, _ := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	return message
}

var readings = map[string]struct{ message, want string }{
	"the mouse, whose y points up": {"03 0000c03f 00000040 00 00 00 00 00 00", "at 1.5,-2 held 0 action 0×0"},
	"a mouse of no number":         {"03 0000c07f 00000040 00 00 00 00 00 00", "at 0,0 held 0 action 0×0"},
	"splits, with feed held":       {"03 0000803f 000080bf 00 04 00 07 00 00", "at 1,1 held 1 action 0×0; at 1,1 held 1 action 16×4"},
	"feeds":                        {"03 0000803f 000080bf 00 00 02 00 00 00", "at 1,1 held 0 action 0×0; at 1,1 held 0 action 17×2"},
	"lock and tab":                 {"03 0000803f 000080bf 00 00 00 00 01 01", "at 1,1 held 0 action 0×0; at 1,1 held 0 action 18×1; at 1,1 held 0 action 19×1"},
	"spectate the leader":          {"03 0000803f 000080bf ff 00 00 00 00 00", "at 1,1 held 0 action 0×0; at 1,1 held 0 action 2×0"},
	"an input that is cut short":   {"03 0000803f 000080bf 00", "error: the message is cut short"},
	"a skin's address":             {"01 c500 0000 2f00 2f00 7800 2f00 6600 0000 0000", "name Å skin f; at 0,0 held 0 action 1×0"},
	"a spawn with half a unit":     {"01 4100 42", "name A skin ; at 0,0 held 0 action 1×0"},
	"respawn":                      {"07", "at 0,0 held 0 action 1×0"},
	"chat":                         {"0a 6800 3dd800de 0000", "say h😀"},
	"ping":                         {"45", "reply 45"},
	"an unknown opcode":            {"c8 00", ""},
	"nothing":                      {"", "error: the message is empty"},
}

func TestMessagesAskForWhatTheyShould(t *testing.T) {
	for name, r := range readings {
		client, _ := ogarx.Greet(unhex(hello), "")
		if got := strings.Join(ogartest.Read(t, client, unhex(r.message)), "; "); got != r.want {
			t.Errorf("%s: got %q, want %q", name, got, r.want)
		}
	}
}

func TestTheHandshakeHasAProfile(t *testing.T) {
	if _, profile := ogarx.Greet(unhex(hello), ""); profile.GetName() != "A" || profile.GetSkin() != "f" {
		t.Errorf("got %v", profile)
	}
	if client, _ := ogarx.Greet(unhex("45a402 0000 0000"), ""); client != nil {
		t.Error("another number was taken for the handshake")
	}
}

func FuzzReadPassesOnOnlyWhatTheServerCanTake(f *testing.F) {
	for _, r := range readings {
		f.Add(unhex(hello), unhex(r.message))
	}
	f.Fuzz(func(t *testing.T, first, message []byte) {
		if client, _ := ogarx.Greet(first, ""); client != nil {
			ogartest.Read(t, client, message)
		}
	})
}
