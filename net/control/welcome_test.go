package control

import (
	"encoding/json"
	"reflect"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
)

// Reflection writes every field, so this also fails when World or Player gains a scalar or a list.
func TestAWelcomeIsWhatReflectionWouldWrite(t *testing.T) {
	settings, _ := structpb.NewStruct(map[string]any{"A": 1, "B": "}"})
	shown := &ServerMessage{Body: &ServerMessage_Settings{Settings: settings}}
	for _, players := range [][]*Player{nil, {{}, {Id: 7, Name: `"}]\`, Skin: "fox", Moderator: true}, {Name: "李\u2028<\x01", Bot: true}}} {
		message := &ServerMessage{Body: &ServerMessage_Welcome{Welcome: &Welcome{
			Settings: settings, Token: "}", History: []*Chat{{Text: "hi"}}, Udp: &UdpOffer{Port: 1}, World: &World{Player: 7, Spec: &Spec{StepMs: 0.5}, Players: players},
		}}}
		marshal := func(form Form) []byte {
			encoded, _ := form.Marshal(shown)
			payload, _ := form.MarshalWelcome(message.GetWelcome(), encoded)
			return payload
		}
		if back := new(ServerMessage); Binary.Unmarshal(marshal(Binary), back) != nil || !proto.Equal(back, message) {
			t.Errorf("got %v\nwant %v", back, message)
		}
		ours := marshal(JSON)
		reflected, _ := protojson.MarshalOptions{EmitDefaultValues: true}.Marshal(message)
		var got, want any
		if json.Unmarshal(ours, &got) != nil || json.Unmarshal(reflected, &want) != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %s\nwant %s", ours, reflected)
		}
	}
}
