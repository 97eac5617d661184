package cells

import (
	"strings"
	"testing"

	"github.com/morula-engine/morula/core"
)

func TestCommandsChangeAPlayer(t *testing.T) {
	w := newTable(t, core.Values{"PLAYER_MERGE_TIME": 1000})
	id := w.seat(0, 0, 100)
	apply := func(name string, value float64) {
		t.Helper()
		if _, err := w.world.Command(core.Command{Name: name, Player: id, Value: value}); err != nil {
			t.Fatal(err)
		}
	}
	apply("mass", 5000)
	apply("explode", 0)
	if w.tick(40); len(w.all(KindPlayer)) != 16 || !near(totalMass(w.Cells(nil)), 5000) {
		t.Fatalf("the cells are %v", w.Cells(nil))
	}
	apply("merge", 0)
	w.until(200, "the cells merged", func() bool { return len(w.all(KindPlayer)) == 1 })
	apply("minions", 2)
	w.tick(3)
	apply("kill", 0)
	if w.tick(1); w.Status(id).Alive || len(w.heard(core.EventDied)) != 1 || len(w.heard(core.EventBotJoined)) != 2 {
		t.Errorf("the events are %v", w.events)
	}
}

func TestABadCommandSaysWhyAndChangesNothing(t *testing.T) {
	w := newTable(t, core.Values{"BOTS": 1})
	alive, dead := w.seat(0, 0, 100), w.world.Join()
	w.tick(1)
	before := w.Hash()
	for want, c := range map[string]core.Command{
		"needs a player":   {Name: "kill"},
		"no player 900":    {Name: "kill", Player: 900},
		"is not alive":     {Name: "merge", Player: dead},
		"must be from 1":   {Name: "mass", Player: alive},
		"a whole number":   {Name: "minions", Player: alive, Value: 1.5},
		"only a person":    {Name: "minions", Player: 3},
		`no command "fly"`: {Name: "fly", Player: alive},
	} {
		if _, err := w.world.Command(c); err == nil || !strings.Contains(err.Error(), want) || w.Hash() != before {
			t.Errorf("%+v gave %v, want %q", c, err, want)
		}
	}
}

func TestSettingsChangeInARunningWorld(t *testing.T) {
	w := newTable(t, core.Values{"BOTS": 5})
	id := w.seat(0, 0, 100)
	w.tick(10)
	if w.world.Tune(resolve(t, core.Values{"MAP_HW": 5000, "PELLET_COUNT": 9})) || w.PelletCount != 0 {
		t.Error("the map changed under the players")
	}
	if !w.world.Tune(resolve(t, core.Values{"BOTS": 2, "PELLET_COUNT": 7, "MINIONS": 1})) {
		t.Fatal("the settings were refused")
	}
	w.tick(2)
	if len(w.Standings(nil)) != 3 || len(w.heard(core.EventBotLeft)) != 3 || len(w.all(KindPellet)) != 7 || w.minions != 1 || !w.Status(id).Alive {
		t.Errorf("the standings are %v, with %d pellets", w.Standings(nil), len(w.all(KindPellet)))
	}
}

func TestMorePelletsGetAGridThatFitsThem(t *testing.T) {
	w := newTable(t, core.Values{"PELLET_COUNT": 10})
	w.tick(1)
	w.world.Tune(resolve(t, core.Values{"PELLET_COUNT": 20000}))
	if found := w.Look(nil, w.area, 1<<KindPellet); len(found) != 10 || w.pellets.expected != 20000 {
		t.Errorf("a grid for %d pellets holds %d", w.pellets.expected, len(found))
	}
}
