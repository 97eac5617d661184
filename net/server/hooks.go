package server

import (
	"context"
	"maps"
	"net/http"
	"net/netip"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/chat"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/store"
)

// Hooks let a program decide who may play and what may be said, and follow what happens. Any may be nil.
//
// No hook runs on a room's goroutine, so none can delay a tick, and a panic in one is logged and goes no further.
//
// Admit and Chat are asked, for many players at once, and only that player waits. If one panics, or has not
// answered when its context ends after 5 s, the join or the line is refused.
//
// The others are told, one at a time and in order. Up to 16,384 events wait for them, and any more are dropped
// and counted. When Serve stops, it gives them 5 s to catch up.
type Hooks struct {
	// Admit is asked about each newcomer who has passed the Ticket, but not about a resume. It may change
	// their Name, Account, Team and Options. An error refuses them, and they are shown its text.
	Admit func(context.Context, *JoinRequest) error
	// Chat is asked about each line that is not a command, before the mutes, limits and filter are. It returns the line to
	// pass on, or nothing to drop it silently. An error refuses it, and its author is shown the text.
	// A line with toParty set is for the author's party alone: keep it out of any public copy of the chat.
	Chat func(ctx context.Context, from Player, line string, toParty bool) (string, error)

	// Join is told of each person who takes a seat, and Leave when that seat is freed. A drop and a resume are neither.
	Join, Leave func(Player)
	// Result is told of each score that a person ends with: in a life, in a match, or by leaving.
	Result func(Result)
	// RoundEnd is told of the end of each match, and of each round of an open world.
	RoundEnd func(RoundEnd)
}

// JoinRequest is a newcomer.
type JoinRequest struct {
	// HTTP is the request that opened the WebSocket, with its cookies and query.
	HTTP    *http.Request
	Address netip.Addr
	// Room is the one of the server's Rooms that they ask for, or for a copy of. It is empty in a
	// quick match, which asks only for a Game. Both are empty for the waiting room.
	Room, Game string
	Guest      string

	// Name is the one that they start with. They can choose another later.
	Name string
	// Account is that of their pass, if they brought one. Bans, mutes and saved data follow it.
	Account string
	// Team and Options go to the game, in its core.Identity.
	Team    string
	Options map[string]string
}

// Player is a person in a room, or a bot. Name is their own text: escape it in any page.
type Player struct {
	// ID is what commands know them by. It is never reused while the server runs.
	ID               uint64
	Room, Game, Name string
	Guest, Account   string
	Address          netip.Addr
	// Agent marks a program that has joined as one.
	Bot, Agent bool
}

// Result is a player's score.
type Result struct {
	Player
	Mode  string
	Score float32
	// Team is 0 in a room that has none.
	Team core.Team
	// Life is the unique id of the life, or of the player's part in the match. After a crash or a
	// rollback one can end twice, so a program that pays rewards should pay once for each Life.
	Life string
	// Ranked says that it counts for a leaderboard.
	Ranked bool
	// Won says that the player won the match or the round.
	Won bool
}

// RoundEnd is the end of a match, or of a round of an open world.
type RoundEnd struct {
	Room, Game, Mode string
	// Match is set for a match, whose Results have everyone, best first. Those of a round have its winner or its winning team, if any.
	Match bool
	// CutShort marks a match that its host ended, which nobody won.
	CutShort bool
	// WinningTeam is 0 if no team won.
	WinningTeam core.Team
	Results     []Result
}

func playerOf(p room.Person) Player {
	return Player{ID: p.ID, Room: p.Room, Game: p.Game, Name: p.Name, Guest: p.Guest, Account: p.Account, Address: p.Address, Bot: p.Bot, Agent: p.Agent}
}

func (s *Server) admit(ctx context.Context, r *http.Request, hello *control.Hello, who *room.Identity) *control.Problem {
	asked := &JoinRequest{
		Address: who.Address, Guest: who.Guest, Account: who.Account,
		Name: hello.GetProfile().GetName(), Team: hello.GetTeam(), Options: map[string]string{},
	}
	maps.Copy(asked.Options, hello.GetOptions())
	asked.Room, asked.Game = s.hub.Destination(hello)
	problem := s.hooks.ask(ctx, "admit", func(ctx context.Context) error {
		asked.HTTP = r.WithContext(ctx)
		return s.hooks.Admit(ctx, asked)
	})
	if problem == nil {
		hello.Profile = &control.Profile{Name: asked.Name, Skin: hello.GetProfile().GetSkin(), SecondSkin: hello.GetProfile().GetSecondSkin()}
		who.Account, hello.Team, hello.Options = asked.Account, asked.Team, asked.Options
	}
	return problem
}

func (h *hookRunner) chat(ctx context.Context, from *room.Session, line string, toParty bool) (string, *control.Problem) {
	who := from.Identity()
	player := Player{ID: from.ID(), Room: from.Room(), Game: from.Game(), Name: from.Name(), Guest: who.Guest, Account: who.Account, Address: who.Address}
	var passed string
	if problem := h.ask(ctx, "chat", func(ctx context.Context) (err error) {
		passed, err = h.Chat(ctx, player, chat.Clean(line, chat.MaxLineLength, false), toParty)
		return err
	}); problem != nil {
		return "", problem
	}
	return passed, nil
}

func (h *hookRunner) joined(p room.Person) {
	if h.Join != nil {
		h.tell("join", func() { h.Join(playerOf(p)) })
	}
}

func (h *hookRunner) left(p room.Person) {
	if h.Leave != nil {
		h.tell("leave", func() { h.Leave(playerOf(p)) })
	}
}

// reported passes on an outcome, and its form for the store.
func (h *hookRunner) reported(o room.Outcome, stored store.Result) {
	if h.Result == nil && h.RoundEnd == nil {
		return
	}
	end := RoundEnd{Room: o.Room, Game: o.Game, Mode: o.Mode, Match: o.Match, CutShort: o.CutShort, WinningTeam: o.WinningTeam}
	for i, p := range stored.Players {
		result := Result{Player: playerOf(o.People[i]), Mode: o.Mode, Score: p.Score, Team: p.Team, Life: p.Life, Ranked: p.Guest != "", Won: o.Round || stored.Won(p)}
		end.Results = append(end.Results, result)
		if h.Result != nil && !o.Round && !p.Bot {
			h.tell("result", func() { h.Result(result) })
		}
	}
	if h.RoundEnd != nil && (o.Match || o.Round) {
		h.tell("round_end", func() { h.RoundEnd(end) })
	}
}
