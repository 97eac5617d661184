package config

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"net"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/morula-engine/morula/internal/jsonfile"
)

// setListen leaves the address to the flags if the file has neither part of it.
func (im *importer) setListen(host, portKey string, defaultPort int) {
	if host != "" || im.has(portKey) {
		im.c.Listen = net.JoinHostPort(host, fmt.Sprint(im.port(portKey, defaultPort)))
	}
}

func limitOf(number float64) int { return int(math.Ceil(min(max(number, 0), math.MaxInt32))) }

// setMaxPlayers reads a limit on connections, which those servers apply to players alone. MaxConnections would count HTTP requests too.
func (im *importer) setMaxPlayers(key string, fallback float64) {
	if im.has(key) {
		im.c.MaxPlayers = limitOf(im.number(key, fallback))
	}
}

// setMaxPerAddress takes 0 as the operator's choice of no limit. OgarII writes -1 into every file, so that is no choice.
func (im *importer) setMaxPerAddress(key string) {
	most, ok := numberOf(im.value(key))
	switch im.c.MaxPerAddress = limitOf(most); {
	case ok && most == 0:
		im.c.MaxPerAddress = -1
	case im.c.MaxPerAddress == 0:
		im.differs(key, "Morula's default limit for an address applies; write 0 for no limit")
	}
}

// setOrigins keeps the list closed even if none of its sites can be used.
func (im *importer) setOrigins(key string, sites []string) {
	for _, site := range sites {
		site = strings.TrimSpace(site)
		bare := !strings.Contains(site, "://")
		address := site
		if bare {
			address = "https://" + site
		}
		u, err := url.Parse(address)
		if err != nil || u.Hostname() == "" || strings.Contains(strings.TrimPrefix(u.Host, "*."), "*") {
			im.note("%s holds %.80q, which is skipped: it is not a site such as https://example.com", key, site)
			continue
		}
		if !bare {
			im.c.Origins = append(im.c.Origins, u.Scheme+"://"+u.Host)
			continue
		}
		host := strings.TrimLeft(u.Host, "*.")
		origins := []string{"http://" + host, "https://" + host}
		if _, err := netip.ParseAddr(u.Hostname()); err != nil {
			origins = append(origins, "http://*."+host, "https://*."+host)
		}
		im.c.Origins = append(im.c.Origins, origins...)
		im.note("%s holds %.80q, which is read as %s: a page on another port needs an entry of its own", key, site, strings.Join(origins, ", "))
	}
	if len(sites) > 0 && len(im.c.Origins) == 0 {
		im.c.Origins = []string{"http://localhost"}
		im.note("%s names no site, so only the server's own page and http://localhost may connect", key)
	}
}

// addBan bans an address, a range, or MultiOgar's a.b.c.* or a.b.*.*.
func (c *Config) addBan(where, text string) {
	text = strings.TrimSpace(text)
	for suffix, zeros := range map[string]string{".*": ".0/24", ".*.*": ".0.0/16"} {
		if head, ok := strings.CutSuffix(text, suffix); ok {
			if prefix, err := netip.ParsePrefix(head + zeros); err == nil {
				c.Banned = append(c.Banned, prefix.String())
				return
			}
		}
	}
	address, err := netip.ParseAddr(text)
	switch _, rangeErr := netip.ParsePrefix(text); {
	case rangeErr == nil:
		c.note(where, "%s is banned as a range, though that server never matches one in this form", text)
	case err != nil:
		c.note(where, "%.80q is skipped: it is not an address, nor like 203.0.113.* or 203.0.*.*", text)
		return
	case address.Unmap().IsLoopback():
		c.note(where, "%s is skipped: it is this machine, and so any proxy on it", text)
		return
	case address.Unmap().Is6():
		c.note(where, "%s is banned with the rest of its /64 network", text)
	}
	c.Banned = append(c.Banned, text)
}

// setChatFilter takes phrases that the other server looks for in the chat alone.
func (im *importer) setChatFilter(name string, phrases []string) {
	if im.c.ChatFilter = phrases; len(phrases) > 0 {
		im.note("%s differs: it also applies to names and lobby titles, and in any letter case", name)
	}
}

// beside returns the path of a file in the folder of the settings.
func (im *importer) beside(name string) string {
	return filepath.Join(filepath.Dir(im.where), filepath.FromSlash(name))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// findKeys turns TLS on if the folder has both files.
func (im *importer) findKeys(folder string) {
	if cert, key := im.beside(folder+"/cert.pem"), im.beside(folder+"/key.pem"); exists(cert) && exists(key) {
		im.c.TLSCert, im.c.TLSKey = cert, key
		im.note("TLS is on, with %s and %s: clients must use wss://", cert, key)
	}
}

// readLines returns the trimmed lines of a file that need not exist.
func (c *Config) readLines(path string) []string {
	text, err := jsonfile.ReadText(path)
	if !errors.Is(err, fs.ErrNotExist) {
		c.fail(err)
	}
	return splitLines(text)
}

func splitLines(text []byte) []string {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return lines
}
