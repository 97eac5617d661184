package main

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

func background(t *testing.T, cmd *exec.Cmd) (stop func()) {
	cmd.Stdout, cmd.Stderr = t.Output(), t.Output()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	stop = func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	t.Cleanup(stop)
	return stop
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// startPebble runs a test authority on three loopback ports from port on. Every name leads to
// 127.0.0.1, where it looks for the server on the next two. It returns the flags that make a server ask it.
func startPebble(t *testing.T, port, validSeconds int) (flags []string) {
	if _, err := exec.LookPath("pebble"); err != nil && os.Getenv("CI") == "" {
		t.Skip("Pebble is not installed")
	}
	at := func(offset int) string { return fmt.Sprint("127.0.0.1:", port+offset) }
	lender := httptest.NewTLSServer(nil) // It has a certificate for 127.0.0.1.
	lender.Close()
	own := lender.TLS.Certificates[0]
	cert := file(t, "cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: own.Certificate[0]})))
	key := file(t, "key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: sure(x509.MarshalPKCS8PrivateKey(own.PrivateKey))})))
	config := file(t, "pebble.json", fmt.Sprintf(`{"pebble": {"listenAddress": %q, "certificate": %q, "privateKey": %q, "tlsPort": %d, "httpPort": %d, "certificateValidityPeriod": %d}}`,
		at(0), cert, key, port+3, port+4, validSeconds))
	background(t, exec.Command("pebble-challtestsrv", "-dns01", at(1), "-management", at(2), "-defaultIPv6", "", "-http01", "", "-https01", "", "-tlsalpn01", ""))
	pebble := exec.Command("pebble", "-config", config, "-dnsserver", at(1))
	pebble.Env = []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0"}
	background(t, pebble)
	for offset := range 3 {
		eventually(t, "Pebble", func() bool {
			conn, err := net.Dial("tcp", at(offset))
			return err == nil && conn.Close() == nil
		})
	}
	return []string{"--acme", "https://" + at(0) + "/dir", "--acme-root", cert, "--listen", at(3), "--redirect", at(4)}
}

func TestADomainsCertificateIsGotKeptAndRenewed(t *testing.T) {
	t.Parallel()
	port := freePorts(t, 5)
	data := t.TempDir()
	background(t, command(t, append([]string{"serve", "--domain", "play.example.test", "--mode", "gems", "--admin", "off", "--data", data}, startPebble(t, port, 6)...)...))
	served := func(name string) *x509.Certificate {
		// Pebble makes up a root at each start, so the test looks at the certificate itself.
		conn, err := tls.Dial("tcp", fmt.Sprint("127.0.0.1:", port+3), &tls.Config{ServerName: name, InsecureSkipVerify: true}) //nolint:gosec // See above.
		if err != nil {
			return nil
		}
		defer conn.Close()
		return conn.ConnectionState().PeerCertificates[0]
	}
	var first *x509.Certificate
	eventually(t, "a certificate", func() bool {
		first = served("play.example.test")
		return first != nil
	})
	if !strings.Contains(first.Issuer.CommonName, "Pebble") || first.VerifyHostname("play.example.test") != nil || served("other.example.test") != nil {
		t.Errorf("got a certificate of %s for %v, or one for another name", first.Issuer, first.DNSNames)
	}
	answer, err := http.DefaultTransport.RoundTrip(sure(http.NewRequestWithContext(t.Context(), http.MethodGet, fmt.Sprintf("http://127.0.0.1:%d/a?b", port+4), nil)))
	if err != nil {
		t.Fatal(err)
	}
	if answer.Body.Close(); answer.Header.Get("Location") != fmt.Sprintf("https://play.example.test:%d/a?b", port+3) {
		t.Errorf("plain HTTP leads to %q", answer.Header.Get("Location"))
	}
	eventually(t, "a renewal", func() bool {
		next := served("play.example.test")
		return next != nil && next.NotAfter.After(first.NotAfter)
	})
	if _, err := os.Stat(fmt.Sprintf("%s/acme/127.0.0.1%%3A%d/play.example.test", data, port)); err != nil {
		t.Errorf("the certificate is not kept: %v", err)
	}
}

func TestNoAuthorityIsAskedUnlessItIsNamed(t *testing.T) {
	if _, logs := morula(t, statusBadInput, "serve", "--domain", "play.example.test", "--listen", "127.0.0.1:0"); !strings.Contains(logs, "--acme") {
		t.Errorf("got %s", logs)
	}
}
