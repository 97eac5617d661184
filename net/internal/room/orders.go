package room

import (
	"context"
	"errors"
	"fmt"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/control"
)

// An operator's orders name their rooms: one of the operator's with all its
// copies, or one copy, or every room if the name is empty.

func (h *Hub) selected(name string) ([]*Room, error) {
	rooms := h.living(func(r *Room) bool { return name == "" || r.name == name || r.plan.Name == name })
	if len(rooms) == 0 {
		return nil, noSuchRoom(name)
	}
	return rooms, nil
}

// visit runs do in each of the named rooms, on its goroutine, and gathers what they return.
// A room that closes meanwhile is left out. One that does not answer is an error, beside the others' results.
func visit[T any](ctx context.Context, h *Hub, name string, do func(*Room) []T) ([]T, error) {
	rooms, err := h.selected(name)
	answers := make([]chan []T, len(rooms))
	for i, r := range rooms {
		answers[i] = make(chan []T, 1)
		select {
		case r.commands <- func() {
			defer close(answers[i]) // Even if the game panics.
			answers[i] <- do(r)
		}:
		case <-r.life.Done():
		case <-ctx.Done():
		}
	}
	var all []T
	for i, r := range rooms {
		select {
		case some := <-answers[i]:
			all = append(all, some...)
		case <-r.life.Done():
			all = append(all, lastWord(answers[i])...)
		case <-ctx.Done():
			if len(answers[i]) == 0 && err == nil {
				err = fmt.Errorf("room %s does not answer: %w", r.name, ctx.Err())
			}
			all = append(all, lastWord(answers[i])...)
		}
	}
	return all, err
}

func lastWord[T any](answer chan []T) []T {
	select {
	case some := <-answer:
		return some
	default:
		return nil
	}
}

// order counts the rooms in which do did something.
func (h *Hub) order(ctx context.Context, name string, do func(*Room) bool) (int, error) {
	done, err := visit(ctx, h, name, func(r *Room) []*Room {
		if do(r) {
			return []*Room{r}
		}
		return nil
	})
	return len(done), err
}

// Restart gives open worlds a new one, and sends matches back to their lobbies. It returns how many.
func (h *Hub) Restart(ctx context.Context, name string) (int, error) {
	return h.order(ctx, name, (*Room).restart)
}

// restart ends the world. It is for settle to start the next.
func (r *Room) restart() bool {
	if r.play == nil {
		return false
	}
	r.say(&control.Chat{Notice: control.Notice_NOTICE_NEW_WORLD, Text: "The world is starting afresh"})
	r.stopPlay()
	return true
}

// Pause stops or restarts the steps of worlds. Their viewers are still sent states. It returns how many rooms changed.
func (h *Hub) Pause(ctx context.Context, name string, paused bool) (int, error) {
	for _, p := range h.plans {
		if name == "" || p.Name == name {
			p.paused.Store(paused)
		}
	}
	return h.order(ctx, name, func(r *Room) bool {
		changed := r.plan.hasGame() && r.paused.Swap(paused) != paused
		if changed {
			r.say(pauseNotice(paused))
		}
		return changed
	})
}

func pauseNotice(paused bool) *control.Chat {
	if paused {
		return &control.Chat{Notice: control.Notice_NOTICE_PAUSED, Text: "The game is paused"}
	}
	return &control.Chat{Notice: control.Notice_NOTICE_UNPAUSED, Text: "The game goes on"}
}

// Say shows the operator's words in the chat, and returns in how many rooms there was anyone to see them.
func (h *Hub) Say(ctx context.Context, name, text string) (int, error) {
	if text = clean(text, maxChatLength, false); text == "" {
		return 0, errors.New("there is nothing to say")
	}
	return h.order(ctx, name, func(r *Room) bool {
		r.say(&control.Chat{Notice: control.Notice_NOTICE_TEXT, Text: text})
		return len(r.members) > 0
	})
}

// Command passes an order about a person or a bot to their game.
// A favour keeps the person's scores off the leaderboards until they leave the room.
func (h *Hub) Command(ctx context.Context, about Person, command core.Command, favour bool) error {
	answers, err := visit(ctx, h, about.Room, func(r *Room) []error {
		// The world's own id may have gone to someone else since.
		if r.play == nil || r.play.roster.players[about.player].number != about.ID {
			return nil
		}
		command.Player = about.player
		defer r.readEvents()
		err := r.play.World.Command(command)
		if m := r.memberByID(r.play.roster.players[about.player].member); m != nil && favour && err == nil {
			m.favoured = true
		}
		return []error{err}
	})
	if len(answers) == 0 && err == nil {
		return fmt.Errorf("player %d is in no world", about.ID)
	}
	return errors.Join(append(answers, err)...)
}
