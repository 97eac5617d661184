package ws

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	gobwas "github.com/gobwas/ws"
)

// Pings, pongs and fragments never reach the application's rate limits, so they have their own.
const (
	sideFramesPerSecond = 200
	sideFramesBurst     = 2000
)

// frame is a control frame or a whole message. Its op is OpContinuation while
// a message is still in pieces.
type frame struct {
	op      gobwas.OpCode
	payload []byte
}

func (f frame) isMessage() bool { return f.op == gobwas.OpText || f.op == gobwas.OpBinary }

// frameParser checks frames and joins fragments.
type frameParser struct {
	reader  bytes.Reader
	header  [gobwas.MaxHeaderSize]byte
	joining gobwas.OpCode // the type of the message that is in pieces, if one is
	pieces  []byte
}

// next parses, and unmasks in place, the frame that starts data. Its size is 0
// while it is incomplete. A bad header is refused before any payload is awaited.
func (p *frameParser) next(data []byte, side gobwas.State, maxMessageBytes int) (f frame, size int, violation *CloseError) {
	p.reader.Reset(data)
	header, err := gobwas.ReadHeaderBuffer(&p.reader, p.header[:])
	if err != nil {
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return frame{}, 0, nil
		}
		return frame{}, 0, &CloseError{Code: CodeProtocol, Reason: err.Error()}
	}
	headerSize := len(data) - p.reader.Len()
	if violation := p.check(header, headerSize, side, maxMessageBytes); violation != nil {
		return frame{}, 0, violation
	}
	size = headerSize + int(header.Length)
	if size > len(data) {
		return frame{}, 0, nil
	}
	f = frame{header.OpCode, data[headerSize:size:size]}
	if header.Masked {
		gobwas.Cipher(f.payload, header.Mask, 0)
	}
	if !header.Fin || header.OpCode == gobwas.OpContinuation {
		f = p.join(f, header.Fin)
	}
	if f.op == gobwas.OpText && !utf8.Valid(f.payload) {
		return frame{}, 0, &CloseError{Code: CodeBadData, Reason: "text is not UTF-8"}
	}
	return f, size, nil
}

func (p *frameParser) check(header gobwas.Header, headerSize int, state gobwas.State, maxMessageBytes int) *CloseError {
	if p.joining != gobwas.OpContinuation {
		state = state.Set(gobwas.StateFragmented)
	}
	if err := gobwas.CheckHeader(header, state); err != nil {
		return &CloseError{Code: CodeProtocol, Reason: err.Error()}
	}
	if headerSize != gobwas.HeaderSize(header) {
		return &CloseError{Code: CodeProtocol, Reason: "length is not in its shortest form"}
	}
	if header.OpCode.IsData() && header.Length > int64(maxMessageBytes-len(p.pieces)) {
		return &CloseError{Code: CodeTooBig, Reason: fmt.Sprintf("message is over %d bytes", maxMessageBytes)}
	}
	return nil
}

func (p *frameParser) join(piece frame, last bool) frame {
	if piece.op != gobwas.OpContinuation {
		p.joining = piece.op
	}
	p.pieces = append(p.pieces, piece.payload...)
	if !last {
		return frame{op: gobwas.OpContinuation}
	}
	whole := frame{p.joining, p.pieces}
	p.joining, p.pieces = gobwas.OpContinuation, p.pieces[:0]
	return whole
}

func (c *Conn) countSideFrame() *CloseError {
	in := &c.in
	if in.sideFrames == nil {
		in.sideFrames = c.NewLimiter(sideFramesPerSecond, sideFramesBurst)
	}
	if !in.sideFrames.Allow(in.readAt) {
		return &CloseError{Code: CodePolicy, Reason: "too many control frames and fragments"}
	}
	return nil
}

// act does what a frame asks.
func (c *Conn) act(f frame) {
	switch f.op {
	case gobwas.OpText, gobwas.OpBinary:
		c.dispatch(Message{Text: f.op == gobwas.OpText, Data: f.payload})
	case gobwas.OpPing:
		c.answerPing(f.payload)
	case gobwas.OpPong:
		if c.in.keepAlive {
			c.in.heard(c.in.readAt)
		}
	case gobwas.OpClose:
		closed := parseClose(f.payload)
		if !closed.Remote {
			c.fail(closed)
			return
		}
		c.close(closed.Code, "", closed)
		c.hangUp()
	}
}

// parseClose returns the peer's reason for closing or, if that is malformed, ours.
func parseClose(payload []byte) *CloseError {
	if len(payload) == 0 {
		return &CloseError{Code: CodeNone, Remote: true}
	}
	code, reason := gobwas.ParseCloseFrameData(payload) // a lone byte gives code 0, which is refused
	switch err := gobwas.CheckCloseFrameData(code, reason); {
	case errors.Is(err, gobwas.ErrProtocolInvalidUTF8):
		return &CloseError{Code: CodeBadData, Reason: err.Error()}
	case err != nil:
		return &CloseError{Code: CodeProtocol, Reason: err.Error()}
	}
	return &CloseError{Code: Code(code), Reason: reason, Remote: true}
}
