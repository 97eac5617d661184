package fleet

import (
	"cmp"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/morula-engine/morula/net/internal/natstest"
)

func writeFile(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// selfSigned returns the files of a certificate for loopback that is its own authority.
func selfSigned(t *testing.T) (cert, key string) {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{
		NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true,
	}
	template.Subject.CommonName = "loopback"
	der := must(x509.CreateCertificate(rand.Reader, template, template, public, private))
	return writeFile(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})),
		writeFile(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(private))}))
}

func wantRefusal(t *testing.T, access NATS, why string) {
	t.Helper()
	b, err := dial(access, "test", testLog(t))
	if err == nil {
		b.conn.Close()
	}
	if err == nil || !strings.Contains(err.Error(), why) || strings.Contains(err.Error(), "hunter") {
		t.Errorf("with %+v the error is %v, want one with %q and no password", access, err, why)
	}
}

func wantFleet(t *testing.T, access NATS) {
	t.Helper()
	join(t, access, "a", openStore(t, t.TempDir()))
	g := openGateway(t, access, "")
	waitFor(t, "the server", func() bool { return g.Servers() == 1 })
}

func TestAPasswordOverMutualTLS(t *testing.T) {
	t.Parallel()
	cert, key := selfSigned(t)
	nats := natstest.Run(t, "--tlsverify", "--tlscert", cert, "--tlskey", key, "--tlscacert", cert, "--user", "ann", "--pass", "hunter2")
	as := func(password string) string {
		return strings.Replace(nats.URL, "nats://", "tls://ann:"+password+"@", 1)
	}
	wantFleet(t, NATS{URL: as("hunter2"), CAFile: cert, CertFile: cert, KeyFile: key})
	wantRefusal(t, NATS{URL: as("hunter3"), CAFile: cert, CertFile: cert, KeyFile: key}, "Authorization")
	wantRefusal(t, NATS{URL: as("hunter2"), CertFile: cert, KeyFile: key}, "certificate")
	wantRefusal(t, NATS{URL: as("hunter2"), CAFile: cert + ".missing"}, cert+".missing")
	wantRefusal(t, NATS{URL: as("hunter%")}, "URL is not like")
}

// The files in testdata were made for this test, and open nothing else.
func TestACredentialsFile(t *testing.T) {
	t.Parallel()
	nats := natstest.Run(t, "--config", "testdata/operator.conf")
	wantFleet(t, NATS{URL: nats.URL, CredsFile: "testdata/user.creds"})
	wantRefusal(t, NATS{URL: nats.URL}, "Authorization")
	wantRefusal(t, NATS{URL: nats.URL, CredsFile: "testdata/missing.creds"}, "missing.creds")
}

func TestABadAddressOrRegionIsNamed(t *testing.T) {
	for _, config := range []Config{{Address: "eu1.example.com"}, {Address: "ws://a"}, {Address: "http://:80"}, {Address: "http://a", Region: "EU West"}} {
		bad := fmt.Sprintf("%q", cmp.Or(config.Region, config.Address))
		if _, err := Join(config); err == nil || !strings.Contains(err.Error(), bad) {
			t.Errorf("%s: %v", bad, err)
		}
	}
	if socket, err := socketOf("https://example.com/eu1/"); socket != "wss://example.com/eu1/ws" {
		t.Errorf("the socket is %q: %v", socket, err)
	}
}

func TestANATSThatAcceptsButDoesNotAnswerIsWaitedFor(t *testing.T) {
	t.Parallel()
	for name, treat := range map[string]func(net.Conn){
		"silent":   func(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) },
		"hangs up": func(net.Conn) {},
		"silent after its greeting": func(conn net.Conn) {
			fmt.Fprint(conn, "INFO {}\r\n")
			_, _ = io.Copy(io.Discard, conn)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			nats := natstest.Run(t)
			nats.Kill()
			stalled := must(net.Listen("tcp", strings.TrimPrefix(nats.URL, "nats://")))
			go func() {
				for conn, err := stalled.Accept(); err == nil; conn, err = stalled.Accept() {
					treat(conn)
					conn.Close()
				}
			}()
			b, err := dial(NATS{URL: nats.URL}, "test", testLog(t))
			stalled.Close()
			if err != nil {
				t.Fatal(err)
			}
			defer b.conn.Close()
			nats.Start()
			waitFor(t, "the connection", b.conn.IsConnected)
		})
	}
}
