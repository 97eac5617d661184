package codec

import (
	"cmp"
	"math"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
)

// Unnamed stands for the name of a player who has none.
const Unnamed = "Unnamed"

// Room is what control messages have said of a client's room.
type Room struct {
	// Variant, if set, names a game that extends the cell game, and may be shown too.
	Variant               string
	Title, Mode           string
	Self                  core.PlayerID
	HalfWidth, HalfHeight float32
	Teams                 int
	Dual, Rainbow         bool

	players []*control.Player // By id.
}

// Player returns nil for an id that nobody has.
func (r *Room) Player(id core.PlayerID) *control.Player {
	if int(id) < len(r.players) {
		return r.players[id]
	}
	return nil
}

// Team returns a player's team, in a room that has teams.
func (r *Room) Team(id core.PlayerID) int { return int(id-1) % r.Teams }

// Skin is empty in teams, where it would hide a player's colour.
func (r *Room) Skin(id core.PlayerID) string {
	if r.Teams > 0 {
		return ""
	}
	return r.Player(id).GetSkin()
}

// Changes is what a control message changed, as far as these protocols can show it.
type Changes struct {
	// World is set when a world starts. Roster then lists all its players.
	World  bool
	Roster *control.Roster
	Lines  []*control.Chat
}

// Apply updates the room from a control message, and returns what the client must be sent.
func (r *Room) Apply(message *control.ServerMessage) (news Changes, _ *control.Problem) {
	switch body := message.GetBody().(type) {
	case *control.ServerMessage_Welcome:
		info := body.Welcome.GetRoom()
		if info.GetGame() != cmp.Or(r.Variant, Game) {
			return news, Unfit("this room does not play the cell game")
		}
		r.Title, r.Mode = info.GetTitle(), info.GetMode()
		r.readSettings(body.Welcome.GetSettings())
		news = r.start(body.Welcome.GetWorld())
		news.Lines = body.Welcome.GetHistory()
	case *control.ServerMessage_World:
		news = r.start(body.World)
	case *control.ServerMessage_Settings:
		r.readSettings(body.Settings)
	case *control.ServerMessage_Roster:
		news.Roster = body.Roster
	case *control.ServerMessage_Chat:
		news.Lines = []*control.Chat{body.Chat}
	case *control.ServerMessage_Refusal:
		news.Lines = []*control.Chat{{Notice: control.Notice_NOTICE_TEXT, Text: body.Refusal.GetText()}}
	}
	for _, id := range news.Roster.GetLeft() {
		r.seat(id, nil)
	}
	for _, player := range news.Roster.GetPlayers() {
		r.seat(player.GetId(), player)
	}
	return news, nil
}

func (r *Room) seat(id uint32, player *control.Player) {
	for len(r.players) <= int(id) {
		r.players = append(r.players, nil)
	}
	r.players[id] = player
}

func (r *Room) start(world *control.World) Changes {
	if world == nil { // The room is about to start one.
		return Changes{}
	}
	r.Self, r.HalfWidth, r.HalfHeight = core.PlayerID(world.GetPlayer()), world.GetSpec().GetHalfWidth(), world.GetSpec().GetHalfHeight()
	clear(r.players)
	return Changes{World: true, Roster: &control.Roster{Players: world.GetPlayers()}}
}

func (r *Room) readSettings(settings *structpb.Struct) {
	values := settings.GetFields()
	r.Teams = min(int(values["TEAMS"].GetNumberValue()), MaxTeams)
	r.Dual, r.Rainbow = values["DUAL_ENABLED"].GetBoolValue(), values["RAINBOW"].GetBoolValue()
}

// Fits16Bits refuses a map that 16-bit coordinates do not cover.
func (r *Room) Fits16Bits() *control.Problem {
	if reach := max(r.HalfWidth, r.HalfHeight); reach > math.MaxInt16 {
		return Unfit("the map reaches %.0f, and your client only %d", reach, math.MaxInt16)
	}
	return nil
}

// Unfit returns the reason for disconnecting a client whose protocol cannot represent its room.
func Unfit(format string, args ...any) *control.Problem {
	return control.Problemf(control.Reason_REASON_VERSION, format+": open the server's own page", args...)
}
