package hub

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/chat"
	"github.com/morula-engine/morula/net/internal/room"
)

// An operator's commands name their rooms: one of the operator's with all its copies, or one
// copy, or every room if the name is empty. Callbacks run on rooms' goroutines, several at once.

func visit[T any](ctx context.Context, h *Hub, name string, do func(room.Operator) []T) ([]T, error) {
	rooms := h.living(func(r *room.Room) bool { return (name == "" || isNamed(r, name)) && !r.Suspended() })
	if len(rooms) == 0 {
		return nil, noSuchRoom(name)
	}
	return room.Visit(ctx, rooms, do)
}

// count returns the number of rooms in which do did something.
func (h *Hub) count(ctx context.Context, name string, do func(room.Operator) bool) (int, error) {
	done, err := visit(ctx, h, name, func(o room.Operator) []bool { return []bool{do(o)} })
	return len(slices.DeleteFunc(done, func(did bool) bool { return !did })), err
}

// Restart gives open worlds a new one, and sends matches back to their lobbies. It returns how many.
func (h *Hub) Restart(ctx context.Context, name string) (int, error) {
	return h.count(ctx, name, room.Operator.Restart)
}

// Pause stops or restarts the steps of worlds, and of copies that open later. It returns how many rooms changed.
func (h *Hub) Pause(ctx context.Context, name string, paused bool) (int, error) {
	for _, t := range h.allTemplates() {
		if name == "" || t.Name == name {
			t.Paused.Store(paused)
		}
	}
	return h.count(ctx, name, func(o room.Operator) bool { return o.Pause(paused) })
}

// Say shows the operator's words, and returns in how many rooms there was anyone to see them.
func (h *Hub) Say(ctx context.Context, name, text string) (int, error) {
	if text = chat.Clean(text, chat.MaxLineLength, false); text == "" {
		return 0, errors.New("there is nothing to say")
	}
	return h.count(ctx, name, func(o room.Operator) bool {
		o.Say(&control.Chat{Notice: control.Notice_NOTICE_TEXT, Text: text, Announcement: true})
		return o.Room().Occupied() > 0
	})
}

// Reply is a game's answer to a command.
type Reply struct {
	Room, Text string
	Err        error
}

// Command passes a command about a person or a bot to their game, and returns its reply, which may be empty.
func (h *Hub) Command(ctx context.Context, about room.Person, command core.Command) (string, error) {
	replies, err := room.Visit(ctx, h.living(func(r *room.Room) bool { return r.Name == about.Room }), func(o room.Operator) []Reply {
		text, err := o.Command(&about, command)
		return []Reply{{about.Room, text, err}}
	})
	switch {
	case len(replies) > 0:
		return replies[0].Text, replies[0].Err
	case err == nil:
		err = fmt.Errorf("player %d is in no world", about.ID)
	}
	return "", err
}

// CommandWorlds passes a command that takes no player to each named room that has a world, and whose game declares it.
func (h *Hub) CommandWorlds(ctx context.Context, name string, command core.Command) ([]Reply, error) {
	return visit(ctx, h, name, func(o room.Operator) []Reply {
		if _, declared := o.Room().Template.Game.Command(command.Name); !declared || o.World() == nil {
			return nil
		}
		text, err := o.Command(nil, command)
		return []Reply{{o.Room().Name, text, err}}
	})
}

// People lists the people and then the bots of each named room.
func (h *Hub) People(ctx context.Context, name string) ([]room.Person, error) {
	return visit(ctx, h, name, room.Operator.People)
}

// Departed lists recent leavers, latest first.
func (h *Hub) Departed() []room.Person { return h.shared.Departed() }

// Expel frees the seat, held or not, of everyone for whom goodbye returns one, and lists them.
func (h *Hub) Expel(ctx context.Context, goodbye func(room.Person) *control.Problem) ([]room.Person, error) {
	return visit(ctx, h, "", func(o room.Operator) []room.Person { return o.Expel(goodbye) })
}

// Warn sends a refusal to everyone for whom warning returns one, and lists them.
func (h *Hub) Warn(ctx context.Context, warning func(room.Person) *control.Problem) ([]room.Person, error) {
	return visit(ctx, h, "", func(o room.Operator) []room.Person { return o.Warn(warning) })
}

// Retract removes the chat lines of everyone who matches, whether or not they have left, from histories and screens.
func (h *Hub) Retract(ctx context.Context, matches func(room.Person) bool) error {
	departed := slices.DeleteFunc(h.Departed(), func(p room.Person) bool { return !matches(p) })
	_, err := h.count(ctx, "", func(o room.Operator) bool {
		o.Retract(matches, departed)
		return true
	})
	return err
}
