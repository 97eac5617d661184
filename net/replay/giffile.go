package replay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// maxGIFBytes is the size of the largest GIF replay.
const maxGIFBytes = 64 << 20

// The reasons for which a file is not a GIF replay that can be played.
var (
	errNotGIF     = errors.New("not a GIF")
	errPlainGIF   = errors.New("a plain GIF, with no replay in it")
	errCutGIF     = errors.New("the replay is cut short")
	errAlteredGIF = errors.New("the replay has been altered")
)

// docs/replays.md describes the format.
const (
	gifVersion   = 1
	payloadMagic = "MORULAGR"
	// sizeMark starts the extension in the picture that holds the whole file's size.
	sizeMark = "\x21\xff\x0bMORULARP1.0\x04"
	// sizeMarkEnd is where that extension's size ends: after the GIF's header and its 256 colours.
	sizeMarkEnd = 13 + 3*256 + len(sizeMark) + 4

	payloadHeaderBytes = len(payloadMagic) + 2
	footerBytes        = 8
	recordHeaderBytes  = 9
)

// openGIF checks a file's envelope, and returns its picture and its records.
func openGIF(file []byte) (picture, records []byte, err error) {
	le := binary.LittleEndian
	if len(file) > maxGIFBytes {
		return nil, nil, fmt.Errorf("larger than the %d MiB that a GIF replay may have", maxGIFBytes>>20)
	}
	start := payloadStart(file)
	if start < 0 {
		return nil, nil, diagnoseGIF(file)
	}
	end := len(file) - footerBytes
	if crc32.ChecksumIEEE(file[:end]) != le.Uint32(file[end:]) {
		return nil, nil, fmt.Errorf("%w: its checksum does not match", errAlteredGIF)
	}
	if version := le.Uint16(file[start+len(payloadMagic):]); version != gifVersion {
		return nil, nil, fmt.Errorf("a GIF replay of version %d, and this program reads version %d", version, gifVersion)
	}
	return file[:start], file[start+payloadHeaderBytes : end], nil
}

// payloadStart follows the length in the last four bytes, and returns -1 if that leads to no payload.
func payloadStart(file []byte) int {
	if len(file) < payloadHeaderBytes+footerBytes {
		return -1
	}
	last := int64(len(file) - 4)
	start := last - int64(binary.LittleEndian.Uint32(file[last:]))
	if start < 0 || start > int64(len(file)-payloadHeaderBytes-footerBytes) || !bytes.HasPrefix(file[start:], []byte(payloadMagic)) {
		return -1
	}
	return int(start)
}

// diagnoseGIF says why a file does not end in a payload.
func diagnoseGIF(file []byte) error {
	if !bytes.HasPrefix(file, []byte("GIF8")) {
		return errNotGIF
	}
	if len(file) < sizeMarkEnd {
		if file[len(file)-1] != ';' {
			return fmt.Errorf("%w: it has only %d bytes", errCutGIF, len(file))
		}
		return errPlainGIF
	}
	if !bytes.HasSuffix(file[:sizeMarkEnd-4], []byte(sizeMark)) {
		return errPlainGIF
	}
	if size := binary.LittleEndian.Uint32(file[sizeMarkEnd-4:]); int64(len(file)) < int64(size) {
		return fmt.Errorf("%w: it has %d of its %d bytes", errCutGIF, len(file), size)
	}
	return fmt.Errorf("%w: its last bytes do not lead to its packets", errAlteredGIF)
}

// record is one packet that the server sent.
type record struct {
	atMs   uint32
	text   bool
	packet []byte
}

func nextRecord(records []byte) (r record, rest []byte, err error) {
	le := binary.LittleEndian
	if len(records) < recordHeaderBytes || records[4] > 1 {
		return r, nil, errors.New("its header is not valid")
	}
	size, rest := le.Uint32(records[5:]), records[recordHeaderBytes:]
	if size == 0 || int64(size) > int64(len(rest)) {
		return r, nil, errors.New("its length is not valid")
	}
	return record{le.Uint32(records), records[4] == 1, rest[:size]}, rest[size:], nil
}
