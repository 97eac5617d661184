package saves

import (
	"os"
	"path/filepath"
	"strings"
)

// A room that is moving between two servers is held on each, in a file that a start does not restore by itself.
const heldEnding = ".moving"

// Held is one server's copy of a room that is moving.
type Held struct {
	// Move is the move's id, and Side this server's part in it. Neither has a dot.
	Move, Side string
}

// HeldPath returns the file of a held room.
func (f *Folder) HeldPath(h Held) string { return filepath.Join(f.dir, h.Move+"."+h.Side+heldEnding) }

// HeldRooms lists the rooms that are held.
func (f *Folder) HeldRooms() (all []Held) {
	entries, _ := os.ReadDir(f.dir) // It has been opened, and a write will say what has gone wrong since.
	for _, entry := range entries {
		if name, isHeld := strings.CutSuffix(entry.Name(), heldEnding); isHeld {
			move, side, _ := strings.Cut(name, ".")
			all = append(all, Held{move, side})
		}
	}
	return all
}

// Hold writes a held room. If it has a file here, as the room of that name, one rename turns that into the held one.
func (f *Folder) Hold(h Held, name string, data []byte) error {
	if name == "" {
		return f.write(f.HeldPath(h), data)
	}
	if err := f.write(f.Path(name), data); err != nil {
		return err
	}
	return os.Rename(f.Path(name), f.HeldPath(h))
}

// SyncHeld returns once a held room would outlast a power cut. Any goroutine may call it.
func (f *Folder) SyncHeld(h Held) error {
	file, err := os.OpenFile(f.HeldPath(h), os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := file.Sync(); err != nil {
		return err
	}
	if dir, err := os.Open(f.dir); err == nil {
		_, _ = dir.Sync(), dir.Close() // Not every system can sync a folder.
	}
	return nil
}

// Exclusive writes what is queued, and then lets change use the folder while nothing else does.
func (w *Writer) Exclusive(change func() error) error {
	_ = w.Flush() // It has been logged.
	w.writing.Lock()
	defer w.writing.Unlock()
	return change()
}
