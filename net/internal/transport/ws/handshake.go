package ws

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	gobwas "github.com/gobwas/ws"
)

const handshakeWriteTimeout = 5 * time.Second

// Upgrade answers a WebSocket handshake, or refuses it with an HTTP error.
//
// The handler should receive in a new goroutine and return. That frees
// net/http's buffers, its copy of the request and its deep stack.
func Upgrade(w http.ResponseWriter, r *http.Request, config Config) (*Conn, error) {
	conn, buffers, _, err := gobwas.HTTPUpgrader{Timeout: handshakeWriteTimeout}.Upgrade(r, w)
	if err != nil {
		if conn != nil {
			_ = conn.Close()
		}
		return nil, fmt.Errorf("WebSocket handshake: %w", err)
	}
	c := NewServer(conn, config)
	c.takeBuffered(buffers.Reader)
	return c, nil
}

// Dial connects to a ws:// or wss:// address. The context covers only the handshake.
func Dial(ctx context.Context, url string, config Config) (*Conn, error) {
	var refusal string
	dialer := gobwas.Dialer{OnStatusError: func(_ int, _ []byte, response io.Reader) { refusal = readRefusal(response) }}
	conn, buffered, _, err := dialer.Dial(ctx, url)
	if err != nil {
		return nil, fmt.Errorf("connect to %s: %w%s", url, err, refusal)
	}
	c := NewClient(conn, config)
	if buffered != nil {
		c.takeBuffered(buffered)
		gobwas.PutReader(buffered)
	}
	return c, nil
}

// readRefusal quotes the start of the body in which a server says why it refused.
func readRefusal(raw io.Reader) string {
	const maxResponseBytes, maxQuoteBytes = 8 << 10, 200
	response, err := http.ReadResponse(bufio.NewReader(io.LimitReader(raw, maxResponseBytes)), nil)
	if err != nil {
		return ""
	}
	defer func() { _ = response.Body.Close() }()
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxQuoteBytes))
	return fmt.Sprintf(" %q", strings.TrimSpace(string(body)))
}

// takeBuffered keeps any frames that were read along with the handshake.
func (c *Conn) takeBuffered(r *bufio.Reader) {
	early, _ := r.Peek(r.Buffered())
	c.in.buffer, c.in.readAt = append(c.in.buffer, early...), time.Now()
}
