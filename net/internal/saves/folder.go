package saves

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/morula-engine/morula/net/control"
	"github.com/morula-engine/morula/net/internal/hub"
	"github.com/morula-engine/morula/net/internal/room"
)

const (
	roomEnding    = ".room"
	overridesFile = "settings.save"
	draftFile     = "draft.tmp"
	// lockRetry is short, since players wait while one process takes over from another.
	lockRetry = 5 * time.Millisecond
)

// Folder holds one file for each room of one server. One process at a time has it, and one goroutine at a time may write.
type Folder struct {
	dir     string
	log     *slog.Logger
	lock    *flock.Flock
	encoder Encoder
}

// Open waits until no other process has the folder.
func Open(ctx context.Context, dir string, log *slog.Logger) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	f := &Folder{dir: dir, log: log, lock: flock.New(filepath.Join(dir, "lock"))}
	slow := time.AfterFunc(5*time.Second, func() { log.Warn("waiting for another server to let go of its saved rooms", "folder", dir) })
	defer slow.Stop()
	if _, err := f.lock.TryLockContext(ctx, lockRetry); err != nil {
		return nil, fmt.Errorf("lock %s: %w", dir, err)
	}
	return f, nil
}

// Close lets the next process have the folder, and only then waits for the disk, so that nobody else does.
func (f *Folder) Close() error {
	err := f.lock.Unlock()
	const syncsAtOnce = 64 // The file system commits them together.
	for paths := range slices.Chunk(append(f.RoomFiles(), filepath.Join(f.dir, overridesFile), f.dir), syncsAtOnce) {
		var syncing sync.WaitGroup
		for _, path := range paths {
			if file, missing := os.Open(path); missing == nil {
				syncing.Go(func() { _, _ = file.Sync(), file.Close() }) // Not every system can sync a folder, or a file that is open for reading.
			}
		}
		syncing.Wait()
	}
	return err
}

// Path returns the file of a room. Its name is hashed: a private room's is a secret, and file systems may ignore case.
func (f *Folder) Path(name string) string {
	sum := sha256.Sum256([]byte(name))
	readable := strings.Map(func(r rune) rune {
		if r == '-' || r >= '0' && r <= '9' || r >= 'a' && r <= 'z' {
			return r
		}
		return -1
	}, strings.ToLower(control.OriginalRoom(name)))
	return filepath.Join(f.dir, fmt.Sprintf("%.48s-%x%s", "room-"+readable, sum[:8], roomEnding))
}

// RoomFiles lists the files of rooms.
func (f *Folder) RoomFiles() (paths []string) {
	entries, _ := os.ReadDir(f.dir) // It has been opened, and a write will say what has gone wrong since.
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), roomEnding) {
			paths = append(paths, filepath.Join(f.dir, entry.Name()))
		}
	}
	return paths
}

// Read returns the bytes of a file.
func Read(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > MaxBytes {
		return nil, errDamaged
	}
	return os.ReadFile(path)
}

// SetAside names a file that cannot be used, and renames it so that nothing overwrites it.
func (f *Folder) SetAside(path string, cause error) {
	aside := fmt.Sprintf("%s.%s.unreadable", path, time.Now().UTC().Format("20060102T150405.000000000"))
	f.log.Error("a save cannot be restored, and is set aside", "file", aside, "cause", errors.Join(cause, os.Rename(path, aside)))
}

// WriteRoom replaces a room's file, or removes it if there is nothing to bring back.
func (f *Folder) WriteRoom(name string, s *room.Snapshot) error {
	if s == nil || len(s.Seats) == 0 && len(s.Chat) == 0 && !s.Private {
		return remove(f.Path(name))
	}
	data, err := f.encoder.Room(s)
	if err != nil {
		return fmt.Errorf("room %s: %w", s.Template, err)
	}
	return f.write(f.Path(name), data)
}

// ReadOverrides returns none if their file is missing or has been set aside.
func (f *Folder) ReadOverrides() (all []hub.Overrides) {
	path := filepath.Join(f.dir, overridesFile)
	data, err := Read(path)
	if err == nil {
		_, err = decode(data, &all)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		f.SetAside(path, err)
		return nil
	}
	return all
}

// WriteOverrides replaces their file, or removes it if there are none.
func (f *Folder) WriteOverrides(all []hub.Overrides) error {
	path := filepath.Join(f.dir, overridesFile)
	if len(all) == 0 {
		return remove(path)
	}
	data, err := f.encoder.encode(all, nil)
	if err != nil {
		return err
	}
	return f.write(path, data)
}

// write replaces a file whole or not at all, however the process ends.
func (f *Folder) write(path string, data []byte) error {
	draft := filepath.Join(f.dir, draftFile)
	if err := os.WriteFile(draft, data, 0o600); err != nil {
		return errors.Join(err, remove(draft))
	}
	return os.Rename(draft, path)
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
