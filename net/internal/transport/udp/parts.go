package udp

import (
	"crypto/subtle"
	"encoding/binary"
	"math/bits"
)

// A state that does not fit one datagram is cut into parts of one size. One more
// part is the XOR of them all, so that any single loss is made good.
const (
	// maxParts is the most that a state is cut into. With more, too few would arrive whole.
	maxParts = 8
	// partHeaderBytes has the index and count of parts, the state's number and age, and the padding of the last part.
	partHeaderBytes = replyHeaderBytes + numberBytes + 1
	maxPartBytes    = MaxDatagramBytes - partHeaderBytes
	maxStateBytes   = maxParts * maxPartBytes
)

// cutter makes a state's datagrams.
type cutter struct {
	datagram [MaxDatagramBytes]byte
	parity   [maxPartBytes]byte
}

// cut passes on each datagram of a state of 1 to maxStateBytes.
func (c *cutter) cut(tag, number uint32, age uint8, state []byte, send func(datagram []byte)) {
	count := (len(state) + maxPartBytes - 1) / maxPartBytes
	size := (len(state) + count - 1) / count
	datagram, parity := c.datagram[:partHeaderBytes+size], c.parity[:size]
	binary.LittleEndian.PutUint32(datagram, tag)
	binary.LittleEndian.PutUint32(datagram[replyHeaderBytes:], number)
	datagram[partHeaderBytes-2], datagram[partHeaderBytes-1] = age, byte(count*size-len(state))
	part := datagram[partHeaderBytes:]
	clear(parity)
	for index := range count {
		clear(part[copy(part, state[index*size:]):])
		subtle.XORBytes(parity, parity, part)
		datagram[replyHeaderBytes-1] = byte(index<<4 | count)
		send(datagram)
	}
	if count > 1 {
		copy(part, parity)
		datagram[replyHeaderBytes-1] = byte(count<<4 | count)
		send(datagram)
	}
}

// assembly joins the parts of the newest state.
type assembly struct {
	number      uint32
	count, size int
	missing     uint16 // a bit for each part and the parity, or none once the state is whole
	// parity is the XOR of all that came, which at the end is the one that did not.
	parity  [maxPartBytes]byte
	message [1 + numberBytes + maxStateBytes + maxPartBytes]byte
}

// add takes a datagram, and returns a wire.OpNumberedState message once it is whole.
func (a *assembly) add(datagram []byte) []byte {
	if len(datagram) <= partHeaderBytes || len(datagram) > MaxDatagramBytes {
		return nil
	}
	index, count := int(datagram[replyHeaderBytes-1]>>4), int(datagram[replyHeaderBytes-1]&15)
	number, age := binary.LittleEndian.Uint32(datagram[replyHeaderBytes:]), datagram[partHeaderBytes-2]
	padding, part := int(datagram[partHeaderBytes-1]), datagram[partHeaderBytes:]
	if count > maxParts || index > count || padding >= count {
		return nil
	}
	if after(number, a.number) {
		a.number, a.count, a.size, a.missing = number, count, len(part), 2<<count-1
		clear(a.parity[:a.size])
	}
	if number != a.number || count != a.count || len(part) != a.size || a.missing&(1<<index) == 0 {
		return nil
	}
	header := len(appendNumbered(a.message[:0], number, age, nil))
	copy(a.message[header+index*a.size:], part)
	subtle.XORBytes(a.parity[:], a.parity[:a.size], part)
	if a.missing &^= 1 << index; bits.OnesCount16(a.missing) > 1 {
		return nil
	}
	copy(a.message[header+bits.TrailingZeros16(a.missing)*a.size:], a.parity[:a.size])
	a.missing = 0
	return a.message[:header+count*a.size-padding]
}
