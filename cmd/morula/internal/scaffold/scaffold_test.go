package scaffold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const checkout = "../../../.."

// The browser's tests build and play what is written.
func TestTheGameIsNamedAfterItsFolder(t *testing.T) {
	for folder, want := range map[string]string{"Space Race 2": "space-race", "hill_v2": "hill-v2", "游戏": "bumpers"} {
		dir := filepath.Join(t.TempDir(), folder)
		name, err := Write(dir, checkout)
		main, _ := os.ReadFile(filepath.Join(dir, "main.go"))
		if err != nil || name != want || !strings.Contains(string(main), `"`+want+`"`) {
			t.Errorf("%s: got %q, %v, and\n%s", folder, name, err, main)
		}
	}
}

func TestNothingIsWrittenAfterABadArgument(t *testing.T) {
	withModule := func(path string) string {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module "+path+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		return dir
	}
	fresh, other := filepath.Join(t.TempDir(), "game"), withModule("example.com/other")
	for want, args := range map[string][2]string{
		"is not empty":          {other, checkout},
		"is not the top folder": {fresh, "."},
		"example.com/other":     {fresh, other},
		"too old":               {fresh, withModule(engineModule)},
	} {
		if _, err := Write(args[0], args[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	entries, _ := os.ReadDir(other)
	if _, err := os.Stat(fresh); err == nil || len(entries) != 1 {
		t.Error("files were written")
	}
}
