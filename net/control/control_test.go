package control

import (
	"testing"

	"google.golang.org/protobuf/proto"
)

// Whatever either form lets in can be passed on in both, to any other client.
func FuzzForms(f *testing.F) {
	hello := &ClientMessage{Body: &ClientMessage_Hello{Hello: &Hello{Version: Version, Profile: &Profile{Name: "<Zoë>"}}}}
	for _, form := range []Form{Binary, JSON} {
		payload, err := form.Marshal(hello)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(form == JSON, payload)
	}
	f.Add(false, []byte{})
	f.Add(true, []byte(`{"chat":"\ud800"}`))
	f.Fuzz(func(t *testing.T, text bool, payload []byte) {
		from, sent := Binary, new(ClientMessage)
		if text {
			from = JSON
		}
		if from.Unmarshal(payload, sent) != nil {
			return
		}
		for _, form := range []Form{Binary, JSON} {
			payload, err := form.Marshal(sent)
			got := new(ClientMessage)
			if err != nil || form.Unmarshal(payload, got) != nil || !proto.Equal(got, sent) {
				t.Fatalf("form %d turned %v into %v (%v)", form, sent, got, err)
			}
		}
	})
}
