package replay

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"
)

// A compressed log is a series of whole Zstandard frames. So an open log needs no compressor
// of its own, and a file that is cut short loses only its last frame.
const (
	// frameBytes is the text at which a frame is written without waiting for the next flush.
	frameBytes = 128 << 10
	// skippableMagic starts a frame that decompressors ignore. The length of its content follows.
	skippableMagic = "\x50\x2a\x4d\x18"
	frameMagic     = "\x28\xb5\x2f\xfd"
	// fileMark starts each file that a Folder writes.
	fileMark = skippableMagic + "\x10\x00\x00\x00" + logFormat

	// maxExpansion is how many times its size a file's text may be, beyond the first expansionSlack bytes.
	// Real logs expand 3 to 20 times, and one that would exceed half of this limit is padded.
	maxExpansion   = 200
	expansionSlack = 1 << 20
	// maxWindowBytes is enough for a log that was compressed again with zstd -19.
	maxWindowBytes = 8 << 20
)

var errBomb = fmt.Errorf("it expands to over %d times its size, which no input log does", maxExpansion)

// compressor serves all of a folder's logs, one at a time.
type compressor struct {
	encoder *zstd.Encoder
	// spare has buffers for frames. Unlike a sync.Pool it keeps them through a collection.
	spare chan []byte
}

func newCompressor() *compressor {
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(frameBytes), zstd.WithEncoderLevel(zstd.SpeedFastest)) // The options are valid.
	return &compressor{encoder: encoder, spare: make(chan []byte, 8)}
}

func (c *compressor) borrow() []byte {
	select {
	case buffer := <-c.spare:
		return buffer[:0]
	default:
		return nil
	}
}

func (c *compressor) giveBack(buffer []byte) {
	select {
	case c.spare <- buffer:
	default:
	}
}

// appendFrames compresses text.
func (c *compressor) appendFrames(dst, text []byte) []byte {
	for piece := range slices.Chunk(text, 2*frameBytes) {
		start := len(dst)
		dst = c.encoder.EncodeAll(piece, dst)
		if padding := len(piece)/(maxExpansion/2) - (len(dst) - start); padding > 0 {
			dst = binary.LittleEndian.AppendUint32(append(dst, skippableMagic...), uint32(padding))
			dst = append(dst, make([]byte, padding)...)
		}
	}
	return dst
}

// decompressed returns a log's text, and whether the file is compressed.
func decompressed(file io.Reader) (io.Reader, bool) {
	in := bufio.NewReader(file)
	if magic, _ := in.Peek(len(frameMagic)); string(magic) != frameMagic && string(magic) != skippableMagic {
		return in, false
	}
	d := &decompressor{file: countingReader{in: in}}
	// With a concurrency of 1 it starts no goroutine, and so need not be closed.
	d.decoder, _ = zstd.NewReader(&d.file, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindowBytes)) // The options are valid.
	return d, true
}

type decompressor struct {
	file    countingReader
	decoder *zstd.Decoder
	bytes   int64
}

func (d *decompressor) Read(p []byte) (int, error) {
	n, err := d.decoder.Read(p)
	switch d.bytes += int64(n); {
	case d.bytes > expansionSlack+maxExpansion*d.file.bytes:
		return 0, errBomb
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return n, io.EOF
	case err != nil:
		return n, altered(err)
	}
	return n, nil
}

type countingReader struct {
	in    io.Reader
	bytes int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.in.Read(p)
	c.bytes += int64(n)
	return n, err
}
