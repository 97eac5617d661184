package room

import (
	"context"
	"fmt"
	"slices"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/control"
)

// Operator is a room as an operator's command sees it. It is valid only inside Visit, on the room's goroutine.
type Operator struct{ room *Room }

// Visit runs do in each room, and gathers what they return. A room that closes meanwhile
// is left out. One that does not answer before ctx ends is an error, beside the others' results.
func Visit[T any](ctx context.Context, rooms []*Room, do func(Operator) []T) (all []T, err error) {
	answers := make([]chan []T, len(rooms))
	for i, r := range rooms {
		answers[i] = make(chan []T, 1)
		select {
		case r.commands <- func() {
			defer close(answers[i]) // Even if the game panics.
			answers[i] <- do(Operator{r})
		}:
		case <-r.life.Done():
		case <-ctx.Done():
		}
	}
	for i, r := range rooms {
		select {
		case some := <-answers[i]:
			all = append(all, some...)
			continue
		case <-r.life.Done():
		case <-ctx.Done():
		}
		select {
		case some := <-answers[i]:
			all = append(all, some...)
		default:
			if err == nil && !r.Ended() {
				err = fmt.Errorf("room %s does not answer: %w", r.Name, ctx.Err())
			}
		}
	}
	return all, err
}

// Room returns the room.
func (o Operator) Room() *Room { return o.room }

// World returns the room's world, to be read, or nil.
func (o Operator) World() *core.World {
	if o.room.run == nil {
		return nil
	}
	return o.room.run.World
}

// Connected counts the members who are not away.
func (o Operator) Connected() (count int) {
	for _, m := range o.room.members {
		if !m.away() {
			count++
		}
	}
	return count
}

// Say shows everyone a notice.
func (o Operator) Say(notice *control.Chat) { o.room.say(notice) }

// Restart ends the world, and reports whether there was one. An open world starts afresh, and a match goes back to its lobby.
func (o Operator) Restart() bool {
	r := o.room
	if r.run == nil {
		return false
	}
	r.say(&control.Chat{Notice: control.Notice_NOTICE_NEW_WORLD, Text: "The world is starting afresh"})
	r.stopWorld()
	return true
}

// Pause stops or restarts the world's steps, and reports whether that is a change. Viewers are still sent states.
func (o Operator) Pause(paused bool) bool {
	o.room.hosting.overruled = paused
	return o.room.setPaused(paused)
}

func (r *Room) setPaused(paused bool) (changed bool) {
	if changed = r.Template.HasGame() && r.paused.Swap(paused) != paused; changed {
		r.say(pauseNotice(paused))
		r.driver.membersChanged()
		r.checkpointIfEmpty()
	}
	return changed
}

// ApplyRules brings the room in line with its template. If the game cannot take the change
// as it runs, an open world is restarted, and a match is left waiting for its end.
func (o Operator) ApplyRules() (restarted, waiting bool) {
	r := o.room
	switch latest := r.Rules(); {
	case latest == r.rules:
	case r.run == nil:
		r.adoptRules()
	case r.Template.differences(latest.Values, r.rules.Values) == nil || r.run.World.Tune(latest.Values):
		r.adoptRules()
		r.run.scheduleBoards(latest)
		r.readScene()
	case r.hasMatches():
		return false, true
	default:
		return o.Restart(), false
	}
	return false, false
}

// LogOut takes the badge from those who are logged in as any of these moderators.
func (o Operator) LogOut(moderators []string) {
	for _, m := range o.room.members {
		if name := m.moderator.Load(); name != nil && slices.Contains(moderators, *name) {
			m.moderator.Store(nil)
			o.room.showMember(m)
		}
	}
}

// Command passes a command to the game. It is about that person or bot, unless about is nil.
func (o Operator) Command(about *Person, command core.Command) (reply string, _ error) {
	r, helped := o.room, o.room.members
	if r.run == nil {
		return "", fmt.Errorf("room %s has no world", r.Name)
	}
	if about != nil {
		if r.run.roster.players[about.player].number != about.ID { // The world's own id may have gone to someone else.
			return "", fmt.Errorf("player %d is in no world", about.ID)
		}
		command.Player, helped = about.player, nil
		if m := r.run.member(about.player); m != nil {
			helped = []*member{m}
		}
	}
	defer r.readScene()
	reply, err := r.run.World.Command(command)
	if declared, _ := r.Template.Game.Command(command.Name); err == nil && declared.Unranks(command) {
		for _, m := range helped {
			m.unranked = true
		}
	}
	return reply, err
}

// People lists the members, and then the bots.
func (o Operator) People() (people []Person) {
	r, place := o.room, map[core.PlayerID]int{}
	for i, m := range r.members {
		people, place[m.player] = append(people, r.describe(m)), i
	}
	if r.run == nil {
		return people
	}
	for _, row := range r.run.readStandings() {
		if i, isMember := place[row.Player]; isMember {
			people[i].Score, people[i].Alive = row.Score, row.Alive
		} else {
			people = append(people, r.describeRow(row))
		}
	}
	return people
}

// Expel frees the seat, held or not, of everyone for whom goodbye returns one, and lists them.
func (o Operator) Expel(goodbye func(Person) *control.Problem) []Person {
	return o.each(goodbye, o.room.remove)
}

// Warn sends a refusal to everyone for whom warning returns one, and lists them.
func (o Operator) Warn(warning func(Person) *control.Problem) []Person {
	return o.each(warning, (*member).sendRefusal)
}

func (o Operator) each(problemFor func(Person) *control.Problem, do func(*member, *control.Problem)) (affected []Person) {
	for _, m := range slices.Clone(o.room.members) {
		person := o.room.describe(m)
		if problem := problemFor(person); problem != nil {
			do(m, problem)
			affected = append(affected, person)
		}
	}
	return affected
}

// Retract removes from the history, and from everyone's screen, the lines of those who match, among the members and the departed.
func (o Operator) Retract(matches func(Person) bool, departed []Person) {
	r := o.room
	authors := r.chat.Remove(matches)
	for _, m := range r.members {
		if m.chatted && matches(r.describe(m)) {
			authors = append(authors, m.id)
		}
	}
	for _, person := range departed {
		if person.Room == r.Name && matches(person) {
			authors = append(authors, person.member)
		}
	}
	if slices.Sort(authors); len(authors) > 0 {
		r.checkpointIfEmpty()
		r.broadcast(&control.ServerMessage{Body: &control.ServerMessage_Retraction{Retraction: &control.Retraction{Members: slices.Compact(authors)}}})
	}
}
