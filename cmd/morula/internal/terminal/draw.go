package terminal

import (
	"fmt"
	"slices"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
)

const (
	minColumns, minRows = 60, 20
	nameColumns         = 14
	hudLeaders          = 5
	// quietAfter is longer than the time between a server's pings.
	quietAfter = 2 * time.Second
)

func (s *seat) draw(now time.Time) {
	s.beginFrame()
	if s.columns < minColumns || s.rows < minRows {
		s.showCard("The window is too small.", fmt.Sprintf("It needs %d by %d.", minColumns, minRows))
		return
	}
	var heading, keys string
	if s.sight.flying() {
		s.drawField(now)
		heading, keys = s.drawHUD()
	} else {
		heading, keys = s.drawLobby()
	}
	s.drawMessages(now)
	s.putBar(0, heading, s.connection(now))
	if s.chatting {
		shown := s.chat[max(len(s.chat)-(s.columns-10)/2, 0):] // Even wide letters fit.
		s.putBar(s.rows-1, "Say: "+string(shown)+"_", "Esc cancels")
	} else {
		s.putBar(s.rows-1, keys, "T chat · Q quit")
	}
	s.screen.Show()
}

func (s *seat) connection(now time.Time) string {
	switch {
	case s.sight.resuming:
		return "reconnecting"
	case now.Sub(s.sight.heardAt) > quietAfter:
		return "no answer"
	case s.client.UsesUDP():
		return "UDP"
	}
	return "TCP"
}

func (s *seat) drawMessages(now time.Time) {
	for i, m := range s.sight.messages {
		if !s.sight.flying() || now.Sub(m.at) < messageTime {
			s.put(1, s.rows-1-len(s.sight.messages)+i, m.text, plain().Foreground(tcell.ColorYellow))
		}
	}
}

func (s *seat) drawHUD() (heading, keys string) {
	status := s.sight.status
	for i, l := range s.sight.leaders[:min(len(s.sight.leaders), hudLeaders)] {
		row := fmt.Sprintf(" %s%6.0f ", fit(s.sight.names[l.player], nameColumns), l.score)
		s.put(s.columns-widthOf(row), 1+i, row, plain().Foreground(s.colourOf(l.player)))
	}
	heading = fmt.Sprintf("Score %d   Shields %d   Rocks %d   Ships %d   %d:%02d",
		status.score, status.shields, status.rocks, status.shipsUp, status.seconds/60, status.seconds%60)
	switch {
	case status.countdownMs > 0:
		hull := hulls()[s.hull]
		s.putCentred(s.columns/2, s.rows/4, fmt.Sprintf(" %s (%s) launches in %d ", hull.name, hull.trait, (status.countdownMs+999)/1000), bright())
		keys = "A D ship"
	case status.alive:
		keys = "W thrust · A D turn · Space fire · F auto"
	default:
		banner := " Your ship is wrecked "
		if status.followed != s.sight.self {
			banner = " Watching " + s.sight.names[status.followed] + " "
		}
		s.putCentred(s.columns/2, s.rows/4, banner, bright())
		keys = "Tab watch another"
	}
	if s.isHost() {
		keys += " · X end"
	}
	return heading, keys
}

func (s *seat) drawLobby() (heading, keys string) {
	lobby, room := s.sight.lobby, s.client.Room()
	heading, keys = title+"   room "+room.Name, "A D ship · Enter ready"
	if s.isHost() {
		keys = "A D ship · Enter start"
	}
	const listTop = 11
	left, listRows := (s.columns-minColumns)/2+2, s.rows-1-maxMessages-listTop
	s.drawHulls(s.columns/2, 2)

	s.put(left, listTop-1, fmt.Sprintf("Players %d/%d", len(lobby.Members), room.Seats), bright())
	me := slices.IndexFunc(lobby.Members, func(m client.Member) bool { return m.ID == s.client.Member() })
	for row, i := range rowsWith(me, len(lobby.Members), listRows) {
		s.put(left, listTop+row, fit(lobby.Members[i].Name, nameColumns)+" "+standing(lobby.Members[i], lobby), emphasis(i == me))
	}
	if left += minColumns / 2; lobby.Phase == client.PhaseLeaderboard {
		s.put(left, listTop-1, "Results", bright())
		me = slices.IndexFunc(lobby.Results, func(r client.Result) bool { return r.Member == s.client.Member() })
		for row, i := range rowsWith(me, len(lobby.Results), listRows) {
			s.put(left, listTop+row, fmt.Sprintf("%2d. %s%7.0f", i+1, fit(lobby.Results[i].Name, nameColumns), lobby.Results[i].Score), emphasis(i == me))
		}
	} else if !s.isHost() {
		s.put(left, listTop-1, "The host starts the match.", plain())
	}
	return heading, keys
}

// rowsWith picks the first rows of a list that fit, with the player's own in place of the last if need be.
func rowsWith(own, count, fitting int) (indices []int) {
	for i := range min(count, fitting) {
		indices = append(indices, i)
	}
	if own >= fitting {
		indices[fitting-1] = own
	}
	return indices
}

func emphasis(own bool) tcell.Style {
	if own {
		return plain().Foreground(tcell.ColorWhite).Bold(true)
	}
	return plain()
}

func standing(m client.Member, lobby client.Lobby) string {
	switch {
	case m.Away:
		return "away"
	case m.ID == lobby.Host:
		return "host"
	case m.Ready:
		return "ready"
	}
	return ""
}

// drawHulls shows the ships to choose from, side by side.
func (s *seat) drawHulls(centre, top int) {
	const columns, rows, radius, up = 14, 5, 9, 3 * turn / 4
	for i, hull := range hulls() {
		left, colour, label := centre+(2*i-len(hulls()))*columns/2, tcell.ColorGray, fmt.Sprint(i+1, " ", hull.name)
		if i == s.hull {
			colour, label = tcell.ColorAqua, "["+label+"]"
		}
		s.canvas.reset(columns, rows)
		width, height := s.canvas.size()
		c := camera{middle: point{width / 2, height / 2}, unitsPerDot: 1}
		s.canvas.polygon(c.outline(core.Entity{Kind: kindShip, Size: radius, Extra: uint32(up | i<<hullShift)}), colour)
		s.canvas.show(s.screen, left, top)
		s.putCentred(left+columns/2, top+rows, label, plain().Foreground(colour).Bold(i == s.hull))
		s.putCentred(left+columns/2, top+rows+1, hull.trait, plain().Foreground(colour))
	}
}
