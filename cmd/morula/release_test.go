package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/client"
)

// released holds the guide's game as commit 1950eb6 gave it, and files that its binary wrote. None may ever be edited.
const released = "testdata/release-1950eb6"

func copyReleased(t *testing.T, folder string) string {
	dir := t.TempDir()
	sure(0, os.CopyFS(dir, os.DirFS(filepath.Join(released, folder))))
	return dir
}

func TestTheReleasedGuidesGameBuildsAndPlays(t *testing.T) {
	t.Parallel()
	dir, checkout, module := copyReleased(t, "guide"), sure(filepath.Abs("../..")), strings.TrimSuffix(module, "/")
	sure(0, os.WriteFile(filepath.Join(dir, "go.sum"), sure(os.ReadFile("../../go.sum")), 0o600))
	goTool(t, nil, "-C", dir, "mod", "init", "example.com/hill")
	goTool(t, nil, "-C", dir, "mod", "edit", "-require", module+"@v0.0.0", "-replace", module+"="+checkout)
	goTool(t, nil, "-C", dir, "build", "-mod=mod", "-o", "hill.exe")

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	hill := exec.CommandContext(ctx, filepath.Join(dir, "hill.exe"), "-listen", "127.0.0.1:0")
	printed := bufio.NewReader(sure(hill.StdoutPipe()))
	sure(0, hill.Start())
	defer func() { cancel(); _ = hill.Wait() }()
	url := "http://127.0.0.1:" + strings.TrimPrefix(strings.TrimSpace(sure(printed.ReadString('\n'))), "Play at http://localhost:")
	if script := get(t, url+"/games/hill/game.js"); !strings.Contains(script, "Stand on the hill") {
		t.Errorf("the game's client is %.100s", script)
	}

	const kindHill = 1
	ann := sure(client.Dial(ctx, url, client.Options{Name: "Ann"}))
	defer ann.Close()
	err := ann.Receive(ctx, func(u client.Update) bool {
		if u.Kind != client.UpdateState {
			return true
		}
		for e := range ann.World().Moving() {
			if e.Kind == kindHill {
				_ = ann.Send(core.Input{X: e.X, Y: e.Y, Action: core.ActionSpawn})
			}
		}
		own := ann.World().View().Own
		return len(own) == 0 || own[0] == 0 // It holds the score.
	})
	if err != nil {
		t.Errorf("Ann never scored on the hill: %v", err)
	}
}

func TestTheReleasesDataAndConfigOpenWhole(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--config", filepath.Join(released, "config.json"), "--data", copyReleased(t, "data"))
	const ann = "stttk5kz37n7q2fh"
	for game, want := range map[string]string{
		"cells":     "{[{" + ann + " Ann Ü 893.98 1}] []}",
		"shooter":   "{[{" + ann + " Ann Ü 0 1}] [{[{Button 1} {Ann Ü 0} {Otter 0}]}]}",
		"asteroids": "{[{" + ann + " Ann Ü 40 1}] [{[{Wasabi 90} {Ann Ü 40} {Lichen 40} {Yam 10}]}]}",
	} {
		board := decode[struct {
			Scores []struct {
				Guest, Name  string
				Best, Played float64
			}
			Matches []struct {
				Players []struct {
					Name  string
					Score float64
				}
			}
		}](t, get(t, s.url+"/api/leaderboard?game="+game))
		if got := fmt.Sprint(board); got != want {
			t.Errorf("%s has %s, want %s", game, got, want)
		}
	}
	if bans := s.ctl("bans"); !strings.Contains(bans, "198.51.100.7") || !strings.Contains(bans, "spamming") || !strings.Contains(bans, "203.0.113.0/24") {
		t.Errorf("the bans are:\n%s", bans)
	}
	token := strings.TrimSpace(string(sure(os.ReadFile(filepath.Join(released, "guest.token")))))
	guest := sure(client.Dial(t.Context(), s.url, client.Options{Guest: token, Room: "cells"}))
	defer guest.Close()
	if guest.Guest() != token || guest.Settings()["PLAYER_SPAWN_SIZE"] != 350.0 {
		t.Errorf("the guest's token became %s, and the spawn size is %v", guest.Guest(), guest.Settings()["PLAYER_SPAWN_SIZE"])
	}
}

// The log of cells has a command and a change of settings.
func TestTheReleasesInputLogsEndInTheSameWorlds(t *testing.T) {
	t.Parallel()
	for game, hash := range map[string]string{
		"asteroids": "dbedaf932fce575e", "cells": "23c4ea2da669f9c3", "gems": "27c6ab7ec557cad5", "shooter": "05e1473ba6a870e4", "tanks": "67729345753f36e5",
	} {
		if out, _ := morula(t, 0, "replay", filepath.Join(released, "logs", game+".ndjson")); !strings.Contains(out, "the last hash is "+hash) {
			t.Errorf("%s: %s", game, out)
		}
	}
}
