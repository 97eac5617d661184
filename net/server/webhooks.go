package server

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/morula-engine/morula/net/internal/console"
	"github.com/morula-engine/morula/net/internal/room"
	"github.com/morula-engine/morula/net/internal/webhook"
	"github.com/morula-engine/morula/net/store"
)

const (
	eventRound, eventMatch, eventModeration = "round.ended", "match.ended", "moderation"

	maxWebhooks = 16
)

// Webhook is an address on the operator's own site, to which events are posted. docs/webhooks.md describes them.
type Webhook struct {
	URL string
	// Secret signs each event. It has at least 24 bytes.
	Secret string
	// Events are any of "round.ended", "match.ended" and "moderation". With none, it gets all.
	Events []string
}

func webhookTargets(hooks []Webhook) (targets []webhook.Target, _ error) {
	if len(hooks) > maxWebhooks {
		return nil, fmt.Errorf("there are %d webhooks: the limit is %d", len(hooks), maxWebhooks)
	}
	known := []string{eventRound, eventMatch, eventModeration}
	for i, hook := range hooks {
		target, err := webhook.NewTarget(hook.URL, hook.Secret, hook.Events)
		if j := slices.IndexFunc(hook.Events, func(event string) bool { return !slices.Contains(known, event) }); j >= 0 {
			err = fmt.Errorf("there is no event %.40q: there are %s", hook.Events[j], strings.Join(known, ", "))
		}
		if err != nil {
			return nil, fmt.Errorf("webhooks[%d]: %w", i, err)
		}
		targets = append(targets, target)
	}
	return targets, nil
}

// endedEvent is the data of a round's or a match's end.
type endedEvent struct {
	// Room is the operator's room that it is, or is like. A private room's own name is a secret.
	Room        string        `json:"room"`
	Title       string        `json:"title"`
	Game        string        `json:"game"`
	Mode        string        `json:"mode"`
	Private     bool          `json:"private"`
	CutShort    bool          `json:"cutShort"`
	WinningTeam string        `json:"winningTeam,omitempty"`
	Players     []eventPlayer `json:"players"`
}

type eventPlayer struct {
	Name    string  `json:"name"`
	Account string  `json:"account,omitempty"`
	Guest   string  `json:"guest,omitempty"`
	Life    string  `json:"life,omitempty"`
	Team    string  `json:"team,omitempty"`
	Score   float32 `json:"score"`
	Won     bool    `json:"won"`
	Bot     bool    `json:"bot"`
	Agent   bool    `json:"agent"`
}

// postOutcome runs on a room's goroutine.
func (s *Server) postOutcome(o room.Outcome, stored store.Result) {
	kind := eventMatch
	if o.Round {
		kind = eventRound
	} else if !o.Match {
		return
	}
	s.webhooks.Send(kind, func() any {
		ended := endedEvent{o.Template, o.Title, o.Game, o.Mode, o.Private, o.CutShort, o.WinningTeam.String(), []eventPlayer{}}
		for i, p := range stored.Normalized().Players {
			who := o.People[i]
			ended.Players = append(ended.Players, eventPlayer{p.Name, who.Account, who.Guest, p.Life, p.Team.String(), p.Score, o.Round || stored.Won(p), p.Bot, p.Agent})
		}
		return ended
	})
}

type moderationEvent struct {
	Action  string    `json:"action"`
	By      string    `json:"by"`
	Name    string    `json:"name,omitempty"`
	Account string    `json:"account,omitempty"`
	Guest   string    `json:"guest,omitempty"`
	Address string    `json:"address,omitempty"`
	Reason  string    `json:"reason,omitempty"`
	Until   time.Time `json:"until,omitzero"`
}

func (s *Server) postModeration(action console.Action, b store.Ban) {
	s.webhooks.Send(eventModeration, func() any {
		event := moderationEvent{Action: string(action), By: b.By, Name: b.Name, Account: b.Account, Guest: b.Guest, Reason: b.Reason, Until: b.Until}
		if b.Prefix.IsValid() {
			event.Address = b.Prefix.String()
		}
		return event
	})
}
