// Package terminal plays asteroids over UDP on a text screen.
//
// One goroutine receives, and leaves a copy of what there is to see. Another
// takes keys, sends inputs and draws, so a slow terminal never holds up the connection.
package terminal

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/morula-engine/morula/net/client"
)

const (
	game        = "asteroids"
	dialTimeout = 15 * time.Second
	// maxNameLength only keeps the prompt on the screen; the room has its own limit.
	maxNameLength = 32
)

// Options say where to play, and as whom.
type Options struct {
	URL string
	// Room is a lobby by name. If it is empty, any with a seat will do.
	Room string
	// Name is asked for if it is empty.
	Name string
	// Pass is for a server that wants a token from its operator's site.
	Pass string
}

// Play runs on an initialised screen until the player quits or the context
// ends, which are no error, or until the connection does.
func Play(ctx context.Context, screen tcell.Screen, options Options) error {
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	screen.SetStyle(plain())
	t := &terminal{screen: screen, events: make(chan tcell.Event, 64)}
	go t.readEvents(ctx, quit)

	join := client.Options{Name: options.Name, Room: options.Room, Pass: options.Pass, UDP: true}
	if join.Room == "" {
		join.QuickMatch = game
	}
	if join.Name == "" {
		join.Name = t.askName(ctx)
	}
	for ctx.Err() == nil {
		err := t.visit(ctx, options.URL, &join)
		if ctx.Err() != nil {
			break
		}
		if problem, ok := errors.AsType[*client.Problem](err); !ok || problem.Reason != "returned" {
			return err
		}
		join.Room, join.QuickMatch = "", game // The lobby went on without the player.
	}
	return nil
}

// terminal is what lasts from one lobby to the next.
type terminal struct {
	screen tcell.Screen
	events chan tcell.Event
	hull   int
	// columns and rows hold still for a frame, while the screen's own size may change at any moment.
	columns, rows int
}

// readEvents ends with the screen. Ctrl-C works here, whatever the rest waits for.
func (t *terminal) readEvents(ctx context.Context, quit func()) {
	defer quit()
	for event := t.screen.PollEvent(); event != nil; event = t.screen.PollEvent() {
		switch event := event.(type) {
		case *tcell.EventError: // The terminal has gone.
			return
		case *tcell.EventKey:
			if event.Key() == tcell.KeyCtrlC {
				return
			}
		}
		select {
		case t.events <- event:
		case <-ctx.Done():
			return
		}
	}
}

func (t *terminal) askName(ctx context.Context) string {
	var name line
	for {
		t.showCard("Your name", name.String()+"_", "", "Enter joins · Ctrl-C quits")
		select {
		case <-ctx.Done():
			return ""
		case event := <-t.events:
			if key, ok := event.(*tcell.EventKey); ok && name.edit(key, maxNameLength) && len(name) > 0 {
				return name.String()
			}
		}
	}
}

// visit stays in one lobby, for any number of matches.
func (t *terminal) visit(ctx context.Context, url string, join *client.Options) error {
	t.showCard("Joining " + url)
	dialing, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	c, err := client.Dial(dialing, url, *join)
	if err != nil {
		return err
	}
	join.Guest = c.Guest()
	s := &seat{terminal: t, client: c, feed: newFeed(c)}
	defer func() {
		c.Leave()
		<-s.feed.ended
	}()
	if room := c.Room(); room.Game != game {
		return fmt.Errorf("the room %q plays %q, and a terminal only %s", room.Name, room.Game, game)
	}
	return s.play(ctx)
}

// line is text that is being typed.
type line []rune

func (l *line) String() string { return string(*l) }

// edit takes a key, and reports whether it was Enter.
func (l *line) edit(key *tcell.EventKey, maxLength int) (entered bool) {
	switch key.Key() {
	case tcell.KeyRune:
		if len(*l) < maxLength {
			*l = append(*l, key.Rune())
		}
	case tcell.KeyBackspace, tcell.KeyBackspace2:
		*l = (*l)[:max(len(*l)-1, 0)]
	}
	return key.Key() == tcell.KeyEnter
}
