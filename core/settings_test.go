package core

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
)

type raceSettings struct {
	Laps    int     `setting:"LAPS" default:"3" range:"1 10" help:"Laps in a race"`
	Grip    float32 `setting:"GRIP" default:"0.5" range:"0 1" help:"Grip"`
	Rain    bool    `setting:"RAIN" default:"false" help:"Rain"`
	Title   string  `setting:"TITLE" default:"cup" range:"1 4" help:"Title"`
	Derived int
}

func race() Definition {
	return Definition{
		Name: "race", Settings: SettingsOf[raceSettings](),
		Modes: []Mode{{"sprint", Values{"LAPS": 1}}, {"wet", Values{"RAIN": true, "GRIP": 0.25}}},
		Check: func(values Values) error {
			if s := Read[raceSettings](values); s.Rain && s.Grip == 1 {
				return errors.New("rain allows no full grip")
			}
			return nil
		},
	}
}

func TestResolveLaysChangesOverTheModeOverTheDefaults(t *testing.T) {
	for _, c := range []struct {
		mode    string
		changes Values
		want    raceSettings
	}{
		{"", nil, raceSettings{1, 0.5, false, "cup", 0}},
		{"WET", Values{" laps": "1e1", "Grip": 0, "TITLE": "éééé"}, raceSettings{10, 0, true, "éééé", 0}}, //nolint:gocritic // The space is under test.
		{"wet", Values{"RAIN": 0.0}, raceSettings{3, 0.25, false, "cup", 0}},
		{"sprint", Values{"RAIN": " True"}, raceSettings{1, 0.5, true, "cup", 0}},
	} {
		values, err := race().Resolve(c.mode, c.changes)
		if got := Read[raceSettings](values); err != nil || got != c.want || Read[RoomSettings](values).ChatHistory != 25 {
			t.Errorf("%q with %v: got %+v, %v", c.mode, c.changes, got, err)
		}
	}
}

func TestResolveNamesTheKeyAndWhatIsAllowed(t *testing.T) {
	for want, changes := range map[string]Values{
		"LAPS is 11: it must be a whole number from 1 to 10": {"LAPS": 11},
		"LAPS is 1.5: it must be a whole number":             {"LAPS": 1.5},
		"LAPS is true":                                       {"LAPS": true},
		"LAPS is null":                                       {"LAPS": nil},
		"LAPS is a list":                                     {"LAPS": []any{1}},
		"GRIP is NaN: it must be a number from 0 to 1":       {"GRIP": math.NaN()},
		`GRIP is "0,5"`:                                      {"GRIP": "0,5"},
		"RAIN is 2: it must be true or false":                {"RAIN": 2},
		"TITLE is 5: it must be a text of 1 to 4 characters": {"TITLE": 5},
		`TITLE is "final"`:                                   {"TITLE": "final"},
		`"lap": the nearest that race has are LAPS`:          {"lap": 1},
		`LAPS is given twice, as "LAPS" and "laps"`:          {"LAPS": 1, "laps": 2},
		"rain allows no full grip":                           {"RAIN": true, "GRIP": 1},
	} {
		if _, err := race().Resolve("", changes); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%v: got %v, want %s", changes, err, want)
		}
	}
	if _, err := race().Resolve("dry", nil); fmt.Sprint(err) != `race has no mode "dry": it has sprint, wet` {
		t.Errorf("got %v", err)
	}
}

func TestANumberWithNoRangePanics(t *testing.T) {
	defer func() {
		if cause := recover(); !strings.Contains(fmt.Sprint(cause), "setting SIZE") {
			t.Errorf("the panic is %v", cause)
		}
	}()
	SettingsOf[struct {
		Size int `setting:"SIZE" default:"1"`
	}]()
}
