// Package web holds the browser client: the page, the module that all games
// share, and the files of each built-in game.
//
// The files are built from src by "npm run build" and committed, so that
// building the server needs only Go.
package web

import (
	"embed"
	"io/fs"
)

//go:embed dist
var dist embed.FS

// ContentSecurityPolicy is the strictest policy under which the client runs.
const ContentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; " +
	"connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'"

// Page returns the files that belong at the root of the site: index.html, and
// the shared client that games import as /morula.js.
func Page() fs.FS { return folder("dist/page") }

// Admin returns the admin page's files.
func Admin() fs.FS { return folder("dist/admin") }

// Game returns a built-in game's files, starting at game.js, or nil if there is no such game.
func Game(name string) fs.FS {
	if _, err := fs.Stat(dist, "dist/games/"+name+"/game.js"); err != nil {
		return nil
	}
	return folder("dist/games/" + name)
}

func folder(path string) fs.FS {
	files, _ := fs.Sub(dist, path) // Sub fails only on a malformed path.
	return files
}
