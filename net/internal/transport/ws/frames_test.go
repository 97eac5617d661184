package ws

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf8"

	gobwas "github.com/gobwas/ws"
)

const testMaxMessageBytes = 70_000

type conformanceCase struct {
	name string
	send []byte
	want []string // the frames that an echo server sends before it closes
	code Code
}

func conformanceCases() []conformanceCase {
	const text, binary, more, ping, pong = gobwas.OpText, gobwas.OpBinary, gobwas.OpContinuation, gobwas.OpPing, gobwas.OpPong
	f, bye, x := clientFrame, closeFrame(CodeNormal, "bye"), func(n int) string { return strings.Repeat("x", n) }
	join := slices.Concat[[]byte]
	cases := []conformanceCase{
		{"text and binary", join(f(text, true, "ü"), f(binary, true, "\xff"), bye), []string{"1 ü", "2 \xff"}, CodeNormal},
		{"ping", join(f(ping, true, x(125)), bye), []string{"10 " + x(125)}, CodeNormal},
		{"unasked pong", join(f(pong, true, "a"), bye), nil, CodeNormal},
		{"fragments", join(f(text, false, "a"), f(more, false, ""), f(more, true, "b"), f(binary, false, "c"), f(more, true, ""), bye), []string{"1 ab", "2 c"}, CodeNormal},
		{"ping between fragments", join(f(text, false, "a"), f(ping, true, "p"), f(more, true, "b"), bye), []string{"10 p", "1 ab"}, CodeNormal},
		{"close between fragments", join(f(text, false, "a"), bye), nil, CodeNormal},
		{"letter split over fragments", join(f(text, false, "\xc3"), f(more, true, "\xbc"), bye), []string{"1 ü"}, CodeNormal},
		{"message after close", join(bye, f(text, true, "a"), f(ping, true, "")), nil, CodeNormal},
		{"close with no code", f(gobwas.OpClose, true, ""), nil, CodeNone},
		{"close with one byte", f(gobwas.OpClose, true, "a"), nil, CodeProtocol},
		{"close with a bad reason", closeFrame(CodeNormal, "\xff"), nil, CodeBadData},
		{"bad UTF-8", join(f(text, true, "a"), f(text, true, "\xed\xa0\x80")), []string{"1 a"}, CodeBadData},
		{"letter cut short", join(f(text, false, "a"), f(more, true, "\xc3")), nil, CodeBadData},
		{"no mask", []byte{0x82, 0}, nil, CodeProtocol},
		{"long ping", f(ping, true, x(126)), nil, CodeProtocol},
		{"fragmented ping", f(ping, false, ""), nil, CodeProtocol},
		{"nothing to continue", f(more, true, "a"), nil, CodeProtocol},
		{"new message between fragments", join(f(text, false, "a"), f(text, true, "b")), nil, CodeProtocol},
		{"short length in 16 bits", []byte{0x82, 0xfe, 0, 125, 0, 0, 0, 0}, nil, CodeProtocol},
		{"short length in 64 bits", []byte{0x82, 0xff, 0, 0, 0, 0, 0, 0, 0xff, 0xff, 0, 0, 0, 0}, nil, CodeProtocol},
		{"negative length", []byte{0x82, 0xff, 0x80, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, nil, CodeProtocol},
		{"huge claimed length", []byte{0x82, 0xff, 0x7f, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0, 0, 0, 0}, nil, CodeTooBig},
		{"claimed length of 2^62", []byte{0x82, 0xff, 0x40, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, nil, CodeTooBig},
		{"one byte too many", f(binary, true, x(testMaxMessageBytes+1)), nil, CodeTooBig},
		{"fragments too big together", join(f(binary, false, x(testMaxMessageBytes)), f(more, true, "x")), nil, CodeTooBig},
		{"endless empty fragments", join(f(binary, false, ""), bytes.Repeat(f(more, false, ""), 10*sideFramesBurst)), nil, CodePolicy},
	}
	for _, n := range []int{0, 125, 126, 65535, 65536, testMaxMessageBytes} {
		cases = append(cases, conformanceCase{fmt.Sprint("length ", n), join(f(binary, true, x(n)), bye), []string{"2 " + x(n)}, CodeNormal})
	}
	for _, first := range []byte{0xc2, 0xa2, 0x92, 0x83, 0x87, 0x8b, 0x8f} {
		cases = append(cases, conformanceCase{fmt.Sprintf("reserved bits or opcode %#x", first), []byte{first, 0x80, 0, 0, 0, 0}, nil, CodeProtocol})
	}
	for _, code := range []Code{1001, 1003, 1007, 1011, 3000, 4999} {
		cases = append(cases, conformanceCase{fmt.Sprint("close code ", code), closeFrame(code, ""), nil, code})
	}
	for _, code := range []Code{0, 999, 1004, 1005, 1006, 1015, 1016, 2999, 5000} {
		cases = append(cases, conformanceCase{fmt.Sprint("close code ", code), closeFrame(code, ""), nil, CodeProtocol})
	}
	return cases
}

func TestConformance(t *testing.T) {
	for _, c := range conformanceCases() {
		t.Run(c.name, func(t *testing.T) {
			onEveryPath(t, func(t *testing.T, near, far net.Conn) {
				ended := echo(NewServer(near, Config{MaxMessageBytes: testMaxMessageBytes, CloseTimeout: testTimeout}))
				_, err := far.Write(c.send)
				must(t, err)
				var got []string
				op, payload := readFrame(t, far)
				for ; op != gobwas.OpClose; op, payload = readFrame(t, far) {
					got = append(got, fmt.Sprintf("%d %s", op, payload))
				}
				if sent := parseClose(payload); !slices.Equal(got, c.want) || sent.Code != c.code {
					t.Errorf("got %.20q and %v, want %.20q and code %d", got, sent, c.want, c.code)
				}
				if rest, _ := io.ReadAll(far); len(rest) > 0 {
					t.Errorf("%d bytes follow the close frame", len(rest))
				}
				must(t, far.Close())
				if closed, ok := errors.AsType[*CloseError](<-ended); !ok || closed.Code != c.code {
					t.Errorf("Receive returned %v, want code %d", closed, c.code)
				}
			})
		})
	}
}

func TestClientRefusesMaskedFrames(t *testing.T) {
	_, _, violation := new(frameParser).next(clientFrame(gobwas.OpBinary, true, "a"), gobwas.StateClientSide, 10)
	if violation == nil || violation.Code != CodeProtocol {
		t.Errorf("got %v, want a protocol error", violation)
	}
}

// script is a peer that sends fixed bytes and ignores the answers.
type script struct {
	net.Conn
	io.Reader
}

func (s script) Read(p []byte) (int, error)    { return s.Reader.Read(p) }
func (script) Write(p []byte) (int, error)     { return len(p), nil }
func (script) Close() error                    { return nil }
func (script) SetReadDeadline(time.Time) error { return nil }

// FuzzReceive holds that the outcome does not depend on how the bytes are cut up.
func FuzzReceive(f *testing.F) {
	const limit = 600
	for _, c := range conformanceCases() {
		if len(c.send) < limit {
			f.Add(c.send)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		data = data[:min(len(data), 6*sideFramesBurst)] // beyond that, the outcome depends on the clock
		receive := func(r io.Reader) (log []string) {
			c := NewServer(script{Reader: r}, Config{MaxMessageBytes: limit})
			err := c.Receive(func(m Message) bool {
				if len(m.Data) > limit || m.Text && !utf8.Valid(m.Data) {
					t.Errorf("let through %+v", m)
				}
				log = append(log, fmt.Sprint(m))
				return true
			})
			if cap(c.in.buffer) > 4*limit {
				t.Errorf("the buffer grew to %d bytes", cap(c.in.buffer))
			}
			return append(log, err.Error())
		}
		whole, trickled := receive(bytes.NewReader(data)), receive(iotest.OneByteReader(bytes.NewReader(data)))
		if !slices.Equal(whole, trickled) {
			t.Errorf("at once: %q\nbyte by byte: %q", whole, trickled)
		}
	})
}
