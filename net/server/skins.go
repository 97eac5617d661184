package server

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// maxSkins bounds the list that every page loads, and maxSkinBytes what one skin makes each player download.
	maxSkins     = 5000
	maxSkinBytes = 8 << 20
	// maxOpenSkins bounds the descriptors that serving skins takes.
	maxOpenSkins = 8
)

// picturePolicy keeps a script in an SVG from running if that is opened as a page.
const picturePolicy = "default-src 'none'; style-src 'unsafe-inline'; sandbox"

//go:embed skins/*.svg
var builtInSkins embed.FS

// skins lists pictures by name, which is a file's name without its ending. The pictures stay on disk.
// Players send only names, so no browser is ever made to fetch from elsewhere.
type skins struct {
	byName map[string]skin
	// listing is the body of /api/skins.
	listing *asset
}

type skin struct {
	folder fs.FS
	path   string
	// opened is a semaphore that all skins share.
	opened chan struct{}
}

// loadSkins lists the built-in skins and then those in dir, which replace any of the same name.
func loadSkins(dir string, log *slog.Logger) (skins, error) {
	s, opened := skins{byName: map[string]skin{}}, make(chan struct{}, maxOpenSkins)
	err := s.addFolder(builtInSkins, "skins", opened, log)
	if err == nil && dir != "" {
		err = s.addFolder(os.DirFS(dir), ".", opened, log)
	}
	if err != nil {
		return skins{}, fmt.Errorf("skins in %s: %w", dir, err)
	}
	var listed []map[string]string
	for _, name := range s.names() {
		listed = append(listed, map[string]string{"name": name, "url": "skins/" + url.PathEscape(name)})
	}
	listing, err := json.Marshal(map[string]any{"version": 1, "skins": listed})
	s.listing = newAsset("skins.json", listing)
	return s, err
}

func (s skins) addFolder(files fs.FS, folder string, opened chan struct{}, log *slog.Logger) error {
	entries, err := fs.ReadDir(files, folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		file, ending := entry.Name(), path.Ext(entry.Name())
		if !isPicture(file) || entry.IsDir() || strings.HasPrefix(file, ".") || !utf8.ValidString(file) {
			continue
		}
		found := skin{files, path.Join(folder, file), opened}
		info, err := fs.Stat(files, found.path)
		if err != nil {
			return err
		}
		if info.Size() > maxSkinBytes || len(s.byName) >= maxSkins {
			log.Warn("a skin is left out", "file", file, "most_bytes", maxSkinBytes, "most_skins", maxSkins)
			continue
		}
		if _, err := found.ReadAt(make([]byte, 1), 0); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		s.byName[strings.TrimSuffix(file, ending)] = found
	}
	return nil
}

func isPicture(file string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg"}, strings.ToLower(path.Ext(file)))
}

// ReadAt opens the file for each read, so that a slow download holds no descriptor.
func (s skin) ReadAt(into []byte, offset int64) (int, error) {
	s.opened <- struct{}{}
	defer func() { <-s.opened }()
	file, err := s.folder.Open(s.path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.(io.ReaderAt).ReadAt(into, offset) // Embedded files and those on disk both are.
}

func (s skins) names() []string { return slices.Sorted(maps.Keys(s.byName)) }

func (s skins) serve(w http.ResponseWriter, r *http.Request) {
	found, ok := s.byName[r.PathValue("name")]
	if !ok {
		http.NotFound(w, r)
		return
	}
	info, err := fs.Stat(found.folder, found.path)
	if err != nil || info.Size() > maxSkinBytes { // The file has changed since the start.
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Security-Policy", picturePolicy)
	w.Header().Set("Cache-Control", "max-age=3600")
	// OgarX's client loads them from its own site, which is isolated from others.
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.Header().Set("Cross-Origin-Resource-Policy", "cross-origin")
	http.ServeContent(w, r, found.path, info.ModTime(), io.NewSectionReader(found, 0, info.Size()))
}
