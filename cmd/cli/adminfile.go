package cli

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	// adminFolder, in the home folder, has an adminFile for each running server.
	adminFolder = "admin"
	// serviceHome is the home folder under morula.service, which root can read.
	serviceHome = "/var/lib/morula"
)

// adminFile tells ctl how to reach a server. Only the server's user can read it.
//
// The server holds a lock on a second file for as long as it listens. So ctl knows the file
// of a server that was killed, and never sends its token to whoever has taken the port since.
type adminFile struct {
	// Program is the server's Program.Name.
	Program string `json:"program"`
	URL     string `json:"url"`
	Token   string `json:"token"`
	// Game is the players' address, by which a person can tell servers apart.
	Game string `json:"game"`
	// Control is the path of the control socket, if there is one.
	Control string `json:"control,omitempty"`
	// Upgrading says that the lock is about to be lost, and that the new binary will write another file.
	Upgrading bool `json:"upgrading,omitempty"`
}

// link opens the admin page. A browser sends the fragment to no server.
func (f adminFile) link() string {
	return f.URL + "/#token=" + strings.ReplaceAll(url.QueryEscape(f.Token), "+", "%20")
}

// publishedFile is an adminFile on disk. Its methods do nothing if it is nil.
type publishedFile struct {
	adminFile
	path string
	lock *flock.Flock
}

// publish writes the file, and clears away those of dead servers.
func (f adminFile) publish() (*publishedFile, error) {
	home, err := makeHome()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Join(home, adminFolder), 0o700); err != nil {
		return nil, err
	}
	p := &publishedFile{adminFile: f, path: filepath.Join(home, adminFolder, rand.Text()+".json")}
	p.lock = flock.New(lockOf(p.path), flock.SetPermissions(0o600))
	if err := p.lock.Lock(); err != nil {
		return nil, err
	}
	if err := p.write(); err != nil {
		p.withdraw()
		return nil, err
	}
	for _, path := range adminFilesIn(home) {
		if !isRunning(path) {
			removeAdminFile(path)
		}
	}
	return p, nil
}

func (p *publishedFile) write() error {
	data, _ := json.Marshal(p.adminFile) // Strings always encode.
	if err := os.WriteFile(p.path+".new", data, 0o600); err != nil {
		return err
	}
	return os.Rename(p.path+".new", p.path)
}

func (p *publishedFile) withdraw() {
	if p != nil {
		_ = p.lock.Unlock() // The end of the process unlocks it too.
		removeAdminFile(p.path)
	}
}

func (p *publishedFile) markUpgrading() {
	if p != nil {
		p.Upgrading = true
		_ = p.write() // Without the mark, ctl misses the server for a moment.
	}
}

// runningServers reads the files of this user's running servers. It waits for any that is between two binaries.
func runningServers() []adminFile {
	for ; ; time.Sleep(20 * time.Millisecond) {
		if servers, settled := readAdminFiles(); settled {
			return servers
		}
	}
}

func readAdminFiles() (servers []adminFile, settled bool) {
	const maxUpgradeAge = 10 * time.Second
	homes := homeCandidates()
	if os.Getenv(homeVariable) == "" {
		homes = append(homes, serviceHome)
	}
	for _, home := range homes {
		for _, path := range adminFilesIn(home) {
			var f adminFile
			data, err := os.ReadFile(path)
			if errors.Is(err, os.ErrNotExist) { // A successor has removed it, and its own file may not be in the list.
				if _, err := os.Lstat(path); err != nil {
					return nil, false
				}
			}
			if err != nil || json.Unmarshal(data, &f) != nil {
				continue
			}
			if !isRunning(path) {
				if info, err := os.Stat(path); err != nil || f.Upgrading && time.Since(info.ModTime()).Abs() < maxUpgradeAge {
					return nil, false
				}
			} else if !slices.ContainsFunc(servers, func(other adminFile) bool {
				return other.Game == f.Game && other.URL == f.URL && other.Control == f.Control
			}) {
				servers = append(servers, f) // During a takeover, two files describe one server.
			}
		}
	}
	return servers, true
}

func adminFilesIn(home string) (paths []string) {
	entries, _ := os.ReadDir(filepath.Join(home, adminFolder)) // A folder that is missing, or another user's, has none.
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".json" {
			paths = append(paths, filepath.Join(home, adminFolder, entry.Name()))
		}
	}
	return paths
}

func lockOf(path string) string { return strings.TrimSuffix(path, ".json") + ".lock" }

func isRunning(path string) bool {
	lock := flock.New(lockOf(path), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// removeAdminFile may fail: a file that is left behind has no lock, and is ignored.
func removeAdminFile(path string) { _, _ = os.Remove(path), os.Remove(lockOf(path)) }
