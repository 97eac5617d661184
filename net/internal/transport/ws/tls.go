package ws

import (
	"bytes"
	"crypto/tls"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/valyala/bytebufferpool"
)

// NewTLSListener is tls.NewListener for a server of WebSockets. With it, those over TLS are
// read and written as plain ones are: without waiting, and without a goroutine.
func NewTLSListener(inner net.Listener, config *tls.Config) net.Listener {
	return tls.NewListener(carrierListener{inner}, config)
}

type carrierListener struct{ net.Listener }

func (l carrierListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &carrier{Conn: conn}, nil
}

// carrier lies between crypto/tls and the socket. At first it passes everything on. Once a Conn has taken
// it over, it is only memory: the Conn reads and writes the socket, and crypto/tls opens and seals the records.
type carrier struct {
	net.Conn
	owner atomic.Pointer[Conn]
	tls   *tls.Conn

	// These belong to whoever reads. unread is the end of what came into raw.
	unread []byte
	// input, unless it is nil, takes those bytes straight to crypto/tls.
	input *bytes.Buffer
	// drained says that crypto/tls holds no whole record and no decrypted bytes.
	drained bool

	// mu guards these two, and no other lock is taken under it.
	mu      sync.Mutex
	sealed  *bytebufferpool.ByteBuffer // nil if no record waits
	sealing bool                       // whether a call of seal is about to flush

	raw [2 * firstReadBytes]byte
}

// takeOverTLS does nothing unless the connection is a plain socket from NewTLSListener.
func (c *Conn) takeOverTLS() {
	secure, isTLS := c.conn.(*tls.Conn)
	if !isTLS {
		return
	}
	if under, ours := secure.NetConn().(*carrier); ours && rawOf(under.Conn) != nil && secure.ConnectionState().HandshakeComplete {
		under.tls, under.input, c.secure, c.beneath = secure, inputOf(secure), under, under.Conn
		under.owner.Store(c)
	}
}

// NetConn returns the socket.
func (t *carrier) NetConn() net.Conn { return t.Conn }

// errWouldBlock is temporary, so crypto/tls keeps any part of a record, and may be read again.
var errWouldBlock net.Error = wouldBlockError{}

type wouldBlockError struct{}

func (wouldBlockError) Error() string   { return "no whole record has arrived" }
func (wouldBlockError) Timeout() bool   { return false }
func (wouldBlockError) Temporary() bool { return true }

func (t *carrier) Read(into []byte) (int, error) {
	if t.owner.Load() == nil {
		return t.Conn.Read(into)
	}
	n := copy(into, t.unread)
	if t.unread = t.unread[n:]; n == 0 {
		return 0, errWouldBlock
	}
	return n, nil
}

// open is Conn.fill for TLS: it reads the socket and decrypts. It reports more unless this very call
// emptied the socket, since a caller that then sleeps has forgotten earlier wake-ups.
func (t *carrier) open(fd uintptr, into []byte) (n int, more bool, err error) {
	emptied := false
	if t.drained {
		if n, err = tryRead(fd, t.raw[:]); n == 0 {
			return 0, false, err
		}
		if t.unread, emptied = t.raw[:n], n < len(t.raw); t.input != nil {
			t.input.Write(t.unread)
			t.unread = nil
		}
	}
	n, err = t.tls.Read(into)
	// Seeing that nothing is left spares a read that would only fail.
	if t.drained = n < len(into) && t.input != nil && t.input.Len() == 0; err != nil && errors.Is(err, errWouldBlock) {
		t.drained, err = true, nil
	}
	return n, err == nil && (!t.drained || !emptied), err
}

// Write keeps a record. It cannot take the owner's lock, which a sender holds while it waits for that of crypto/tls.
func (t *carrier) Write(record []byte) (int, error) {
	owner := t.owner.Load()
	if owner == nil {
		return t.Conn.Write(record)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.sealed == nil {
		if t.sealed = bytebufferpool.Get(); !t.sealing { // It is an alert, or the answer to a change of keys.
			go t.lockAndFlush(owner)
		}
	}
	return t.sealed.Write(record)
}

// seal encrypts frames and sends them. It needs the owner's lock.
func (t *carrier) seal(frames []byte) error {
	t.mu.Lock()
	t.sealing = true
	t.mu.Unlock()
	_, err := t.tls.Write(frames)
	t.flush(t.owner.Load())
	return err
}

// flush writes the encrypted records to the socket, or to the backlog. It needs the owner's lock.
func (t *carrier) flush(owner *Conn) {
	t.mu.Lock()
	sealed := t.sealed
	t.sealed, t.sealing = nil, false
	t.mu.Unlock()
	if sealed == nil {
		return
	}
	if !owner.aborted {
		owner.writeBeneath(sealed.B)
	} else if !owner.out.draining {
		_, _ = owner.direct.tryWrite(sealed.B) // The farewell of TLS goes if it can.
	}
	bytebufferpool.Put(sealed)
}

func (t *carrier) lockAndFlush(owner *Conn) {
	owner.mu.Lock()
	defer owner.mu.Unlock()
	t.flush(owner)
}

// SetWriteDeadline is ignored once the Conn does the writing, since crypto/tls sets one that has passed after its farewell.
func (t *carrier) SetWriteDeadline(deadline time.Time) error {
	if t.owner.Load() != nil {
		return nil
	}
	return t.Conn.SetWriteDeadline(deadline)
}

func (t *carrier) Close() error {
	if owner := t.owner.Load(); owner != nil {
		t.lockAndFlush(owner)
	}
	return t.Conn.Close()
}
