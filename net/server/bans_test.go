package server_test

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
	"github.com/morula-engine/morula/net/server"
	"github.com/morula-engine/morula/net/sqlite"
)

func startOnFolder(t *testing.T, dir string) *site {
	config := dots(nil)
	data := must(sqlite.Open(dir, slog.New(slog.DiscardHandler)))
	t.Cleanup(func() { _ = data.Close() })
	config.Store = data
	return start(t, config)
}

func TestBansAndMutesReachEveryServerOnAFolderAndLast(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	a, b := startOnFolder(t, dir), startOnFolder(t, dir)
	ann, bob := a.dial(client.Options{Name: "Ann"}), a.dial(client.Options{Name: "Bob"})
	b.dial(client.Options{Guest: ann.Guest()})
	bobElsewhere := b.dial(client.Options{Guest: bob.Guest()})
	toldOfMute := func(u client.Update) bool {
		return u.Kind == client.UpdateRefusal && strings.HasSuffix(u.Refusal.Text, ": spam")
	}

	must(a.host.Command(a.ctx, "mute Bob 1h spam"))
	b.receiveUntil(bobElsewhere, "the mute", toldOfMute)
	if answer := must(a.host.Command(a.ctx, "ban Ann")); strings.Contains(answer, "keeps no data") {
		t.Error(answer)
	}
	b.waitForCloses("banned", 1)
	a.stop()
	b.stop()

	later := startOnFolder(t, dir)
	later.expectRefusal(client.Options{Guest: ann.Guest()}, "banned")
	later.receiveUntil(later.dial(client.Options{Guest: bob.Guest()}), "the mute again", toldOfMute)
	must(later.host.Command(later.ctx, "pardon Ann"))
	later.dial(client.Options{Guest: ann.Guest()})
}

func TestAGamesCommandMayNotTakeABuiltInName(t *testing.T) {
	config := dots(nil)
	config.Rooms[0].Game.Commands = []core.CommandDef{{Name: "kick", Help: "Kick the ball"}}
	if _, err := server.New(config); err == nil || !strings.Contains(err.Error(), `"kick"`) {
		t.Errorf("got %v", err)
	}
}
