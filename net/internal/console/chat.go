package console

import (
	"context"
	"errors"
	"net/netip"
	"strings"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/guard"
	"github.com/morula-engine/morula/net/internal/room"
)

// maxChatLines bounds an answer in the chat, which shows no more anyway.
const maxChatLines = 50

// Intercept handles a player's message if it is a login or a command, and answers in that player's chat. If it
// returns true, nobody else may see the message, as it can hold a password. Encrypted says that it came over TLS.
func (c *Console) Intercept(ctx context.Context, session *room.Session, request *control.ClientMessage, encrypted bool) bool {
	var answer string
	var err error
	address := session.Identity().Address
	if proof, isProof := request.GetBody().(*control.ClientMessage_Login); isProof {
		answer, err = c.login(session, func() (string, error) { return c.Moderators.CheckProof(address, session.LoginNonce(), proof.Login) })
	} else if password, isLogin := control.CutLogin(request.GetChat()); isLogin && !encrypted && isPublic(address) {
		c.Refused("clear_password")
		c.Log.Warn("a login was refused, because its password crossed the internet unencrypted: if it is a moderator's, change it", "address", address)
		answer = "Refused: that password crossed the internet unencrypted, so have it changed.\nLog in from this server's own page, or over TLS."
	} else if isLogin {
		answer, err = c.login(session, func() (string, error) { return c.Moderators.Check(address, password) })
	} else if verb, rest, isCommand := control.CutCommand(request.GetChat()); isCommand {
		answer, err = c.runForModerator(ctx, session, parse(verb+" "+rest))
	} else {
		return false
	}
	if err != nil {
		answer = strings.Replace(err.Error(), ". Choose ", ".\nChoose ", 1)
		answer = strings.ReplaceAll(answer, " or id:", "\nor id:") // A line of chat is short.
	}
	lines := strings.Split(answer, "\n")
	if len(lines) > maxChatLines {
		lines = append(lines[:maxChatLines-1], "…and more. Commands take a name as well as an id.")
	}
	session.Whisper(lines...)
	return true
}

func isPublic(address netip.Addr) bool { return address.IsGlobalUnicast() && !address.IsPrivate() }

func (c *Console) runForModerator(ctx context.Context, session *room.Session, l *line) (string, error) {
	switch {
	case session.Moderator() == "":
		return "", errors.New("commands are for moderators, who start with /login PASSWORD")
	case l.verb == "logout":
		session.SetModerator("")
		return "You are no longer a moderator.", nil
	}
	// A moderator sees one room: the names of private ones are secrets.
	l.room = ""
	return c.run(ctx, l, session)
}

func (c *Console) login(session *room.Session, check func() (name string, _ error)) (string, error) {
	address := session.Identity().Address
	name, err := check()
	switch {
	case errors.Is(err, guard.ErrGuessing):
		c.Refused("guessing")
		return "", err
	case err != nil:
		c.Refused("wrong_password")
		c.Log.Warn("a moderator's login failed", "address", address)
		return "", errors.New("that is no moderator's password")
	}
	c.Log.Info("a moderator logged in", "name", name, "address", address)
	session.SetModerator(name)
	return "You are the moderator " + name + ". /help lists your commands.", nil
}
