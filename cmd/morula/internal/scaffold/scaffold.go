// Package scaffold writes the starting point for a game in a module of its own.
// The files are those of the folder bumpers, which is built and tested like any other package.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/morula-engine/morula/net/web"
)

const (
	engineModule = "github.com/morula-engine/morula"
	templateName = "bumpers"
	maxNameBytes = 32
)

//go:embed bumpers
var template embed.FS

// Write makes a game in dir, which must be new or empty, that builds with a checkout of Morula. It returns the game's name.
func Write(dir, checkout string) (name string, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return "", err
	}
	if entries, err := os.ReadDir(dir); len(entries) > 0 {
		return "", fmt.Errorf("%s is not empty: name a new folder", dir)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	name = gameName(filepath.Base(dir))
	files, err := moduleFiles(name, checkout)
	if err != nil {
		return "", fmt.Errorf("--source: %w", err)
	}
	game, _ := fs.Sub(template, templateName) // Sub fails only on a malformed path.
	if err := errors.Join(os.CopyFS(dir, game), os.CopyFS(filepath.Join(dir, "client"), web.Types())); err != nil {
		return "", err
	}
	title := strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "-", " ")
	rename := strings.NewReplacer(templateName, name, "Bumpers", title, "{{checkout}}", files.checkout)
	written := map[string][]byte{"go.mod": files.mod, "go.sum": files.sum}
	for _, path := range []string{"main.go", "README.md", "client/game.js"} {
		text, err := fs.ReadFile(game, path)
		if err != nil {
			return "", err
		}
		written[path] = []byte(rename.Replace(string(text)))
	}
	for path, data := range written {
		if err := os.WriteFile(filepath.Join(dir, path), data, 0o666); err != nil {
			return "", err
		}
	}
	return name, nil
}

// gameName keeps what a game's name, a room's and a module's may all hold of a folder's name.
func gameName(folder string) string {
	words := regexp.MustCompile(`[a-z][a-z0-9]*`).FindAllString(strings.ToLower(folder), -1)
	if len(words) == 0 {
		return templateName
	}
	name := strings.Join(words, "-")
	return strings.TrimRight(name[:min(len(name), maxNameBytes)], "-")
}

type module struct {
	checkout string
	mod, sum []byte
}

// moduleFiles takes over all of the checkout's requirements and sums, so that the first build has nothing to look up.
func moduleFiles(name, checkout string) (m module, err error) {
	if m.checkout, err = filepath.Abs(checkout); err != nil {
		return m, err
	}
	path := filepath.Join(m.checkout, "go.mod")
	text, err := os.ReadFile(path)
	if err != nil {
		return m, fmt.Errorf("%s is not the top folder of a checkout of Morula: %w", m.checkout, err)
	}
	file, err := modfile.Parse(path, text, nil)
	if err != nil {
		return m, err
	}
	if found := modfile.ModulePath(text); found != engineModule {
		return m, fmt.Errorf("%s is not a checkout of Morula: its module is %q", m.checkout, found)
	}
	if _, err := os.Stat(filepath.Join(m.checkout, "cmd", "cli")); err != nil {
		return m, fmt.Errorf("the checkout in %s is too old, since it has no cmd/cli: update it", m.checkout)
	}
	for _, tool := range file.Tool {
		err = errors.Join(err, file.DropTool(tool.Path))
	}
	required := []*modfile.Require{{}}
	required[0].Mod.Path, required[0].Mod.Version = engineModule, "v0.0.0"
	for _, r := range file.Require {
		required = append(required, &modfile.Require{Mod: r.Mod, Indirect: true})
	}
	file.SetRequireSeparateIndirect(required)
	err = errors.Join(err, file.AddModuleStmt("example.com/"+name), file.AddReplace(engineModule, "", m.checkout, ""))
	if err != nil {
		return m, err
	}
	file.Cleanup()
	m.mod = modfile.Format(file.Syntax)
	m.sum, err = os.ReadFile(filepath.Join(m.checkout, "go.sum"))
	return m, err
}
