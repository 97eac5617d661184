package terminal

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/morula-engine/morula/asm"
	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
)

const (
	maxMessages = 4
	messageTime = 8 * time.Second
	blastTime   = 400 * time.Millisecond
)

// sight is all that there is to draw. Once published it is never changed.
type sight struct {
	lobby    client.Lobby
	messages []message
	heardAt  time.Time
	// resuming says that the connection is lost, and the client is getting the seat back.
	resuming bool

	// The rest is of the match, and zero before its first state.
	spec     core.Spec
	self     core.PlayerID
	view     asm.Box
	status   status
	entities []core.Entity
	blasts   []blast
	leaders  []leader
	names    map[core.PlayerID]string
}

func (s *sight) flying() bool { return s.lobby.Phase == client.PhaseInGame && s.self != 0 }

type message struct {
	text string
	at   time.Time
}

type blast struct {
	core.Event
	at time.Time
}

type leader struct {
	player core.PlayerID
	score  float32
}

// feed receives for a client.
type feed struct {
	// sights holds the newest that has not been taken.
	sights chan sight
	// ended is closed once err is set.
	ended chan struct{}
	err   error
}

func newFeed(c *client.Client) *feed {
	f := &feed{sights: make(chan sight, 1), ended: make(chan struct{})}
	s := sight{lobby: c.Lobby(), heardAt: time.Now()}
	f.sights <- s
	go func() {
		defer close(f.ended)
		f.err = c.Receive(context.Background(), func(update client.Update) bool {
			s.take(c, update)
			select {
			case <-f.sights:
			default:
			}
			f.sights <- s
			return true
		})
	}()
	return f
}

func (s *sight) take(c *client.Client, update client.Update) {
	s.heardAt, s.lobby = time.Now(), c.Lobby()
	switch update.Kind {
	case client.UpdateDisconnected, client.UpdateResumed:
		s.resuming = update.Kind == client.UpdateDisconnected
	case client.UpdateWorld:
		*s = sight{lobby: s.lobby, messages: s.messages, heardAt: s.heardAt}
	case client.UpdateState:
		s.look(c.World())
	case client.UpdateRefusal:
		s.say(update.Refusal.Text)
	case client.UpdateChat:
		if chat := update.Chat; chat.Member != 0 {
			s.say(chat.Name + ": " + chat.Text)
		} else {
			s.say("* " + chat.Text)
		}
	case client.UpdateSaved:
		if update.Saved.Failed {
			s.say("* Your score could not be saved")
		} else {
			s.say(fmt.Sprintf("* Your score of %.0f is saved", update.Saved.Score))
		}
	}
}

func (s *sight) say(text string) {
	s.messages = slices.Concat(s.messages[max(len(s.messages)+1-maxMessages, 0):], []message{{text, s.heardAt}})
}

func (s *sight) look(world *client.World) {
	view := world.View()
	s.spec, s.self, s.view, s.status = world.Spec, world.Self, view.Box, statusOf(view.Own)
	s.entities, s.leaders, s.names = nil, nil, map[core.PlayerID]string{}
	name := func(id core.PlayerID) {
		player, _ := world.Player(id)
		s.names[id] = player.Name
	}
	name(s.status.followed)
	for e := range world.Moving() {
		s.entities = append(s.entities, core.Entity{Kind: e.Kind, Owner: e.Owner, X: e.X, Y: e.Y, Size: e.Size, Extra: e.Extra})
		name(e.Owner)
	}
	for id, score := range world.Leaders() {
		s.leaders = append(s.leaders, leader{id, score})
		name(id)
	}
	s.blasts = slices.DeleteFunc(slices.Clone(s.blasts), func(b blast) bool { return s.heardAt.Sub(b.at) > blastTime })
	for _, effect := range world.Effects() {
		s.blasts = append(s.blasts, blast{effect, s.heardAt})
	}
}
