package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"github.com/morula-engine/morula/core"
)

// DefaultFolderBytes is a Folder's limit unless it is given another.
const DefaultFolderBytes = 5_000_000_000

const (
	logSuffix    = ".ndjson.zst"
	maxPartBytes = 32 << 20
	// minFileBytes is what even the shortest log takes of a disk.
	minFileBytes = 4096
)

// logName matches the names that a Folder gives.
var logName = regexp.MustCompile(`^[\pL\p{Nd}-]*-\d{8}-\d{6}(_\d+)?\.ndjson\.zst$`)

// Folder writes compressed input logs to a directory, and deletes the oldest to keep them within a limit.
// It counts and deletes only files that have both the name and the first bytes that it gives to a log.
// It may be used from any goroutine.
type Folder struct {
	dir        string
	maxBytes   int64
	compressor *compressor
	openCount  atomic.Int64
	pruning    sync.Mutex

	mu sync.Mutex
	// open has the size of each log that is being written, by name.
	open map[string]*int64
	// allowance is how much may be written before the directory is measured again.
	allowance int64
}

// NewFolder returns a folder that holds at most maxBytes of logs, or DefaultFolderBytes if that is 0.
func NewFolder(dir string, maxBytes int64) *Folder {
	return &Folder{dir: dir, maxBytes: cmp.Or(maxBytes, DefaultFolderBytes), compressor: newCompressor(), open: map[string]*int64{}}
}

// Record starts a log of a world, and sets the world's Log. A world that is not fresh from
// core.NewWorld is saved in the log's header. Call the writer's AfterStep after each step.
func (f *Folder) Record(game core.Definition, world *core.World, header Header, fresh bool) (*Writer, error) {
	header.Game, header.Simulation = game.Name, game.Version
	e := &logEncoder{open: f.create, header: header, anonymize: world.WantsIdentity()}
	if err := whyNoSave(world); err == nil {
		e.game = &game
	} else if !fresh {
		return nil, err
	}
	if !fresh {
		e.header.Save = world.Save(nil)
	}
	w := startWriter(e)
	if !fresh {
		w.checkpoint(world.Game().Hash())
	}
	world.Log = w.Log
	return w, nil
}

// create makes a new file, named after the room and the time.
func (f *Folder) create(h Header) (partFile, error) {
	if err := os.MkdirAll(f.dir, 0o750); err != nil {
		return nil, err
	}
	room := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '-'
	}, h.Room)
	stem := fmt.Sprintf("%.48s-%s", room, h.Started.UTC().Format("20060102-150405"))
	for n, name := 2, stem+logSuffix; ; n, name = n+1, fmt.Sprint(stem, "_", n, logSuffix) {
		file, err := os.OpenFile(filepath.Join(f.dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		part := &folderPart{folder: f, file: file, name: name}
		f.mu.Lock()
		f.open[name] = &part.bytes
		f.mu.Unlock()
		f.openCount.Add(1)
		return part, nil
	}
}

// reserve makes room for n more bytes of an open log.
func (f *Folder) reserve(part *folderPart, n int64) error {
	// Freeing a twentieth at a time keeps pruning rare, and bounds what servers that share the folder can add unseen.
	step := f.maxBytes / 20
	// A large folder takes a while to measure, so one log starts on that early, and the others go on writing.
	if f.take(part, n, step/2) {
		return nil
	}
	if !f.pruning.TryLock() {
		if f.take(part, n, 0) {
			return nil
		}
		f.pruning.Lock()
	}
	defer f.pruning.Unlock()
	if f.take(part, n, step/2) {
		return nil
	}
	if err := f.prune(n + step); err != nil {
		return err
	}
	if !f.take(part, n, 0) {
		return fmt.Errorf("the logs that are being written fill the limit of %d bytes", f.maxBytes)
	}
	return nil
}

// take counts n bytes for a log, if that leaves at least spare of the allowance.
func (f *Folder) take(part *folderPart, n, spare int64) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.allowance-n < spare {
		return false
	}
	f.allowance, part.bytes = f.allowance-n, part.bytes+n
	return true
}

// prune deletes the oldest finished logs until wanted bytes are free, and renews the allowance.
func (f *Folder) prune(wanted int64) error {
	f.mu.Lock()
	free, allowance := f.maxBytes, f.allowance
	wasOpen := make(map[string]bool, len(f.open))
	for name, bytes := range f.open {
		free, wasOpen[name] = free-*bytes, true
	}
	f.mu.Unlock()

	entries, err := os.ReadDir(f.dir)
	if err != nil {
		return err
	}
	var finished []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && !wasOpen[info.Name()] && !f.isOpen(info.Name()) && f.isOwn(info) {
			free, finished = free-max(info.Size(), minFileBytes), append(finished, info)
		}
	}
	slices.SortStableFunc(finished, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, info := range finished {
		if free >= wanted {
			break
		}
		if err := os.Remove(filepath.Join(f.dir, info.Name())); err == nil || errors.Is(err, fs.ErrNotExist) {
			free += max(info.Size(), minFileBytes)
		}
	}

	f.mu.Lock()
	defer f.mu.Unlock()
	writtenMeanwhile := allowance - f.allowance
	f.allowance = min(free, wanted) - writtenMeanwhile
	return nil
}

func (f *Folder) isOpen(name string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.open[name] != nil
}

func (f *Folder) isOwn(info fs.FileInfo) bool {
	if !info.Mode().IsRegular() || !logName.MatchString(info.Name()) {
		return false
	}
	file, err := os.Open(filepath.Join(f.dir, info.Name()))
	if err != nil {
		return false
	}
	defer file.Close()
	var start [len(fileMark)]byte
	_, err = io.ReadFull(file, start[:])
	return err == nil && string(start[:]) == fileMark
}

// folderPart compresses each write into whole frames.
type folderPart struct {
	folder *Folder
	file   *os.File
	name   string
	// bytes changes under the folder's lock. headerBytes is the size of the first write.
	bytes, headerBytes int64
}

func (p *folderPart) Write(text []byte) (int, error) {
	c := p.folder.compressor
	frames := c.borrow()
	if p.bytes == 0 {
		frames = append(frames, fileMark...)
	}
	frames = c.appendFrames(frames, text)
	defer c.giveBack(frames)
	if err := p.folder.reserve(p, int64(len(frames))); err != nil {
		return 0, err
	}
	p.headerBytes = cmp.Or(p.headerBytes, p.bytes)
	if _, err := p.file.Write(frames); err != nil {
		return 0, err
	}
	return len(text), nil
}

// isFull keeps the open parts, which cannot be deleted, to a quarter of the limit. But a part must be more than its save.
func (p *folderPart) isFull() bool {
	share := min(maxPartBytes, p.folder.maxBytes/4/p.folder.openCount.Load())
	return p.bytes >= max(share, 2*p.headerBytes)
}

func (p *folderPart) Close() error {
	f := p.folder
	err := p.file.Close()
	if p.headerBytes == 0 { // There was no room for it.
		_ = os.Remove(p.file.Name())
	}
	f.openCount.Add(-1)
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.open, p.name)
	return err
}
