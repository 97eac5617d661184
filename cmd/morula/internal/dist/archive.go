package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"time"
)

// eachFile visits files with nothing of the machine that built them: no owner, time or umask.
func eachFile(files fs.FS, add func(name string, mode fs.FileMode, data []byte) error) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		if entry.Name() == "morula" {
			return add(name, 0o755, data)
		}
		return add(name, 0o644, data)
	})
}

func fixedTime() time.Time { return time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC) }

func tarred(files fs.FS) ([]byte, error) {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	w := tar.NewWriter(compressed)
	err := eachFile(files, func(name string, mode fs.FileMode, data []byte) error {
		err := w.WriteHeader(&tar.Header{Name: name, Mode: int64(mode), Size: int64(len(data)), ModTime: fixedTime()})
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	})
	err = errors.Join(err, w.Close(), compressed.Close())
	return out.Bytes(), err
}

func zipped(files fs.FS) ([]byte, error) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	err := eachFile(files, func(name string, _ fs.FileMode, data []byte) error {
		file, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: fixedTime()})
		if err == nil {
			_, err = file.Write(data)
		}
		return err
	})
	err = errors.Join(err, w.Close())
	return out.Bytes(), err
}
