package cli

import (
	"runtime/debug"
	"testing"
)

func TestTheCommitComesFromTheCheckoutOrTheModulesVersion(t *testing.T) {
	const installed = "v0.0.0-20260102030405-0123456789ab"
	for want, build := range map[string]*debug.BuildInfo{
		"unknown":      {Main: debug.Module{Version: "(devel)"}},
		"0123456789ab": {Main: debug.Module{Version: installed}},
		"0123456789abcdef, with changes": {
			Main:     debug.Module{Version: installed + "+dirty"},
			Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: "0123456789abcdef"}, {Key: "vcs.modified", Value: "true"}},
		},
	} {
		if got := commitOf(build); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
