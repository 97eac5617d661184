package server

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/store"
)

// Stored boards have these ids. Never change the one here.
func TestTheIDOfRulesIsStable(t *testing.T) {
	want := store.Variant{Room: "big", Changes: `BOTS=4, NAME="a, B=1", PELLETS=1000000, TEAMS=true`}
	id, variant := describeRules("big", core.Values{"TEAMS": true, "PELLETS": 1e6, "BOTS": 4.0, "NAME": "a, B=1"})
	if id != "65590cfa1bd1" || variant != want {
		t.Errorf("the rules are %s, %+v", id, variant)
	}
	if id, variant := describeRules("ffa", core.Values{}); id != "" || variant != (store.Variant{}) {
		t.Errorf("the standard rules are %s, %+v", id, variant)
	}
}

func TestALongDescriptionIsCutButItsIDCoversAll(t *testing.T) {
	long := strings.Repeat("é", maxChangesText)
	one, variant := describeRules("a", core.Values{"A": long, "Z": 1.0})
	two, _ := describeRules("a", core.Values{"A": long, "Z": 2.0})
	if one == two || len(variant.Changes) > maxChangesText+len("…") || !utf8.ValidString(variant.Changes) {
		t.Errorf("the ids are %s and %s, for %q", one, two, variant.Changes)
	}
}
