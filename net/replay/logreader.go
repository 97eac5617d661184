package replay

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/morula-engine/morula/core"
)

const (
	maxLineBytes   = 1 << 20
	maxSaveBytes   = 64 << 20
	maxHeaderBytes = maxLineBytes + maxSaveBytes/3*4
)

// Reader reads an input log, compressed or not, and verifies its checksums.
type Reader struct {
	Header Header

	name    string
	in      *bufio.Reader
	decoder lineDecoder
	at      Position
}

// Position is a place between two lines of a log, for Reader.Resume.
type Position struct {
	// offset counts the bytes of text before it.
	offset int64
	// line is the number of the last line read, and checked of the last that held a right sum.
	line, checked int
	sum           uint32
	ended         bool
}

// Line is a change, a checkpoint or the end mark.
type Line struct {
	// Change has kind 0 in a checkpoint and in the end mark.
	Change core.Change
	// Hash is a checkpoint's, in hexadecimal. End is the end mark's reason.
	Hash, End string
}

// NewReader reads the header of the log that errors call name.
func NewReader(name string, file io.Reader) (*Reader, error) {
	text, _ := decompressed(file)
	r := &Reader{name: name, in: bufio.NewReaderSize(text, maxLineBytes), decoder: lineDecoder{simd: hasSimdjson()}}
	if err := r.readHeader(); err != nil {
		return nil, err
	}
	return r, nil
}

// Position returns the place after the last line read.
func (r *Reader) Position() Position { return r.at }

// Resume goes on from a position that any reader of the same file has given.
func (r *Reader) Resume(file io.ReaderAt, to Position) error {
	text, compressed := decompressed(io.NewSectionReader(file, 0, math.MaxInt64))
	if !compressed {
		text = io.NewSectionReader(file, to.offset, math.MaxInt64-to.offset)
	} else if _, err := io.CopyN(io.Discard, text, to.offset); err != nil {
		return fmt.Errorf("%s has changed: %w", r.name, err)
	}
	r.in.Reset(text)
	r.at, r.decoder.batch, r.decoder.next = to, r.decoder.batch[:0], 0
	return nil
}

// Next returns the next line, or io.EOF after the last whole one.
func (r *Reader) Next() (Line, error) {
	text, err := r.readLine(maxLineBytes)
	for err == nil && len(text) == 0 {
		text, err = r.readLine(maxLineBytes)
	}
	if r.at.ended && len(text) > 0 {
		return Line{}, r.badLine(errors.New("there is more after the end mark"))
	}
	if err != nil {
		return Line{}, err
	}
	ahead, _ := r.in.Peek(r.in.Buffered()) // This reads nothing, so text stays valid.
	decoded, err := r.decoder.decode(text, ahead)
	if err != nil {
		return Line{}, r.badLine(err)
	}
	line := Line{Change: decoded.change()}
	if line.Change.Kind == 0 {
		if decoded.Sum != r.at.sum || decoded.Hash == "" && decoded.End == "" {
			return Line{}, altered(fmt.Errorf("%s: lines %d to %d do not match their checksum", r.name, max(r.at.checked, 1), r.at.line))
		}
		line.Hash, line.End, r.at.checked, r.at.ended = decoded.Hash, decoded.End, r.at.line, decoded.End != ""
	}
	r.at.sum = addToSum(r.at.sum, text)
	return line, nil
}

// readLine returns a line without its line end. The error is io.EOF if the line is not whole.
func (r *Reader) readLine(limit int) ([]byte, error) {
	r.at.line++
	text, err := r.in.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		text = slices.Clone(text)
	}
	for errors.Is(err, bufio.ErrBufferFull) {
		if len(text) >= limit || text[0] != '{' {
			return nil, fmt.Errorf("%s:%d: the line is longer than any in an input log", r.name, r.at.line)
		}
		var more []byte
		more, err = r.in.ReadSlice('\n')
		text = append(text, more...)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s:%d: %w", r.name, r.at.line, err)
	}
	r.at.offset += int64(len(text))
	return trimLineEnd(text), err
}

func (r *Reader) readHeader() error {
	text, err := r.readLine(maxHeaderBytes)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case !bytes.Contains(text, []byte(logFormat)):
		return fmt.Errorf("%s is not an input log", r.name)
	case err != nil:
		return fmt.Errorf("%s is an input log that is cut short within its first line", r.name)
	}
	// Another version may have other keys, so the version is read first.
	var kind struct{ Format, Version any }
	if err := json.Unmarshal(text, &kind); err != nil {
		return r.badLine(err)
	}
	if kind.Format != logFormat || kind.Version != 1.0 && kind.Version != float64(logVersion) {
		return fmt.Errorf("%s has version %.20v of the input log format, but this build reads up to version %d", r.name, kind.Version, logVersion)
	}
	var h headerLine
	if err := json.Unmarshal(text, &h); err != nil {
		return r.badLine(err)
	}
	started, err := time.Parse(time.RFC3339, h.Started)
	if err != nil {
		return r.badLine(err)
	}
	r.at.sum = addToSum(0, text)
	r.Header = Header{h.Game, h.Simulation, h.Room, h.Mode, h.Values, h.Seed, started, h.Save}
	return nil
}

func (r *Reader) badLine(cause error) error {
	return altered(fmt.Errorf("%s:%d: %w", r.name, r.at.line, cause))
}

func altered(cause error) error { return fmt.Errorf("%w: the log has been altered or damaged", cause) }
