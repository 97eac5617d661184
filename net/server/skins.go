package server

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/morula-engine/morula/net/internal/room"
)

//go:embed skins/*.svg
var builtInSkins embed.FS

// skins holds pictures by name, which is a file's name without its ending.
// Players send only names, so no browser is ever made to fetch from elsewhere.
type skins map[string]skin

type skin struct {
	file    string
	picture []byte
}

// loadSkins reads the built-in skins and then those in dir, which replace any of the same name.
func loadSkins(dir string, log *slog.Logger) (skins, error) {
	s := skins{}
	err := s.addFolder(builtInSkins, "skins", log)
	if err == nil && dir != "" {
		err = s.addFolder(os.DirFS(dir), ".", log)
	}
	if err != nil {
		return nil, fmt.Errorf("skins in %s: %w", dir, err)
	}
	return s, nil
}

func (s skins) addFolder(files fs.FS, folder string, log *slog.Logger) error {
	entries, err := fs.ReadDir(files, folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		file, ending := entry.Name(), path.Ext(entry.Name())
		isPicture := slices.Contains([]string{".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg"}, strings.ToLower(ending))
		if !isPicture || entry.IsDir() || strings.HasPrefix(file, ".") || !utf8.ValidString(file) {
			continue
		}
		info, err := fs.Stat(files, path.Join(folder, file))
		if err != nil {
			return err
		}
		if info.Size() > room.MaxSkinBytes || len(s) >= room.MaxSkins {
			log.Warn("a skin is left out", "file", file, "most_bytes", room.MaxSkinBytes, "most_skins", room.MaxSkins)
			continue
		}
		picture, err := fs.ReadFile(files, path.Join(folder, file))
		if err != nil {
			return err
		}
		s[strings.TrimSuffix(file, ending)] = skin{file, picture}
	}
	return nil
}

func (s skins) names() []string { return slices.Sorted(maps.Keys(s)) }

func (s skins) list(w http.ResponseWriter, _ *http.Request) {
	var listed []map[string]string
	for _, name := range s.names() {
		listed = append(listed, map[string]string{"name": name, "url": "skins/" + url.PathEscape(name)})
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(map[string]any{"version": 1, "skins": listed}) // There is nobody to tell if the client has gone.
}

func (s skins) serve(w http.ResponseWriter, r *http.Request) {
	found, ok := s[r.PathValue("name")]
	if !ok {
		http.NotFound(w, r)
		return
	}
	// An SVG can hold a script, which must not run if it is opened as a page.
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; sandbox")
	w.Header().Set("Cache-Control", "max-age=3600")
	// OgarX's client loads them from its own site, which is isolated from others.
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.Header().Set("Cross-Origin-Resource-Policy", "cross-origin")
	http.ServeContent(w, r, found.file, time.Time{}, bytes.NewReader(found.picture))
}
