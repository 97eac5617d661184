package sqlite

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/morula-engine/morula/net/store"
)

const (
	// The key has a file of its own, so that guests stay who they are while the database is damaged.
	keyFileName = "guest.key"
	keyVersion  = 1
)

type keyFile struct {
	Version int       `json:"version"`
	Key     store.Key `json:"key"`
}

func newKey() store.Key {
	key := make(store.Key, store.KeyBytes)
	_, _ = rand.Read(key) // It never fails.
	return key
}

// loadKey reads the folder's key, or writes the first. While the first cannot be written it is
// used from memory, so that the guests of that time are the same guests afterwards.
func (s *Store) loadKey() error {
	path := filepath.Join(filepath.Dir(s.path), keyFileName)
	key, err := readKey(path)
	if errors.Is(err, fs.ErrNotExist) {
		s.key.CompareAndSwap(nil, new(newKey()))
		if err = writeKey(path, s.Key()); err == nil {
			key, err = readKey(path) // Another server may have been first.
		}
	}
	if err == nil {
		s.key.Store(&key)
	}
	return err
}

func readKey(path string) (store.Key, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var file keyFile
	switch err := json.Unmarshal(text, &file); {
	case file.Version > keyVersion:
		return nil, fmt.Errorf("%s is of version %d: %w", path, file.Version, ErrNewer)
	case err != nil || len(file.Key) != store.KeyBytes:
		return nil, fmt.Errorf("%s: %w: it holds no key of %d bytes", path, errDamaged, store.KeyBytes)
	}
	return file.Key, nil
}

// writeKey makes the file appear whole or not at all, and gives way to another process's.
func writeKey(path string, key store.Key) error {
	if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), keyFileName+".*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(json.NewEncoder(draft).Encode(keyFile{keyVersion, key}), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Link(draft.Name(), path); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(draft.Name(), path) // The file system has no links.
}
