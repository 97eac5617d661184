// Package saves keeps rooms in files, so that they outlive their process.
//
// A file is the 8 bytes "MORULASV", the format's version, the length of some JSON, that JSON, any bytes of a world,
// and the CRC-32C of all before it. The three numbers have 4 big-endian bytes. Every room is
// written every second or two, so nothing is compressed: that would take longer than all the rest.
package saves

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/morula-engine/morula/core"
	"github.com/morula-engine/morula/net/internal/room"
)

const (
	magic   = "MORULASV"
	version = 1
	// MaxBytes bounds a file.
	MaxBytes = 128 << 20
)

var errDamaged = errors.New("it is cut short or damaged")

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Encoder makes files, and reuses its memory. What it returns lasts until its next call.
type Encoder struct{ file bytes.Buffer }

// Room encodes a snapshot.
func (e *Encoder) Room(s *room.Snapshot) ([]byte, error) { return e.encode(s, s.World) }

func (e *Encoder) encode(head any, tail []byte) ([]byte, error) {
	be := binary.BigEndian
	e.file.Reset()
	e.file.Write(be.AppendUint32(be.AppendUint32(append(e.file.AvailableBuffer(), magic...), version), 0))
	start := e.file.Len()
	if err := json.NewEncoder(&e.file).Encode(head); err != nil {
		return nil, err
	}
	be.PutUint32(e.file.Bytes()[start-4:], uint32(e.file.Len()-start))
	e.file.Write(tail)
	if e.file.Write(be.AppendUint32(e.file.AvailableBuffer(), crc32.Checksum(e.file.Bytes(), castagnoli))); e.file.Len() > MaxBytes {
		return nil, fmt.Errorf("it has %d bytes: the limit is %d", e.file.Len(), MaxBytes)
	}
	return e.file.Bytes(), nil
}

// DecodeRoom reads what Encoder.Room wrote. The error is core.ErrNewerSave for a later format.
func DecodeRoom(file []byte) (s *room.Snapshot, err error) {
	s = new(room.Snapshot)
	if s.World, err = decode(file, s); err != nil {
		return nil, err
	}
	if s.Name == "" || slices.Contains(s.Lobby.Results, nil) {
		return nil, errDamaged
	}
	for _, values := range []core.Values{s.Values, s.Changes, s.Custom.Changes} {
		for _, value := range values {
			switch value.(type) {
			case float64, bool, string:
			default: // Settings are compared, which a list or an object cannot be.
				return nil, errDamaged
			}
		}
	}
	return s, nil
}

func decode(file []byte, head any) (tail []byte, _ error) {
	rest, isOurs := bytes.CutPrefix(file, []byte(magic))
	if !isOurs || len(rest) < 4 {
		return nil, errDamaged
	}
	var plain []byte
	switch v := binary.BigEndian.Uint32(rest); {
	case v > version:
		return nil, fmt.Errorf("its format is version %d: %w", v, core.ErrNewerSave)
	case v == version && len(rest) >= 8 && crc32.Checksum(file[:len(file)-4], castagnoli) == binary.BigEndian.Uint32(file[len(file)-4:]):
		plain = rest[4 : len(rest)-4]
	}
	if len(plain) < 4 || int64(binary.BigEndian.Uint32(plain)) > int64(len(plain)-4) {
		return nil, errDamaged
	}
	end := 4 + int(binary.BigEndian.Uint32(plain))
	if err := json.Unmarshal(plain[4:end], head); err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	return plain[end:], nil
}
