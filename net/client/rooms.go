package client

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
)

// Room describes a room.
type Room struct {
	Name, Title    string
	Game, Mode     string
	Players, Seats int
	Phase          Phase
}

// Phase is how far a room's match has come.
type Phase uint8

// An open world, and the waiting room, are always in PhaseOpen.
const (
	PhaseOpen Phase = iota
	PhaseWaitingForPlayers
	PhaseWaitingForReady
	PhaseInGame
	PhaseLeaderboard
)

// Lobby is the state of a match room.
type Lobby struct {
	Phase   Phase
	Members []Member
	// Host is a member's id.
	Host       int
	MinPlayers int
	// HostStarts says that the match waits for StartMatch.
	HostStarts bool
	// Results has the last match, best first, in PhaseLeaderboard.
	Results []Result
	// WinningTeam is 0 if no team won it.
	WinningTeam core.Team
}

// Member is a person in a lobby.
type Member struct {
	ID    int
	Name  string
	Ready bool
	// Away says that the connection dropped, and the seat is held.
	Away             bool
	Team             core.Team
	Spectator, Agent bool
}

// Result is a player's score in a match.
type Result struct {
	Name  string
	Score float32
	// Member is 0 for a bot.
	Member int
	Team   core.Team
}

// Saved is a score that went to the lasting leaderboard.
type Saved struct {
	Score float32
	// Failed says that it could not be written. Otherwise it is on the server's disk.
	Failed bool
}

// Chat is a person's line or, when Member is 0, a notice. It is plain text.
type Chat struct {
	Member     int
	Player     core.PlayerID
	Name, Text string
	// Moderator says that the speaker has logged in as one.
	Moderator bool
	// Party says that only the speaker's party sees it. Say("/p TEXT") sends such a line.
	Party bool
}

// Problem is a server's refusal, or its reason for closing.
type Problem struct { //nolint:errname // It is the protocol's name, and a refusal is no error.
	// Reason is for programs: the protocol's name in lower case, such as "full" or "no_such_room".
	Reason string
	// Text is for people.
	Text string

	// resumable says that the server is restarting or the room is moving, and url where to, if anywhere.
	resumable bool
	url       string
}

func (p *Problem) Error() string { return fmt.Sprintf("the server says %q (%s)", p.Text, p.Reason) }

// Rooms lists the public rooms of the server at an http:// or https:// address.
func Rooms(ctx context.Context, address string) ([]Room, error) {
	u, err := route(address, "api/rooms")
	if err != nil {
		return nil, err
	}
	var directory control.Directory
	body, err := get(ctx, u.String())
	if err == nil {
		err = control.JSON.Unmarshal(body, &directory)
	}
	if err != nil {
		return nil, fmt.Errorf("list the rooms of %s: %w", address, err)
	}
	return convert(directory.GetRooms(), roomOf), nil
}

func get(ctx context.Context, address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Close = true // no second request follows
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the answer was %q", response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, maxMessageBytes))
}

func convert[From, To any](list []From, one func(From) To) []To {
	var converted []To
	for _, item := range list {
		converted = append(converted, one(item))
	}
	return converted
}

func roomOf(r *control.RoomInfo) Room {
	return Room{
		Name: r.GetName(), Title: r.GetTitle(), Game: r.GetGame(), Mode: r.GetMode(),
		Players: int(r.GetPlayers()), Seats: int(r.GetSeats()), Phase: Phase(r.GetPhase()),
	}
}

func lobbyOf(l *control.Lobby) Lobby {
	return Lobby{
		Phase: Phase(l.GetPhase()), Host: int(l.GetHost()), MinPlayers: int(l.GetMinPlayers()), HostStarts: l.GetHostStarts(), WinningTeam: core.Team(l.GetWinningTeam()),
		Members: convert(l.GetMembers(), func(m *control.Member) Member {
			return Member{ID: int(m.GetId()), Name: m.GetName(), Ready: m.GetReady(), Away: m.GetAway(), Team: core.Team(m.GetTeam()), Spectator: m.GetSpectator(), Agent: m.GetAgent()}
		}),
		Results: convert(l.GetResults(), func(r *control.Result) Result {
			return Result{Name: r.GetName(), Score: r.GetScore(), Member: int(r.GetMember()), Team: core.Team(r.GetTeam())}
		}),
	}
}

func chatOf(c *control.Chat) Chat {
	return Chat{Member: int(c.GetMember()), Player: core.PlayerID(c.GetPlayer()), Name: c.GetName(), Text: c.GetText(), Moderator: c.GetModerator(), Party: c.GetParty()}
}

func problemOf(p *control.Problem) *Problem {
	return &Problem{
		Reason: strings.ToLower(strings.TrimPrefix(p.GetReason().String(), "REASON_")), Text: p.GetText(),
		resumable: p.GetResumable(), url: p.GetUrl(),
	}
}
