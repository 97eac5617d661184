package config

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/core/cells"
)

func TestTheOgarServersNamesWelcomesAndBotsCarryOver(t *testing.T) {
	dir, files := t.TempDir(), fstest.MapFS{}
	for name, text := range map[string]string{
		"multi/gameserver.ini":           "serverName = \"Blobs #1\"\nserverWelcome1 = Hi <b>\nserverWelcome2 = No teaming\nejectVelocity = 500",
		"multi/ai/botnames.txt":          "\ufeffAda\r\n\r\nZoë\r\n",
		"two/settings.json":              `{"serverName": "Two!", "listeningPort": 81, "worldPlayerBotNames": ["<*>Ada"]}`,
		"x/config.json":                  `[{"env": {"OGARX_MODE": "default/ffa", "OGARX_SERVER": "X ★"}}]`,
		"x/public/static/data/bots.json": `{"names": ["Ada"], "skins": []}`,
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{
		"multi/gameserver.ini": `"Blobs #1" "Blobs #1" "Hi <b>\nNo teaming" ["Ada" "Zoë"]`,
		"two/settings.json":    `"Two!" "Two!" "" ["Ada"]`,
		"x/config.json":        `"" "X ★" "" ["[BOT] Ada"]`,
	} {
		c, err := Load(Sources{Games: []core.Definition{cells.Definition()}, File: filepath.Join(dir, file), Getenv: func(string) string { return "" }})
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintf("%q %q %q %q", c.Site.Name, c.Rooms[0].Title, c.Site.MOTD, c.Site.BotNames); got != want {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
	}
}
