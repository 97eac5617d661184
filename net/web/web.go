// Package web holds the browser client: the page, the modules that all games
// share with their types, and the files of each built-in game.
//
// The files are built from src by "npm run build" and committed, so that
// building the server needs only Go.
package web

import (
	"embed"
	"io/fs"
)

// The linker leaves out whichever of these a program does not ask for.
var (
	//go:embed dist/page dist/admin
	pages embed.FS
	//go:embed dist/games
	games embed.FS
	//go:embed dist/types
	types embed.FS
)

// ContentSecurityPolicy is the strictest policy under which the client runs. The hash is that of the page's import map.
const ContentSecurityPolicy = "default-src 'none'; script-src 'self' 'sha256-uPVnan/Ns1zfoMVPKbWJP6e63ohAvlueSH+KeqAh3iw='; " +
	"style-src 'self'; img-src 'self' blob:; connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'"

// Page returns the files that belong in the site's folder: index.html, and
// the modules that games import as /morula.js and /arcade.js.
func Page() fs.FS { return folder(pages, "dist/page") }

// Types returns morula.d.ts, arcade.d.ts and a tsconfig.json. Copied beside a
// game.js, they let an editor and tsc understand its imports.
func Types() fs.FS { return folder(types, "dist/types") }

// Admin returns the admin page's files.
func Admin() fs.FS { return folder(pages, "dist/admin") }

// Game returns a built-in game's files, starting at game.js, or nil if there is no such game.
func Game(name string) fs.FS {
	if _, err := fs.Stat(games, "dist/games/"+name+"/game.js"); err != nil {
		return nil
	}
	return folder(games, "dist/games/"+name)
}

func folder(dist embed.FS, path string) fs.FS {
	files, _ := fs.Sub(dist, path) // Sub fails only on a malformed path.
	return files
}
