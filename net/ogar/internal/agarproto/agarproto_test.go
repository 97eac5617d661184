package agarproto_test

import (
	"encoding/hex"
	"strings"
	"testing"

	"github.com/morula-engine/morula/net/internal/ogartest"
	"github.com/morula-engine/morula/net/ogar/internal/agarproto"
)

type reading struct {
	version       byte
	message, want string
}

func (r reading) bytes() []byte {
	message, _ := hex.DecodeString(strings.ReplaceAll(r.message, " ", ""))
	return message
}

var readings = map[string]reading{
	"a mouse of 16 bits":       {4, "10 a9fd 0200 00000000", "at -599,2 held 0 action 0×0"},
	"a mouse of 32 bits":       {6, "10 409c0000 feffffff 00000000", "at 40000,-2 held 0 action 0×0"},
	"a mouse of 64 bits":       {5, "10 000000000000f83f 00000000000000c0 00000000", "at 1.5,-2 held 0 action 0×0"},
	"a mouse past float32":     {5, "10 ffffffffffffef7f 00000000000000c0 00000000", "at 0,0 held 0 action 0×0"},
	"a mouse of no number":     {5, "10 000000000000f87f 00000000000000c0 00000000", "at 0,0 held 0 action 0×0"},
	"a mouse of another size":  {6, "10 0000", "error: a mouse message has 9, 13 or 21 bytes, not 3"},
	"a spawn with a skin":      {6, "00 3c666f783e c3856e 00", "name Ån skin fox; at 0,0 held 0 action 1×0"},
	"a spawn in UTF-16":        {5, "00 c500 3dd800de 0000", "name Å😀 skin ; at 0,0 held 0 action 1×0"},
	"a spawn with no end":      {6, "00 41", "name A skin ; at 0,0 held 0 action 1×0"},
	"a spawn that is not text": {6, "00 41ff42 00", "name AB skin ; at 0,0 held 0 action 1×0"},
	"a name with a bracket":    {6, "00 613e62 00", "name a>b skin ; at 0,0 held 0 action 1×0"},
	"spectate":                 {6, "01", "at 0,0 held 0 action 2×0"},
	"split":                    {6, "11", "at 0,0 held 0 action 16×1"},
	"feed":                     {6, "15", "at 0,0 held 0 action 17×1"},
	"minions split":            {6, "16", "at 0,0 held 0 action 20×1"},
	"minions feed":             {6, "17", "at 0,0 held 0 action 21×1"},
	"minions freeze":           {6, "18", "at 0,0 held 0 action 22×1"},
	"chat":                     {6, "63 00 6869 00", "say hi"},
	"chat with padding":        {4, "63 02 ffffffff 6800 6900 0000", "say hi"},
	"chat with no flags":       {6, "63", "error: the message is cut short"},
	"chat short of padding":    {6, "63 0e 0000", "error: the message is cut short"},
	"stats":                    {6, "fe", "reply fe7b7d00"},
	"stats in UTF-16":          {1, "fe", "reply fe7b007d000000"},
	"the key":                  {6, "ff 01000000", ""},
	"Cigar2's key P":           {6, "19", ""},
	"nothing":                  {6, "", "error: the message is empty"},
}

func TestMessagesAskForWhatTheyShould(t *testing.T) {
	for name, r := range readings {
		client, _ := agarproto.Greet([]byte{254, r.version, 0, 0, 0}, func(string) string { return "{}" })
		if got := strings.Join(ogartest.Read(t, client, r.bytes()), "; "); got != r.want {
			t.Errorf("%s: got %q, want %q", name, got, r.want)
		}
	}
}

func TestTheHandshakeNamesAVersion(t *testing.T) {
	if client, _ := agarproto.Greet([]byte{254, 6, 0, 0}, func(string) string { return "{}" }); client != nil {
		t.Error("a handshake that is cut short was taken")
	}
	if _, problem := agarproto.Greet([]byte{254, 23, 0, 0, 0}, func(string) string { return "{}" }); !strings.Contains(problem.GetText(), "protocol 23, and the server 4 to 22") {
		t.Errorf("version 23 got %q", problem.GetText())
	}
}

func FuzzReadPassesOnOnlyWhatTheServerCanTake(f *testing.F) {
	for _, r := range readings {
		f.Add([]byte{254, r.version, 0, 0, 0}, r.bytes())
	}
	f.Fuzz(func(t *testing.T, first, message []byte) {
		if client, problem := agarproto.Greet(first, func(string) string { return "{}" }); client != nil && problem == nil {
			ogartest.Read(t, client, message)
		}
	})
}
