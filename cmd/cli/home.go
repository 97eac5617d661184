package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

const (
	// homeVariable names the home folder, where servers keep their data and their admin tokens.
	homeVariable = "MORULA_HOME"
	// localHome is the home folder, in the working folder, of a user who has no other.
	localHome = "morula-data"
	// off is the value of a flag that turns off what it would name.
	off = "off"
)

// homeCandidates lists where the home folder may be, best first.
func homeCandidates() []string {
	if dir := os.Getenv(homeVariable); dir != "" {
		return []string{dir}
	}
	if dir, err := userStateDir(); err == nil {
		return []string{filepath.Join(dir, "morula"), localHome}
	}
	return []string{localHome}
}

// userStateDir is where this system's programs keep a user's lasting, local data.
func userStateDir() (string, error) {
	if dir := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%, which does not roam.
	case "darwin":
		return os.UserConfigDir() // ~/Library/Application Support
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state"), err
}

// makeHome returns the first candidate that exists or can be made.
func makeHome() (string, error) {
	var failures error
	for _, dir := range homeCandidates() {
		err := os.MkdirAll(dir, 0o700)
		if err == nil {
			return filepath.Abs(dir)
		}
		failures = errors.Join(failures, err)
	}
	return "", failures
}

// dataDir resolves the value of a flag such as --data. It returns "" for "off", and by default a folder under
// the home folder. Each program has its own, so that leaderboards, bans and saved rooms do not mix.
func (p *Program) dataDir(flag, given string, under ...string) (string, error) {
	switch given {
	case off:
		return "", nil
	case "":
		home, err := makeHome()
		if err != nil {
			return "", inputError{fmt.Errorf("there is no folder to keep data in: pass %s DIR, or %[1]s off to keep nothing: %w", flag, err)}
		}
		if p.Name != engineName {
			home = filepath.Join(home, "programs", p.Name)
		}
		return filepath.Join(home, filepath.Join(under...)), nil
	}
	return filepath.Abs(given)
}
