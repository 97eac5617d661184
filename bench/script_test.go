package bench

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/gems"
	"github.com/morula-engine/morula/core/shooter"
	"github.com/morula-engine/morula/net/server"
)

func TestAScriptLoopsAndSendsEachActionOnce(t *testing.T) {
	script, err := ReadScript(writeTemporary(t, "\ufeff"+`{"Steps": [{"ms": "80", "x": 5, "held": 3, "action": 16, "arg": 2}, {"ms": 1, "y": 7},]} // Loops.`))
	if err != nil {
		t.Fatal(err)
	}
	press, hold, last := core.Input{X: 5, Held: 3, Action: 16, Arg: 2}, core.Input{X: 5, Held: 3}, core.Input{Y: 7}
	for number, want := range map[int][]core.Input{1: {press, hold, last, press}, 2: {last, press, hold, last}} {
		d := newDriver(script, number)
		var got []core.Input
		for range want {
			got = append(got, d.next(core.Spec{InputMs: 40}))
		}
		if !slices.Equal(got, want) {
			t.Errorf("player %d sends %v, want %v", number, got, want)
		}
	}
}

func TestABadScriptNamesItsFault(t *testing.T) {
	for want, text := range map[string]string{
		"has 0 steps":       `{}`,
		"steps[1]: ms is 0": `{"steps": [{"ms": 5}, {"x": 1}]}`,
		"spread from 0":     `{"steps": [{"ms": 5, "spread": -1}]}`,
		"held":              `{"steps": [{"ms": 5, "held": 256}]}`,
		"unknown key":       `{"steps": [{"ms": 5, "keys": 1}]}`,
	} {
		_, err := ReadScript(writeTemporary(t, text))
		wantBadInput(t, err, want)
	}
}

func TestAnyGameIsTimedByItsBotsOrAScript(t *testing.T) {
	timeRoom := func(room server.Room, o RoomOptions) (got timing) {
		var line strings.Builder
		o.Rooms, o.JSON = []server.Room{room}, true
		if err := TimeRooms(&line, o); err != nil || json.Unmarshal([]byte(line.String()), &got) != nil {
			t.Fatalf("got %s, %v", &line, err)
		}
		return got
	}
	room := server.Room{Name: "gems", Game: gems.Definition(), Settings: core.Values{"BOTS": 2}}
	script := &Script{Steps: []ScriptStep{{Ms: 500, Spread: 3}}}
	watched, random := timeRoom(room, RoomOptions{Players: 2, Spectate: true}), timeRoom(room, RoomOptions{Players: 2})
	scripted, again := timeRoom(room, RoomOptions{Players: 2, Script: script}), timeRoom(room, RoomOptions{Players: 2, Script: script, Threads: 2})
	if watched.Hash == random.Hash || random.Hash == scripted.Hash || scripted.Hash != again.Hash || watched.BytesPerPlayer == 0 {
		t.Errorf("watched: %+v\nrandom: %+v\nscripted: %+v\nagain: %+v", watched, random, scripted, again)
	}
	if match := timeRoom(server.Room{Name: "duel", Game: shooter.Definition()}, RoomOptions{}); match.Players < 1 {
		t.Errorf("a match got %v players", match.Players)
	}
}
