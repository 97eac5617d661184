package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/morula-engine/morula/core"
)

var update = flag.Bool("update", false, "write the tables of docs/settings.md")

func readPage(t *testing.T, path string) string {
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

func TestTheSettingsPageIsFresh(t *testing.T) {
	const path, mark = "../../docs/settings.md", "<!-- The rest is written by: go test ./cmd/morula -run SettingsPage -update -->\n"
	page := readPage(t, path)
	intro, _, _ := strings.Cut(page, mark)
	want := intro + mark + settingsTable("Every room", core.SettingsOf[core.RoomSettings]())
	for _, game := range games() {
		want += settingsTable(game.Name, game.Settings) + modesTable(game)
	}
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if page != want {
		t.Error("docs/settings.md is stale: run go test ./cmd/morula -run SettingsPage -update")
	}
}

func settingsTable(title string, settings []core.Setting) string {
	table := "\n## " + title + "\n\n| Setting | Default | Allowed | Meaning |\n|---|---|---|---|\n"
	for _, s := range settings {
		allowed := strings.NewReplacer("a number from ", "", "a whole number from ", "whole, ").Replace(s.Allowed())
		table += fmt.Sprintf("| `%s` | %s | %s | %s |\n", s.Name, spell(s.Default), allowed, s.Help)
	}
	return table
}

func modesTable(game core.Definition) string {
	if len(game.Modes) == 0 {
		return ""
	}
	table := "\n### Modes of " + game.Name + "\n\nThe first is used when none is named.\n\n| Mode | Changes to the defaults |\n|---|---|\n"
	for _, mode := range game.Modes {
		var changes []string
		for _, name := range slices.Sorted(maps.Keys(mode.Values)) {
			changes = append(changes, "`"+name+"` "+spell(mode.Values[name]))
		}
		if changes == nil {
			changes = []string{"None"}
		}
		table += fmt.Sprintf("| `%s` | %s |\n", mode.Name, strings.Join(changes, ", "))
	}
	return table
}

func spell(value any) string {
	switch value := value.(type) {
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case string:
		return "`" + value + "`"
	}
	return fmt.Sprint(value)
}

func TestTheCommandsPageNamesEveryFlag(t *testing.T) {
	page := readPage(t, "../../docs/commands.md")
	overview, _ := morula(t, 0, "--help")
	commands := regexp.MustCompile(`(?m)^  ([a-z]+) `).FindAllStringSubmatch(overview, -1)
	if len(commands) == 0 {
		t.Fatalf("found no commands in:\n%s", overview)
	}
	for _, command := range commands {
		help, _ := morula(t, 0, command[1], "--help")
		for _, name := range regexp.MustCompile(`(?m)^ {6}(--[a-z-]+)`).FindAllStringSubmatch(help, -1) {
			if !strings.Contains(page, name[1]) {
				t.Errorf("docs/commands.md lacks %s %s", command[1], name[1])
			}
		}
	}
}
