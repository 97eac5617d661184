package wire

import (
	"encoding/binary"
	"math/bits"
)

// A number is its width in widthBits, then that many bits. The last width stands for 32.
const (
	widthBits = 5
	fullWidth = 1<<widthBits - 1

	// maxPutBits is the most that one unaligned store can add to a partly filled byte.
	maxPutBits = 56
	storeBytes = 8
)

// zigzag folds a signed number so that small ones have few bits: 0, -1, 1, -2 become 0, 1, 2, 3.
func zigzag(v int32) uint32   { return uint32(v<<1 ^ v>>31) }
func unzigzag(v uint32) int32 { return int32(v>>1) ^ -int32(v&1) }

func bit(yes bool) uint64 {
	if yes {
		return 1
	}
	return 0
}

const everyByte = 0x0101010101010101

// packBytes returns a bit for each of eight bytes that are 0 or 1.
func packBytes(bytes uint64) uint32 { return uint32(bytes * 0x0102040810204080 >> 56) }

// bitWriter packs fields from the lowest bit of each byte up.
type bitWriter struct {
	buf []byte
	at  uint // in bits
	// tail repeats the unfinished byte, so that a put need not wait for the store before it.
	tail uint64
}

// reserve makes room to put this many more bytes.
func (w *bitWriter) reserve(bytes int) {
	if need := int(w.at/8) + bytes + storeBytes; need > len(w.buf) {
		w.buf = append(w.buf, make([]byte, need)...)
	}
}

// put writes v, which fits in n bits, at most maxPutBits.
func (w *bitWriter) put(v uint64, n uint) { w.at, w.tail = putAt(w.buf, w.at, w.tail, v, n) }

// putAt is put for loops that keep the writer in registers.
func putAt(buf []byte, at uint, tail, v uint64, n uint) (uint, uint64) {
	tail |= v << (at & 7)
	binary.LittleEndian.PutUint64(buf[at>>3:at>>3+storeBytes], tail)
	return at + n, tail >> ((at&7 + n) & maxPutBits)
}

func (w *bitWriter) number(v uint32) {
	width := uint(bits.Len32(v))
	if width >= fullWidth {
		w.put(fullWidth|uint64(v)<<widthBits, widthBits+32)
		return
	}
	w.put(uint64(width)|uint64(v)<<widthBits, widthBits+width)
}

// pair writes two signed numbers that share one width.
func (w *bitWriter) pair(x, y int32) {
	a, b := uint64(zigzag(x)), uint64(zigzag(y))
	width := uint(bits.Len64(a | b))
	if widthBits+2*width > maxPutBits {
		w.put(fullWidth|a<<widthBits, widthBits+32)
		w.put(b, 32)
		return
	}
	w.put(uint64(width)|(a|b<<width)<<widthBits, widthBits+2*width)
}

func (w *bitWriter) bytes() []byte { return w.buf[:(w.at+7)/8] }

// bitReader undoes a bitWriter. Past the end it reads zeros, which end every list.
type bitReader struct {
	buf []byte
	at  uint
}

// peek returns at least the next maxPutBits bits.
func (r *bitReader) peek() uint64 {
	from := r.at >> 3
	if from+storeBytes <= uint(len(r.buf)) {
		return binary.LittleEndian.Uint64(r.buf[from:]) >> (r.at & 7)
	}
	var last [storeBytes]byte
	copy(last[:], r.buf[min(from, uint(len(r.buf))):])
	return binary.LittleEndian.Uint64(last[:]) >> (r.at & 7)
}

// take reads n bits, at most 32.
func (r *bitReader) take(n uint) uint32 {
	v := r.peek() & (1<<n - 1)
	r.at += n
	return uint32(v)
}

func (r *bitReader) flag() bool { return r.take(1) == 1 }

func (r *bitReader) width() uint {
	if width := uint(r.take(widthBits)); width < fullWidth {
		return width
	}
	return 32
}

func (r *bitReader) number() uint32 { return r.take(r.width()) }

func (r *bitReader) pair() (x, y int32) {
	width := r.width()
	return unzigzag(r.take(width)), unzigzag(r.take(width))
}

// more reads whether a list has another item.
func (r *bitReader) more() bool { return r.flag() }
