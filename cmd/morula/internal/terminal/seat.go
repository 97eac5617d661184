package terminal

import (
	"context"
	"slices"
	"time"
	"unicode"

	"github.com/gdamore/tcell/v2"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
)

const (
	inputEvery = 10 * time.Millisecond
	// maxCatchUp is the most input that is sent after a stall, which is as much as the server grants.
	maxCatchUp    = 300 * time.Millisecond
	redrawEvery   = 250 * time.Millisecond
	maxChatLength = 200
)

// seat is a stay in one lobby. Whatever fails to send, the feed reports.
type seat struct {
	*terminal
	client *client.Client
	feed   *feed
	sight  sight
	canvas canvas

	stick    stick
	inputAt  time.Time // when the next is due
	chat     line
	chatting bool
	watching int // counts the presses of Tab
}

// play returns nil when the player quits.
func (s *seat) play(ctx context.Context) error {
	pulse := time.NewTicker(inputEvery)
	defer pulse.Stop()
	s.sight = <-s.feed.sights
	for drawnAt := (time.Time{}); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-s.feed.ended:
			return s.feed.err
		case next := <-s.feed.sights:
			if next.flying() && !s.sight.flying() {
				s.stick, s.inputAt = stick{}, time.Now()
				s.stick.press(actionChoose, s.hull)
			}
			s.sight = next
		case event := <-s.events:
			if key, ok := event.(*tcell.EventKey); !ok {
				s.screen.Sync() // It may have been resized.
			} else if s.handle(key) {
				return nil
			}
		case <-pulse.C:
			if s.steer(time.Now()); time.Since(drawnAt) < redrawEvery {
				continue
			}
		}
		drawnAt = time.Now()
		s.draw(drawnAt)
	}
}

func (s *seat) steer(now time.Time) {
	if now.Sub(s.inputAt) > maxCatchUp {
		s.inputAt = now.Add(-maxCatchUp)
	}
	for ; s.sight.flying() && !s.inputAt.After(now); s.inputAt = s.inputAt.Add(inputEvery) {
		_ = s.client.Send(s.stick.next())
	}
}

func (s *seat) isHost() bool { return s.sight.lobby.Host == s.client.Member() }

// letterOf reads the arrows as W, A, S and D.
func letterOf(key *tcell.EventKey) rune {
	if key.Key() == tcell.KeyRune {
		return unicode.ToLower(key.Rune())
	}
	return map[tcell.Key]rune{
		tcell.KeyUp: 'w', tcell.KeyLeft: 'a', tcell.KeyDown: 's', tcell.KeyRight: 'd', tcell.KeyEnter: '\n', tcell.KeyTab: '\t',
	}[key.Key()]
}

func (s *seat) handle(key *tcell.EventKey) (quit bool) {
	switch letter := letterOf(key); {
	case s.chatting:
		s.typeChat(key)
	case letter == 'q':
		return true
	case letter == 't':
		s.chatting = true
	case letter == 'x' && s.sight.flying():
		_ = s.client.EndMatch()
	case s.sight.flying() && s.sight.status.countdownMs == 0:
		s.fly(letter)
	case letter == '\n' && !s.sight.flying():
		s.proceed()
	default:
		s.chooseHull(letter)
	}
	return false
}

func (s *seat) typeChat(key *tcell.EventKey) {
	entered := s.chat.edit(key, maxChatLength)
	if entered && len(s.chat) > 0 {
		_ = s.client.Say(s.chat.String())
	}
	if entered || key.Key() == tcell.KeyEscape {
		s.chat, s.chatting = nil, false
	}
}

func (s *seat) proceed() {
	if s.isHost() {
		_ = s.client.StartMatch()
		return
	}
	ready := slices.ContainsFunc(s.sight.lobby.Members, func(m client.Member) bool { return m.ID == s.client.Member() && m.Ready })
	_ = s.client.SetReady(!ready)
}

func (s *seat) chooseHull(letter rune) {
	switch count := len(hulls()); {
	case letter == 'a':
		s.hull = (s.hull + count - 1) % count
	case letter == 'd':
		s.hull = (s.hull + 1) % count
	case letter >= '1' && int(letter-'1') < count:
		s.hull = int(letter - '1')
	default:
		return
	}
	s.stick.presses = nil
	s.stick.press(actionChoose, s.hull)
}

func (s *seat) fly(letter rune) {
	switch stick := &s.stick; letter {
	case 'w':
		stick.thrust = thrustInputs
	case 's':
		stick.thrust = 0
	case 'a':
		stick.left, stick.right = turnInputs, 0
	case 'd':
		stick.left, stick.right = 0, turnInputs
	case ' ':
		stick.press(actionFire, 0)
	case 'f':
		stick.autoFire = !stick.autoFire
	case '\t':
		if leaders := s.sight.leaders; len(leaders) > 0 && !s.sight.status.alive {
			s.watching++
			stick.press(core.ActionSpectate, int(leaders[s.watching%len(leaders)].player))
		}
	}
}
