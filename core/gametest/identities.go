package gametest

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/morula-engine/morula/core"
)

// What follows draws from run.side, so that it changes nothing for a game that does not take it.

// guests is how many different people come and go, so that some come back.
const guests = 8

// These are in one name and in every guest id and account, and are unlikely to be in a save by chance.
const rareName, guestPrefix = "Zoë 🙂", "guest-"

func (r *run) join() core.PlayerID {
	if !r.world.WantsIdentity() {
		return r.world.Join()
	}
	var who core.Identity
	if r.Identity != nil {
		who = r.Identity(&r.side)
	}
	names := [...]string{"", "Ann", "Ann", "admin", rareName}
	who.Name, who.Guest, who.Account = names[r.side.Below(len(names))], fmt.Sprint(guestPrefix, r.side.Below(guests)), ""
	if r.side.Below(3) == 0 {
		who.Account = "account of " + who.Guest
	}
	if who.Data = r.saved[who.Guest]; r.side.Below(10) == 0 {
		who.Data = []byte("\xff") // An earlier version of the game may have saved anything.
	}
	id := r.world.JoinAs(who)
	r.guests[id] = who.Guest
	return id
}

// anonymizes does what a host does before it puts a save in an input log.
func (c Case) anonymizes(t *testing.T) {
	r := c.start(t, 10, nil)
	r.play(t, goldenSteps/3)
	game, ok := r.world.Game().(interface{ Anonymize(func(string) string) })
	if !ok {
		t.Fatal("a game with Identify and Save needs the method Anonymize(pseudonym func(string) string), or a restored world " +
			"cannot be recorded. It may be empty if the game keeps no name, guest id or account.")
	}
	hash := r.world.Game().Hash()
	game.Anonymize(func(text string) string { return fmt.Sprintf("%x", text) })
	if r.world.Game().Hash() != hash {
		t.Error("Anonymize changed the hash")
	}
	save := r.world.Save(nil)
	if bytes.Contains(save, []byte(rareName)) || bytes.Contains(save, []byte(guestPrefix)) {
		t.Error("Anonymize left a name, guest id or account in the save")
	}
}

// keepSaves does what a host does after each Leave and each step.
func (r *run) keepSaves() {
	out := &r.world.Scene().Outbox
	for _, save := range out.Saves {
		r.saved[r.guests[save.Player]] = bytes.Clone(save.Data)
	}
	out.Saves = out.Saves[:0]
}

func (r *run) sendMessages() {
	if _, receives := r.world.Game().(core.Receiver); !receives || len(r.people) == 0 || r.side.Below(4) != 0 {
		return
	}
	m := core.Message{Type: "unknown"}
	if r.Message != nil {
		m = r.Message(&r.side)
	}
	if r.Message == nil || r.side.Below(4) == 0 {
		nonsense := [...]string{`null`, `{}`, `[]`, `-1`, `1e308`, `4294967296`, `""`, `[null,{"":[]}]`, `true`}
		m.Data = []byte(nonsense[r.side.Below(len(nonsense))])
	}
	if err := r.world.Message(r.people[r.side.Below(len(r.people))], m); err != nil {
		r.fault = fmt.Errorf("a message from Case.Message was refused: %w", err)
	}
}

func (r *run) giveCommand() {
	if len(r.commands) == 0 || r.side.Below(10) != 0 {
		return
	}
	declared := r.commands[r.side.Below(len(r.commands))]
	command := core.Command{Name: declared.Name}
	if rows := r.world.Game().Standings(nil); declared.TakesPlayer && len(rows) > 0 {
		command.Player = rows[r.side.Below(len(rows))].Player
	}
	if declared.Amount != "" {
		amounts := [...]float64{0, 1, 2, 3, 500, 0.5, -1, 1e300}
		command.Value = amounts[r.side.Below(len(amounts))]
	}
	_, _ = r.world.Command(command) // One that fails is not logged, so the replay shows whether it changed anything.
}
