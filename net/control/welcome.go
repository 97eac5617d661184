package control

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// settingsField is the number of Welcome.settings.
const settingsField = 5

// MarshalWelcome is Marshal for a welcome, given what Marshal returned for a ServerMessage of its settings.
// By reflection those, and the players of a full room, would take most of that room's time for each newcomer.
func (f Form) MarshalWelcome(welcome *Welcome, settings []byte) ([]byte, error) {
	rest := new(Welcome)
	welcome.ProtoReflect().Range(func(field protoreflect.FieldDescriptor, value protoreflect.Value) bool {
		rest.ProtoReflect().Set(field, value)
		return true
	})
	if rest.Settings = nil; f == Binary {
		_, _, tagBytes := protowire.ConsumeTag(settings[1:])
		rest.ProtoReflect().SetUnknown(append(protowire.AppendTag(nil, settingsField, protowire.BytesType), settings[1+tagBytes:]...))
		return f.Marshal(&ServerMessage{Body: &ServerMessage_Welcome{Welcome: rest}})
	}
	rest.World = nil
	head, err := JSON.Marshal(rest)
	if err != nil {
		return nil, err
	}
	members := func(object []byte) []byte {
		return object[bytes.IndexByte(object, '{')+1 : bytes.LastIndexByte(object, '}')]
	}
	out := slices.Concat([]byte(`{"welcome":{`), members(head), []byte(","), members(settings))
	if world := welcome.GetWorld(); world != nil {
		out, err = appendWorld(out, world)
	}
	return append(out, "}}"...), err
}

func appendWorld(out []byte, world *World) ([]byte, error) {
	spec, err := JSON.Marshal(world.GetSpec())
	const playerBytes = 112
	out = slices.Grow(out, 64+len(spec)+playerBytes*len(world.GetPlayers()))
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
		out = appendText(append(out, `,"secondSkin":`...), player.GetSecondSkin())
		out = strconv.AppendBool(append(out, `,"agent":`...), player.GetAgent())
		out = append(strconv.AppendBool(append(out, `,"moderator":`...), player.GetModerator()), '}')
	}
	return append(out, "]}"...), err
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
