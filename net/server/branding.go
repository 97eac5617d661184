package server

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/morula-engine/morula/net/internal/chat"
	"github.com/morula-engine/morula/net/web"
)

// docs/hosting.md lists these limits too.
const (
	maxSiteName, maxLinkLabel = 64, 40
	maxMOTDLines, maxLinks    = 10, 12
	maxLinkBytes              = 2000
	maxLogoBytes              = 2 << 20
	maxBotNames, maxBotName   = 10_000, 64
)

// Site is how a server presents itself. All of it may be left out, and all of it is shown as plain text.
type Site struct {
	// Name replaces "Morula" on the front page and in the browser's tab.
	Name string `json:"name,omitempty"`
	// Logo is the file of a picture to go beside it.
	Logo string `json:"logo,omitempty"`
	// MOTD greets players on the front page, and in the chat as they join. It may have several lines.
	MOTD  string `json:"motd,omitempty"`
	Links []Link `json:"links,omitempty"`
	// BotNames replace the built-in ones.
	BotNames []string `json:"botNames,omitempty"`
}

// Link is a link on the front page. Its URL is http, https or mailto, or relative to the page.
type Link struct {
	Label string `json:"label"`
	URL   string `json:"url"`
}

// branding is a checked Site, with the files that show it.
type branding struct {
	motd, botNames    []string
	index, info, logo *asset
}

func loadBranding(site Site) (*branding, error) {
	b := &branding{motd: cleanLines(strings.Split(site.MOTD, "\n"), len(site.MOTD)), botNames: cleanLines(site.BotNames, maxBotName)}
	var err error
	switch b.logo, err = loadLogo(site.Logo); {
	case err != nil:
		return nil, fmt.Errorf("site.logo: %w", err)
	case utf8.RuneCountInString(site.Name) > maxSiteName:
		return nil, fmt.Errorf("site.name has over %d characters", maxSiteName)
	case len(b.motd) > maxMOTDLines || slices.ContainsFunc(b.motd, func(line string) bool { return utf8.RuneCountInString(line) > 2*chat.MaxLineLength }):
		return nil, fmt.Errorf("site.motd may have %d lines of %d characters", maxMOTDLines, 2*chat.MaxLineLength)
	case len(site.Links) > maxLinks || len(b.botNames) > maxBotNames:
		return nil, fmt.Errorf("a site may have %d links and %d bot names", maxLinks, maxBotNames)
	}
	links := []Link{}
	for i, link := range site.Links {
		if link, err = link.checked(); err != nil {
			return nil, fmt.Errorf("site.links[%d]: %w", i, err)
		}
		links = append(links, link)
	}
	name := cmp.Or(chat.Clean(site.Name, maxSiteName, false), "Morula")
	info, infoErr := json.Marshal(map[string]any{"version": 1, "name": name, "logo": "api/logo?" + b.logo.tag, "motd": strings.Join(b.motd, "\n"), "links": links})
	index, err := fs.ReadFile(web.Page(), "index.html")
	// The title is in the page itself, for the previews that chat programs make of a link.
	index = bytes.Replace(index, []byte("<title>Morula</title>"), []byte("<title>"+html.EscapeString(name)+"</title>"), 1)
	b.index, b.info = newAsset("index.html", index), newAsset("site.json", info)
	return b, errors.Join(infoErr, err)
}

// cleanLines leaves out those that are empty.
func cleanLines(lines []string, length int) (clean []string) {
	for _, line := range lines {
		if line = chat.Clean(line, length, false); line != "" {
			clean = append(clean, line)
		}
	}
	return clean
}

func (l Link) checked() (Link, error) {
	l.URL = strings.TrimSpace(l.URL)
	u, err := url.Parse(l.URL)
	if err != nil || len(l.URL) > maxLinkBytes || !slices.Contains([]string{"http", "https", "mailto"}, u.Scheme) && !strings.HasPrefix(l.URL, "/") && !strings.HasPrefix(l.URL, ".") {
		return l, fmt.Errorf("the url %.100q must start with https://, http://, mailto:, / or ./", l.URL)
	}
	if utf8.RuneCountInString(l.Label) > maxLinkLabel {
		return l, fmt.Errorf("the label has over %d characters", maxLinkLabel)
	}
	l.Label = cmp.Or(chat.Clean(l.Label, maxLinkLabel, false), u.Host, l.URL)
	return l, nil
}

func loadLogo(path string) (*asset, error) {
	if path == "" {
		icon, err := fs.ReadFile(web.Page(), "icon.svg")
		return newAsset("icon.svg", icon), err
	}
	if !isPicture(path) {
		return nil, fmt.Errorf("%s must be the file of a PNG, JPEG, WebP, GIF or SVG picture", path)
	}
	file, err := os.Open(filepath.Clean(path))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	picture, err := io.ReadAll(io.LimitReader(file, maxLogoBytes+1))
	if len(picture) > maxLogoBytes {
		return nil, fmt.Errorf("%s is over %d MiB", path, maxLogoBytes>>20)
	}
	return newAsset(path, picture), err
}
