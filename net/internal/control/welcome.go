package control

import (
	"bytes"
	"encoding/json"
	"strconv"

	"google.golang.org/protobuf/reflect/protoreflect"
)

// welcomeJSON writes a welcome's world by hand. By reflection, the players of a full room take
// milliseconds of that room's time for each newcomer, which a flood of joins turns into late ticks.
func welcomeJSON(welcome *Welcome) ([]byte, error) {
	rest := new(Welcome)
	welcome.ProtoReflect().Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		rest.ProtoReflect().Set(field, value)
		return true
	})
	rest.World = nil
	head, err := JSON.Marshal(rest)
	if err != nil {
		return nil, err
	}
	world := welcome.GetWorld()
	spec, err := JSON.Marshal(world.GetSpec())
	if err != nil {
		return nil, err
	}
	const usualPlayerBytes = 80
	out := make([]byte, 0, 64+len(head)+len(spec)+usualPlayerBytes*len(world.GetPlayers()))
	out = append(append(out, `{"welcome":`...), head[:bytes.LastIndexByte(head, '}')]...)
	out = strconv.AppendUint(append(out, `,"world":{"player":`...), uint64(world.GetPlayer()), 10)
	out = append(append(append(out, `,"spec":`...), spec...), `,"players":[`...)
	for i, player := range world.GetPlayers() {
		if i > 0 {
			out = append(out, ',')
		}
		out = strconv.AppendUint(append(out, `{"id":`...), uint64(player.GetId()), 10)
		out = appendText(append(out, `,"name":`...), player.GetName())
		out = appendText(append(out, `,"skin":`...), player.GetSkin())
		out = strconv.AppendBool(append(out, `,"bot":`...), player.GetBot())
		out = append(strconv.AppendBool(append(out, `,"moderator":`...), player.GetModerator()), '}')
	}
	return append(out, "]}}}"...), nil
}

func appendText(out []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(text) // A string always encodes.
			return append(out, quoted...)
		}
	}
	return append(append(append(out, '"'), text...), '"')
}
