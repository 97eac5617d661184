package server

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"
)

// maxAssetBytes bounds a file that is kept in memory, and maxAssets their number. The rest are served as they are.
const maxAssetBytes, maxAssets = 4 << 20, 1024

var takesGzip = regexp.MustCompile(`(?i)\bgzip\s*($|,|;\s*q=(1|0\.0*[1-9]))`)

// asset is a file that browsers fetch compressed, and only once for as long as it stays the same.
type asset struct {
	name, tag string
	plain     []byte
	// packed is made when it is first asked for.
	packed func() []byte
}

func newAsset(name string, content []byte) *asset {
	sum := sha256.Sum256(content)
	return &asset{name: name, tag: hex.EncodeToString(sum[:12]), plain: content, packed: sync.OnceValue(func() []byte {
		var packed bytes.Buffer
		w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // The level is valid, and a buffer takes every write.
		_, _ = w.Write(content)
		_ = w.Close()
		return packed.Bytes()
	})}
}

func (a *asset) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header, body, tag := w.Header(), a.plain, a.tag
	header.Add("Vary", "Accept-Encoding")
	if kind := mime.TypeByExtension(path.Ext(a.name)); kind != "" {
		header.Set("Content-Type", kind)
		// Pictures and sounds are compressed already.
		if takesGzip.MatchString(r.Header.Get("Accept-Encoding")) && r.Header.Get("Range") == "" && len(a.packed()) < len(body)*9/10 {
			header.Set("Content-Encoding", "gzip")
			body, tag = a.packed(), tag+"-gzip"
		}
	}
	header.Set("ETag", `"`+tag+`"`)
	http.ServeContent(w, r, a.name, time.Time{}, bytes.NewReader(body))
}

// assetCache serves the files of the page and of games.
type assetCache struct {
	mu     sync.Mutex
	byPath map[string]cachedAsset
}

type cachedAsset struct {
	*asset
	modified time.Time
}

// serve serves the file that a request names after a prefix, such as "/games/cells/".
func (c *assetCache) serve(w http.ResponseWriter, r *http.Request, prefix string, files fs.FS) {
	if found := c.load(files, prefix, strings.TrimPrefix(r.URL.Path, prefix)); found != nil {
		found.ServeHTTP(w, r)
	} else {
		http.StripPrefix(strings.TrimSuffix(prefix, "/"), http.FileServerFS(files)).ServeHTTP(w, r)
	}
}

// load reads a file again once it has changed, as a game's do while it is being written.
func (c *assetCache) load(files fs.FS, prefix, name string) *asset {
	info, err := fs.Stat(files, name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxAssetBytes {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	cached, known := c.byPath[prefix+name]
	if known && cached.modified.Equal(info.ModTime()) && int64(len(cached.plain)) == info.Size() {
		return cached.asset
	}
	if !known && len(c.byPath) == maxAssets {
		return nil
	}
	content, err := fs.ReadFile(files, name)
	if err != nil {
		return nil
	}
	c.byPath[prefix+name] = cachedAsset{newAsset(name, content), info.ModTime()}
	return c.byPath[prefix+name].asset
}

// forget is for a reload, or a new room, which may bring other files under the same names.
func (c *assetCache) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.byPath = map[string]cachedAsset{}
}
