package control

import (
	"encoding/json"
	"reflect"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
)

// Reflection writes every field, so this also fails when World or Player gains a scalar or a list.
func TestAWelcomeIsWhatReflectionWouldWrite(t *testing.T) {
	for _, players := range [][]*Player{nil, {{}, {Id: 7, Name: `"}]\`, Skin: "fox", Moderator: true}, {Name: "李\u2028<\x01", Bot: true}}} {
		message := &ServerMessage{Body: &ServerMessage_Welcome{Welcome: &Welcome{
			Token: "}", History: []*Chat{{Text: "hi"}}, Udp: &UdpOffer{Port: 1}, World: &World{Player: 7, Spec: &Spec{StepMs: 0.5}, Players: players},
		}}}
		ours, _ := JSON.Marshal(message)
		reflected, _ := protojson.MarshalOptions{EmitDefaultValues: true}.Marshal(message)
		var got, want any
		if json.Unmarshal(ours, &got) != nil || json.Unmarshal(reflected, &want) != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %s\nwant %s", ours, reflected)
		}
	}
}
