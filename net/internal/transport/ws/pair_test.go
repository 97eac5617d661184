package ws

import (
	"crypto/tls"
	"io"
	"net"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	gobwas "github.com/gobwas/ws"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	testTimeout = 30 * time.Second
	// wakeTimeout is for what takes one wake-up of a goroutine.
	wakeTimeout = 5 * time.Second
)

// wrapped hides a socket's descriptor, as another program's TLS does.
type wrapped struct {
	net.Conn
	tcp *net.TCPConn
}

func (w wrapped) CloseWrite() error { return w.tcp.CloseWrite() }
func (w wrapped) NetConn() net.Conn { return w.Conn }

// onEveryPath runs a test on a plain socket, on one with TLS, and on a wrapped one.
func onEveryPath(t *testing.T, test func(t *testing.T, near, far net.Conn)) {
	t.Helper()
	t.Run("direct", func(t *testing.T) {
		near, far := socketPair(t)
		test(t, near, far)
	})
	t.Run("tls", func(t *testing.T) {
		near, far := tlsPair(t)
		test(t, near, far)
	})
	t.Run("portable", func(t *testing.T) {
		near, far := socketPair(t)
		test(t, wrapped{near, near.(*net.TCPConn)}, far)
	})
}

func socketPair(t testing.TB) (near, far net.Conn) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer func() { _ = listener.Close() }()
	far, err = net.Dial("tcp", listener.Addr().String())
	must(t, err)
	near, err = listener.Accept()
	must(t, err)
	must(t, far.SetDeadline(time.Now().Add(testTimeout)))
	t.Cleanup(func() { _, _ = near.Close(), far.Close() })
	return near, far
}

var certificate = sync.OnceValue(func() *tls.Config {
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	return &tls.Config{Certificates: lender.TLS.Certificates}
})

func tlsPair(t testing.TB) (near, far net.Conn) {
	t.Helper()
	near, far = socketPair(t)
	return shakeHands(t, near, far)
}

func shakeHands(t testing.TB, near, far net.Conn) (_, _ net.Conn) {
	t.Helper()
	server, client := tls.Server(&carrier{Conn: near}, certificate()), tls.Client(far, &tls.Config{InsecureSkipVerify: true})
	shaken := make(chan error)
	go func() { shaken <- server.Handshake() }()
	must(t, client.Handshake())
	must(t, <-shaken)
	return server, client
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// echo sends every message back, and reports how the connection ended.
func echo(c *Conn) <-chan error {
	ended := make(chan error, 1)
	go func() { ended <- c.Receive(func(m Message) bool { _ = c.Send(m); return true }) }()
	return ended
}

func clientFrame(op gobwas.OpCode, fin bool, payload string) []byte {
	return gobwas.MustCompileFrame(gobwas.MaskFrame(gobwas.NewFrame(op, fin, []byte(payload))))
}

func closeFrame(code Code, reason string) []byte {
	return clientFrame(gobwas.OpClose, true, string(gobwas.NewCloseFrameBody(gobwas.StatusCode(code), reason)))
}

func readFrame(t testing.TB, r io.Reader) (gobwas.OpCode, []byte) {
	t.Helper()
	header, err := gobwas.ReadHeader(r)
	must(t, err)
	payload := make([]byte, header.Length)
	_, err = io.ReadFull(r, payload)
	must(t, err)
	return header.OpCode, payload
}

// await fails the test, rather than hanging, if nothing comes.
func await[T any](t *testing.T, ready <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-ready:
	case <-time.After(wakeTimeout):
		t.Fatalf("nothing came in %v", wakeTimeout)
	}
	return value
}
